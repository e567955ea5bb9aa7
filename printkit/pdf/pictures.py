"""Pictures from the event folder."""

import hashlib
import io
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PIL import Image, ImageOps
from reportlab.lib.utils import ImageReader

from printkit.problems import Place, Problems
from printkit.words import quoted

LEAST_DPI = 150
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP")
_ORIENTATION = 0x0112


@dataclass(frozen=True)
class Picture:
    name: str
    digest: str
    data: bytes
    width: int
    height: int

    def reader(self) -> Any:
        image = Image.open(io.BytesIO(self.data), formats=_FORMATS)
        upright = image.getexif().get(_ORIENTATION, 1) == 1
        if image.format == "JPEG" and image.mode in ("RGB", "L") and upright:
            return ImageReader(io.BytesIO(self.data))  # Embedded as it is, so it stays small.
        if image.mode.startswith("I"):  # 16-bit grey, which a plain conversion turns white.
            return ImageReader(image.point(lambda level: level / 256).convert("L"))
        mode = "RGBA" if image.has_transparency_data else "RGB"
        return ImageReader(ImageOps.exif_transpose(image).convert(mode))


class Pictures:
    """Loads each picture once, and only from inside the event folder."""

    def __init__(self, folder: Path, problems: Problems) -> None:
        self._folder = folder.resolve()
        self._problems = problems
        self._loaded: dict[str, Picture | str] = {}

    def load(self, name: str, place: Place) -> Picture | None:
        """None when it cannot be used, which is reported at `place`."""
        if name not in self._loaded:
            self._loaded[name] = self._read(name)
        found = self._loaded[name]
        if isinstance(found, Picture):
            return found
        self._problems.error(place, f"the picture {quoted(name)} {found}")
        return None

    def check_sharpness(self, picture: Picture, printed_width: float, place: Place) -> None:
        dpi = picture.width * 72 / printed_width
        if round(dpi) < LEAST_DPI:
            needed = round(picture.width * LEAST_DPI / dpi)
            self._problems.warning(
                place,
                f"the picture {quoted(picture.name)} prints at {dpi:.0f} dpi and will look blurred."
                f" For {LEAST_DPI} dpi, use one at least {needed} pixels wide.",
            )

    def _read(self, name: str) -> Picture | str:
        try:
            path = (self._folder / name.replace("\\", "/")).resolve()
            if not path.is_relative_to(self._folder) or ":" in name:
                return "is outside the event folder. Copy it in, and give its path from there."
            if path.is_relative_to(self._folder / "secret"):
                return "is in secret/, which is never printed from. Move it out."
            data = path.read_bytes()
        except (OSError, ValueError, RuntimeError):
            return "is not in the event folder. Check its name, such as pictures/castle.png."
        try:
            image = ImageOps.exif_transpose(Image.open(io.BytesIO(data), formats=_FORMATS))
            image.load()
        except Exception:  # Pillow's decoders raise many kinds of error on damaged files.
            return "is damaged, or not a picture that can be printed. Save it as PNG or JPEG."
        return Picture(name, hashlib.sha256(data).hexdigest(), data, *image.size)
