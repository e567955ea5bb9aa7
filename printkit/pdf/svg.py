"""SVG as vectors, through svglib. It is given no path, so it can open no other file.

svglib passes over what it cannot draw, so that is looked for here. Slow to import.
"""

import io
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from lxml import etree
from reportlab.graphics import renderPDF, shapes
from reportlab.lib.colors import HexColor
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from svglib.svglib import SvgRenderer

from printkit.language import listed, quoted
from printkit.pdf import typefaces
from printkit.pdf.event_files import BadFileError

_LARGEST = 20 << 20
_DAMAGED = "is damaged, or not SVG. Save it again as plain SVG, or as PNG."
_USE = r"""\s*[:=]\s*["']?\s*"""
_NOT_DRAWN = {
    "filters, such as blur and shadow": rf"(?<![\w-])filter{_USE}(?!none)[a-z]",
    "masks": rf"(?<![\w-])mask(-image)?{_USE}url",
    "pattern fills": r"<(\w+:)?(pattern|meshgradient|hatch)\b",
    "arrowheads": rf"\bmarker(-start|-mid|-end)?{_USE}url",
    "blend modes": rf"mix-blend-mode{_USE}(?!normal)[a-z]",
    "gradients on outlines": rf"\bstroke{_USE}url",
    "outlines of fixed width": r"non-scaling-stroke",
    "flowed text or embedded HTML": r"<(\w+:)?(flowRoot|foreignObject)\b(?![^>]*requiredExt)",
    "spacing or underlining of text": rf"(letter-spacing|text-decoration){_USE}(?!no|0[^.])[-.\w]",
    "vertical alignment of text": rf"(dominant|alignment)-baseline{_USE}(?!auto|alpha|base)[a-z]",
    "linked style sheets": r"@import|xml-stylesheet",
}
_OWN_FACES = {"serif": "serif", "spectral": "serif", "sans-serif": "sans", "firago": "sans"}


class Svg:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._colours: set[tuple[float, ...]] = set()
        self._faces = _FontMap()
        root = _parsed(data)
        text = etree.tostring(root.getroottree(), encoding="unicode")
        lost = [name for name, sign in _NOT_DRAWN.items() if re.search(sign, text)]
        lost += _lost_in(root)
        with _logged_warnings() as complaints:
            renderer, self._drawing = self._converted(root, "")
        self.width, self.height = float(self._drawing.width), float(self._drawing.height)
        parts = [part for _, _, part in _parts(self._drawing)]
        if not (self.width > 0 and self.height > 0 and parts):
            raise BadFileError("has no size, or nothing that can be drawn. Save it as PNG.")
        _refuse_missing_letters(parts)
        stops = (gradient.get("stops", ()) for gradient in renderer.gradient_defs.values())
        if any(colour.alpha < 1 for each in stops for _, colour in each):
            lost.append("gradients that fade out")
        if renderer.waiting_use_nodes:
            lost.append("copies of parts that it does not hold")
        self.is_black = self._colours <= {(0, 0, 0)} and not any(
            isinstance(part, shapes.DirectDraw) for part in parts
        )
        """A black drawing can take the colour of the text around it."""
        self.is_pale = all(min(colour) > 0.9 for colour in self._colours or [(0,)])
        """A white drawing needs a dark background."""
        self.faults = [f"is drawn without its {listed(lost)}. Save it as PNG."] if lost else []
        if others := sorted(self._faces.lacking):
            self.faults.append(
                f"has text in {listed(others, most=3)}, which is set in printkit's own font. "
                "Turn the text into outlines."
            )
        if complaints:
            said = quoted(complaints[0], 90)
            self.faults.append(f"may be drawn wrongly ({said}). Check it, or save it as PNG.")

    def draw(self, canvas: Any, ink: str) -> None:
        drawing = self._drawing
        if ink:
            with _logged_warnings():
                drawing = self._converted(_parsed(self._data), ink)[1]
        canvas.addLiteral("0 0 1 1 re W n")
        canvas.scale(1 / self.width, 1 / self.height)
        renderPDF.draw(drawing, canvas, 0, 0)

    def _converted(self, root: Any, ink: str) -> tuple[Any, Any]:
        def inked(colour: Any) -> Any:
            self._colours.add(colour.rgb())
            return HexColor(ink).clone(alpha=colour.alpha) if ink else colour

        renderer = SvgRenderer(io.BytesIO(), color_converter=inked, font_map=self._faces)
        try:
            drawing: Any = renderer.render(root)
        except Exception:  # svglib can fail anywhere on a value that it does not expect.
            raise BadFileError(_DAMAGED) from None
        # ReportLab would start in Times, which it cannot embed.
        drawing.initialFontName = self._faces.find_font("serif")[0]
        for group, index, part in _parts(drawing):
            if isinstance(part, shapes.Image):
                group.contents[index] = _EmbeddedImage(part)  # type: ignore[abstract]
        return renderer, drawing


