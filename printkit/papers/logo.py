"""An event's logo, which may be of any shape."""

import base64
import hashlib
import io
from dataclasses import dataclass
from functools import lru_cache

from PIL import Image, ImageStat

from printkit.pdf.geometry import Box
from printkit.pdf.pen import Pen
from printkit.pdf.pictures import Picture

_MOST_PIXELS = 1200, 600
_NEARLY_WHITE = 235
_PLATE_MARGIN = 0.2


@dataclass(frozen=True)
class Logo:
    picture: Picture
    plate: str
    """This colour goes behind a logo that needs a dark background. Otherwise it is empty."""

    def fitted(self, room: Box, across: float = 0) -> Box:
        """Return the logo's box in `room`, with `across` of the spare width on its left."""
        margin = _PLATE_MARGIN * min(room.width, room.height) if self.plate else 0
        box = self.picture.inside(room.inset(margin)).inset(-margin)
        return box._replace(x=room.x + (room.width - box.width) * across)

    def draw(self, pen: Pen, room: Box, across: float = 0) -> Box:
        box = self.fitted(room, across)
        margin = _PLATE_MARGIN * min(room.width, room.height) if self.plate else 0
        if self.plate:
            pen.rect(box, fill=self.plate, radius=margin)
        pen.picture(self.picture, box.inset(margin))
        return box

    @property
    def data_uri(self) -> str:
        """Return the source for an `img` element, where a browser runs no script in an SVG."""
        data = self.picture.data
        kind = "svg+xml" if self.picture.svg else "png" if data[1:4] == b"PNG" else "jpeg"
        return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


@lru_cache(maxsize=2)
def as_logo(picture: Picture, dark: str) -> Logo:
    """Crop the picture's empty margins and shrink it to print size, since every file embeds it."""
    if picture.svg:
        return Logo(picture, dark if picture.svg.is_pale else "")
    image = picture.image().convert("RGBA")
    image.thumbnail((4 * _MOST_PIXELS[0], 4 * _MOST_PIXELS[1]))
    opaque = image.getchannel("A").point(lambda alpha: 255 * (alpha > 24))
    grey = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("L")
    inked = grey.point(lambda level: 255 * (level < _NEARLY_WHITE))
    ink, cover = (ImageStat.Stat(mask).mean[0] for mask in (inked, opaque))
    # White lettering may have a small coloured mark. A white card with a mark is mostly opaque.
    is_pale = ink < 0.5 * cover and cover < 0.6 * 255
    image = image.crop((opaque if is_pale else inked).getbbox())
    image.thumbnail(_MOST_PIXELS)
    is_plain = picture.data.startswith((b"\x89PNG", b"\xff\xd8"))
    if image.size != (picture.width, picture.height) or not is_plain:
        file = io.BytesIO()
        image.save(file, "PNG", compress_level=3)
        data = file.getvalue()
        picture = Picture(picture.name, hashlib.sha256(data).hexdigest(), data, *image.size)
    return Logo(picture, dark if is_pale else "")
