"""An event's own fonts. A style that a family lacks is made from one that it has."""

import hashlib
import io
from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import PurePosixPath
from typing import Any, NamedTuple

import uharfbuzz

from printkit import lazy
from printkit.language import listed
from printkit.matching import normalise_heading
from printkit.pdf.event_files import BadFileError, EventFiles
from printkit.pdf.symbols import truetype_glyph
from printkit.pdf.typefaces import Typeface
from printkit.problems import did_you_mean

SUFFIXES = (".ttf", ".otf", ".ttc")
_NOT_A_FONT = "is not a font that may be embedded. Use a .ttf or .otf file."
_BOLD, _REGULAR, _BOLD_FROM = 700, 400, 600
_MOST_GLYPHS_TO_REDRAW = 8000


class FontFile(NamedTuple):
    data: bytes
    family: str
    weight: int
    italic: bool
    variable: bool


class OwnFamily:
    """A family is a font file and its bold and italic relatives. It may raise `BadFileError`."""

    def __init__(self, plain: FontFile, relatives: Sequence[FontFile]) -> None:
        self._plain, self.files = plain, [plain, *relatives]
        self.face = lru_cache(maxsize=None)(self._face)
        self.face(False, False)

    def _face(self, bold: bool, italic: bool) -> Typeface:
        plain = self._plain
        italic = italic or plain.italic
        weight = max(_BOLD, plain.weight) if bold and plain.weight < _BOLD_FROM else plain.weight

        def distance(file: FontFile) -> tuple[bool, int]:
            return file.italic != italic, 0 if file.variable else abs(file.weight - weight)

        for best in sorted(self.files, key=distance):
            thicken = weight >= _BOLD_FROM > best.weight and not best.variable
            chosen = weight if best.variable else 0
            if face := _typeface(best.data, chosen, thicken, italic and not best.italic):
                return face
            if best is plain:
                break
        raise BadFileError(_NOT_A_FONT)


class OwnFonts:
    def __init__(self, files: EventFiles) -> None:
        self._files = files

    def family(self, name: str, alone: bool = False) -> OwnFamily:
        """Find a family by path, or by a file's or family's name in fonts/. Raise `BadFileError`.

        With `alone`, a file that is named also stands for its bold.
        """
        wanted = normalise_heading(name)
        named = [f for f in self.in_folder if wanted == normalise_heading(f.family)]
        if named:
            plain = min(named, key=lambda file: (file.italic, abs(file.weight - _REGULAR)))
            return OwnFamily(plain, named)
        for path in map(PurePosixPath, self._files.within("fonts", SUFFIXES)):
            if wanted in (normalise_heading(path.stem), normalise_heading(path.name)):
                name = str(path)
        if "." not in name and not self._files.exists(name):
            known = ["serif", "sans", "title", *dict.fromkeys(f.family for f in self.in_folder)]
            remedy = did_you_mean(name, known) or f" Copy it there, or use {listed(known, 'or')}."
            raise BadFileError(f"is not in the event's fonts folder.{remedy}")
        plain = self._read(name)
        if alone and not plain.variable:
            plain = plain._replace(weight=max(plain.weight, _BOLD_FROM))
        return OwnFamily(plain, [f for f in self.in_folder if f.family == plain.family])

    def with_character(self, character: str) -> Typeface | None:
        files = (f for f in self.in_folder if _shaper(f.data).get_nominal_glyph(ord(character)))
        plain = min(files, key=lambda f: (f.italic, abs(f.weight - _REGULAR)), default=None)
        return plain and _typeface(plain.data, _REGULAR if plain.variable else 0, False, False)

    @cached_property
    def in_folder(self) -> list[FontFile]:
        found = []
        for name in self._files.within("fonts", SUFFIXES):
            try:
                found.append(self._read(name))
            except BadFileError:  # It is reported if something names it.
                continue
        return found

    def _read(self, name: str) -> FontFile:
        data = self._files.read(name, SUFFIXES, "fonts/Ours.ttf")
        font = _shaper(data)
        face = font.face
        if not face.glyph_count:
            raise BadFileError(_NOT_A_FONT)
        if face.glyph_count > _MOST_GLYPHS_TO_REDRAW and "glyf" not in face.table_tags:
            raise BadFileError("is too large to convert from OpenType. Use its .ttf file.")
        weight = round(font.get_style_value(uharfbuzz.StyleTag.WEIGHT))
        italic = bool(font.get_style_value(uharfbuzz.StyleTag.ITALIC))
        variable = any(axis.tag == "wght" for axis in face.axis_infos)
        family = face.get_name(16) or face.get_name(1) or name
        # A variable font's default may be its thinnest.
        return FontFile(data, family, _REGULAR if variable else weight, italic, variable)


def _shaper(data: bytes) -> Any:
    return uharfbuzz.Font(uharfbuzz.Face(data))


@lru_cache(maxsize=32)
def _typeface(data: bytes, weight: int, thicken: bool, slant: bool) -> Typeface | None:
    font = _shaper(data)
    name = hashlib.sha256(data + bytes(f"{weight, thicken, slant}", "ascii")).hexdigest()[:12]
    try:
        if weight:
            data = _at_weight(font.face, weight)
            font = _shaper(data)
        small = font.face.glyph_count <= _MOST_GLYPHS_TO_REDRAW
        if small and (thicken or slant or "glyf" not in font.face.table_tags):
            font.synthetic_bold = (0.04, 0.015, False) if thicken else (0, 0, False)
            font.synthetic_slant = 0.2 if slant else 0
            data = _redrawn(data, font)
        face = Typeface(data, name)
        face.tell_apart(name[:4])
        if face.characters.issuperset("0123456789"):
            face.use_tabular_figures()
    except Exception:  # A damaged font can fail anywhere in its parsers.
        return None
    return face


def _at_weight(face: Any, weight: int) -> bytes:
    wanted = uharfbuzz.SubsetInput()
    wanted.keep_everything()
    wanted.pin_all_axes_to_default(face)
    wanted.pin_axis_location(face, "wght", weight)
    return bytes(uharfbuzz.subset(face, wanted).blob.data)


def _redrawn(data: bytes, font: Any) -> bytes:
    """Rebuild the font with TrueType outlines, which are all that ReportLab embeds."""
    source = lazy.fontTools.ttLib.TTFont(io.BytesIO(data), fontNumber=0, recalcTimestamp=False)
    order = source.getGlyphOrder()
    glyphs = {name: truetype_glyph(font, index) for index, name in enumerate(order)}
    for table in ("CFF ", "CFF2", "VORG", "fvar", "gvar", "hdmx", "LTSH"):
        if table in source:
            del source[table]
    source.sfntVersion = "\0\1\0\0"
    builder = lazy.fontTools.fontBuilder.FontBuilder(font=source)
    builder.isTTF = True
    builder.setupGlyf(glyphs)
    builder.setupMaxp()
    lefts = [getattr(glyphs[name], "xMin", 0) for name in order]  # An empty glyph has none.
    metrics = {name: (font.get_glyph_h_advance(i), lefts[i]) for i, name in enumerate(order)}
    builder.setupHorizontalMetrics(metrics)
    file = io.BytesIO()
    builder.save(file)
    return file.getvalue()