read_svg = lru_cache(maxsize=256)(Svg)


class _FontMap:
    """This replaces svglib's font map, whose answers depend on the computer's fonts."""

    def __init__(self) -> None:
        self.lacking: set[str] = set()

    def find_font(self, name: str, weight: str = "", style: str = "") -> tuple[str, bool]:
        known = _OWN_FACES.get(name.lower())
        if not known and name != "Helvetica":  # svglib asks for that when no font is named.
            self.lacking.add(name)
        serif = known == "serif" or re.search("times|georgia|garamond|(?<!sans.)serif", name, re.I)
        family = typefaces.serif if serif else typefaces.sans
        face = family(weight == "bold", style in ("italic", "oblique"))
        pdfmetrics.registerFont(face.font)
        return face.name, True

    def _is_registered(self, *font: str) -> bool:
        return False


class _EmbeddedImage(shapes.DirectDraw):
    """This draws an embedded picture. ReportLab's own shape would turn its clear parts black."""

    def __init__(self, image: Any) -> None:
        self._image = image

    def drawDirectly(self, renderer: Any) -> None:
        image = self._image
        box = image.x, image.y, image.width, image.height
        renderer._canvas.drawImage(ImageReader(image.path), *box, mask="auto")


def _parsed(data: bytes) -> Any:
    if len(data) > _LARGEST:
        raise BadFileError(f"is larger than {_LARGEST >> 20} MB. Simplify it, or save it as PNG.")
    parser = etree.XMLParser(remove_comments=True, resolve_entities="internal", no_network=True)
    try:
        root = etree.fromstring(data.lstrip(), parser)
    except etree.XMLSyntaxError:
        raise BadFileError(_DAMAGED) from None
    if etree.QName(root).localname != "svg":
        raise BadFileError(_DAMAGED)
    linking = "//*[local-name()='image' or local-name()='use']"
    for link in root.xpath(f"{linking}/@*[local-name()='href']"):
        if not re.match("#|data:image/(png|jpe?g);base64", link):
            remedy = "Embed that in it as PNG or JPEG, or save the whole as PNG."
            raise BadFileError(f"links to {quoted(link)}, which is never opened. {remedy}")
    return root


def _lost_in(root: Any) -> list[str]:
    """svglib fades each part of a group, so that one shows through another."""
    for group in root.iter("{*}g"):
        faded = re.search(r"(?<![\w-])opacity:\s*([\d.]+)", group.get("style", ""))
        opacity = faded[1] if faded else group.get("opacity", "")
        if len(group) > 1 and re.match(r"0?\.\d*[1-9]", opacity):
            return ["groups faded as a whole (their parts show through each other)"]
    return []


def _parts(group: Any) -> Iterator[tuple[Any, int, Any]]:
    for index, part in enumerate(group.contents):
        if isinstance(part, shapes.Group):
            yield from _parts(part)
        elif not getattr(part, "isClipPath", False):
            yield group, index, part


def _refuse_missing_letters(parts: list[Any]) -> None:
    for string in (part for part in parts if isinstance(part, shapes.String)):
        font: Any = pdfmetrics.getFont(string.fontName)
        for letter in string.text:
            if not letter.isspace() and (
                ord(letter) not in font.face.charToGlyph or "\u0590" <= letter < "\u1100"
            ):
                raise BadFileError(
                    f"has the letter {quoted(letter)}, which cannot be set there. "
                    "Turn its text into outlines."
                )


@contextmanager
def _logged_warnings() -> Iterator[list[str]]:
    """Collect the warnings that svglib would log."""
    found: list[str] = []

    def keep(record: logging.LogRecord) -> bool:
        if record.levelno >= logging.WARNING:
            found.append(record.getMessage())
        return False

    logger = logging.getLogger("svglib.svglib")
    logger.addFilter(keep)
    try:
        yield found
    finally:
        logger.removeFilter(keep)
