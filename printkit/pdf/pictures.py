"""Pictures from the event folder."""

import hashlib
import io
import re
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any

from PIL import Image, ImageOps
from reportlab.lib.utils import ImageReader

from printkit.language import quoted
from printkit.matching import normalise
from printkit.pdf.embedding import UndecodedJpeg
from printkit.pdf.event_files import PICTURE_SUFFIXES, BadFileError, EventFiles
from printkit.pdf.geometry import Box
from printkit.problems import Answer, Place, Problems

if TYPE_CHECKING:
    from printkit.pdf.svg import Svg

LEAST_DPI = 150
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP")
_PHOTOGRAPHS = ("JPEG", "MPO")
_ORIENTATION = 0x0112
_TURNED = (5, 6, 7, 8)


@dataclass(frozen=True)
class Picture:
    name: str
    digest: str
    data: bytes = field(compare=False, repr=False)
    width: float
    height: float
    """The size is in pixels, or for an SVG in points."""
    svg: "Svg | None" = field(default=None, compare=False)

    def inside(self, box: Box) -> Box:
        """Return the largest centred box of the picture's shape that fits in `box`."""
        return self._centred(box, min(box.width / self.width, box.height / self.height))

    def over(self, box: Box) -> Box:
        """Return the smallest centred box of the picture's shape that covers `box`."""
        return self._centred(box, max(box.width / self.width, box.height / self.height))

    def draw(self, canvas: Any, ink: str) -> None:
        if self.svg:
            self.svg.draw(canvas, ink)
        else:
            canvas.drawImage(self._reader(), 0, 0, 1, 1, "auto")

    def image(self) -> Any:
        """Return the picture upright, with eight bits a channel."""
        image = ImageOps.exif_transpose(Image.open(io.BytesIO(self.data), formats=_FORMATS))
        if image.mode.startswith("I"):  # 16-bit grey, which a plain conversion turns white.
            return image.convert("I").point(lambda level: level / 256).convert("L")
        return image.convert("RGBA" if image.has_transparency_data else "RGB")

    def _reader(self) -> Any:
        image = Image.open(io.BytesIO(self.data), formats=_FORMATS)
        upright = image.getexif().get(_ORIENTATION, 1) == 1
        if image.format in _PHOTOGRAPHS and image.mode in ("RGB", "L") and upright:
            # Embedded as it is, so it stays small.
            return (UndecodedJpeg if image.format == "JPEG" else ImageReader)(io.BytesIO(self.data))
        if image.format in _PHOTOGRAPHS:  # Stored without loss, it would be ten times the size.
            again = io.BytesIO()
            self.image().convert("RGB").save(again, "JPEG", quality=93)
            return ImageReader(io.BytesIO(again.getvalue()))
        return ImageReader(self.image())

    def _centred(self, box: Box, scale: float) -> Box:
        return Box(*box.centre, 0, 0).inset(-self.width * scale / 2, -self.height * scale / 2)


class Pictures:
    """This loads each picture once, and only from inside the event folder."""

    def __init__(self, folder: Path, problems: Problems) -> None:
        self.files = EventFiles(folder)
        self._problems = problems
        self._loaded: dict[str, Picture | str] = {}

    def load(self, name: str, place: Place, called: str = "picture") -> Picture | None:
        """Return the picture, or report at `place` why it cannot be used and return None."""
        if name not in self._loaded:
            self._loaded[name] = self._read(name)
        found = self._loaded[name]
        if isinstance(found, Picture):
            return found
        self._problems.error(place, f"the {called} {quoted(name)} {found}")
        return None

    def check_sharpness(self, picture: Picture, printed_width: float, place: Place) -> None:
        dpi = picture.width * 72 / printed_width
        if round(dpi) < LEAST_DPI and not picture.svg:
            needed = round(picture.width * LEAST_DPI / dpi)
            self._problems.warning(
                place,
                f"the picture {quoted(picture.name)} prints at {dpi:.0f} dpi and will look blurred."
                f" For {LEAST_DPI} dpi, use one at least {needed} pixels wide.",
                "blurred picture",
            )

    @cached_property
    def icons(self) -> Mapping[str, str]:
        """Return the path of each file in icons/, by its icon's name."""
        paths = self.files.within("icons", PICTURE_SUFFIXES)
        return {icon_name(PurePosixPath(path).stem): path for path in paths}

    def _read(self, name: str) -> Picture | str:
        try:
            data = self.files.read(name, PICTURE_SUFFIXES, "pictures/castle.png")
            digest = hashlib.sha256(data).hexdigest()
            if not name.lower().endswith(".svg"):
                return Picture(name, digest, data, *_pixels(data))
            from printkit.pdf.svg import read_svg  # svglib is slow to import.

            svg = read_svg(data)
        except BadFileError as fault:
            return str(fault)
        for fault_found in svg.faults:
            drawn = Answer("drawn", "Print it as it is drawn", "save it as PNG, and name that.")
            message, about = f"this picture {fault_found}", (digest, fault_found)
            self._problems.ask(Place(name), message, "altered picture", drawn, about=about)
        return Picture(name, digest, data, svg.width, svg.height, svg)


def icon_name(typed: str) -> str:
    return re.sub("[ _]", "-", normalise(typed).strip(":"))


@lru_cache(maxsize=8)
def _pixels(data: bytes) -> tuple[int, int]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("error", Image.DecompressionBombWarning)
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
            width, height = image.size
            if not image.draft(None, (1, 1)):  # A JPEG shows its damage as well at an eighth.
                width, height = ImageOps.exif_transpose(image).size
            elif image.getexif().get(_ORIENTATION) in _TURNED:
                width, height = height, width
        image.load()
    except (Image.DecompressionBombWarning, Image.DecompressionBombError):
        remedy = "Save a copy at most 8,000 pixels each way."
        raise BadFileError(f"has too many pixels to print. {remedy}") from None
    except Exception:  # Pillow's decoders raise many kinds of error on damaged files.
        remedy = "Save it as PNG or JPEG."
        raise BadFileError(f"is damaged, or not a picture that can be printed. {remedy}") from None
    return width, height
