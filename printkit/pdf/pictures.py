"""Pictures from the event folder."""

import hashlib
import io
import warnings
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from PIL import Image, ImageOps
from reportlab.lib.utils import ImageReader

from printkit.language import quoted
from printkit.matching import heading_key
from printkit.pdf.embedding import UndecodedJpeg
from printkit.pdf.geometry import Box
from printkit.problems import Place, Problems, did_you_mean

LEAST_DPI = 150
SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tif", ".tiff", ".webp")
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP")
_PHOTOGRAPHS = ("JPEG", "MPO")
_ORIENTATION = 0x0112


@dataclass(frozen=True)
class Picture:
    name: str
    digest: str
    data: bytes = field(compare=False, repr=False)
    width: int
    height: int

    def inside(self, box: Box) -> Box:
        """Where it lies when it is as large as fits in `box`."""
        return self._centred(box, min(box.width / self.width, box.height / self.height))

    def over(self, box: Box) -> Box:
        """Where it lies when it just covers `box`."""
        return self._centred(box, max(box.width / self.width, box.height / self.height))

    def reader(self) -> Any:
        image = Image.open(io.BytesIO(self.data), formats=_FORMATS)
        upright = image.getexif().get(_ORIENTATION, 1) == 1
        if image.format in _PHOTOGRAPHS and image.mode in ("RGB", "L") and upright:
            # Embedded as it is, so it stays small.
            return (UndecodedJpeg if image.format == "JPEG" else ImageReader)(io.BytesIO(self.data))
        turned = ImageOps.exif_transpose(image)
        if image.format in _PHOTOGRAPHS:  # Stored without loss, it would be ten times the size.
            again = io.BytesIO()
            turned.convert("RGB").save(again, "JPEG", quality=93)
            return ImageReader(io.BytesIO(again.getvalue()))
        if image.mode.startswith("I"):  # 16-bit grey, which a plain conversion turns white.
            return ImageReader(turned.convert("I").point(lambda level: level / 256).convert("L"))
        return ImageReader(turned.convert("RGBA" if image.has_transparency_data else "RGB"))

    def _centred(self, box: Box, scale: float) -> Box:
        return Box(*box.centre, 0, 0).inset(-self.width * scale / 2, -self.height * scale / 2)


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

    def exists(self, name: str) -> bool:
        try:
            return self._path(name).is_file()
        except (OSError, ValueError, RuntimeError):
            return False

    def _path(self, name: str) -> Path:
        return (self._folder / name.replace("\\", "/")).resolve()

    def _read(self, name: str) -> Picture | str:
        try:
            path = self._path(name)
            if not path.is_relative_to(self._folder) or ":" in name:
                return "is outside the event folder. Copy it in, and give its path from there."
            if self._is_secret(path):
                return "is in secret/, which is never printed from. Move it out."
            data = path.read_bytes()
        except (OSError, ValueError, RuntimeError):
            guess = did_you_mean(name, self._names())
            return "is not in the event folder." + (
                guess or " Check its name, such as pictures/castle.png."
            )
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("error", Image.DecompressionBombWarning)
                image = ImageOps.exif_transpose(Image.open(io.BytesIO(data), formats=_FORMATS))
            image.load()
        except (Image.DecompressionBombWarning, Image.DecompressionBombError):
            return "has too many pixels to print. Save a copy at most 8,000 pixels each way."
        except Exception:  # Pillow's decoders raise many kinds of error on damaged files.
            return "is damaged, or not a picture that can be printed. Save it as PNG or JPEG."
        return Picture(name, hashlib.sha256(data).hexdigest(), data, *image.size)

    def _is_secret(self, path: Path) -> bool:
        folders = path.relative_to(self._folder).parts[:-1]
        return bool(folders) and heading_key(folders[0]) == "secret"

    def _names(self) -> list[str]:
        """The pictures at the top of the event folder, and one folder down."""
        paths = (*self._folder.glob("*"), *self._folder.glob("*/*"))
        found = (p for p in paths if p.suffix.lower() in SUFFIXES and not self._is_secret(p))
        return sorted(path.relative_to(self._folder).as_posix() for path in found)
