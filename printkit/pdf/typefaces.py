"""The typefaces, each loaded on first use from the package that ships it."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib import resources
from pathlib import Path
from typing import NamedTuple

import pymupdf_fonts
import uharfbuzz

from printkit.pdf.embedding import EmbeddedFont

_SPECTRAL = ("Regular", "Italic", "SemiBold", "SemiBoldItalic")
_FIRA = ("figo", "figit", "figbo", "figbi")
ACCENTS = "\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ef"
ACCENTED = re.compile(f".[{ACCENTS}]+")
"""This matches a letter with accents that Unicode has no single character for."""
ICON_FONT = "webfonts/fa-solid-900.ttf"

_ABOVE = 230
_PRIVATE_USE = 0xE000
_DIGITS = "0123456789"


class Glyph(NamedTuple):
    """A glyph's distances are in ems."""

    character: str
    advance: float
    right: float
    up: float


class Typeface(EmbeddedFont):
    def __init__(self, data: bytes, name: str) -> None:
        super().__init__(data, name)
        self.name = name
        self.characters = frozenset(chr(code) for code, glyph in self.glyphs.items() if glyph)
        self.has_ascii = self.characters.issuperset(map(chr, range(32, 127)))
        self._shaper = uharfbuzz.Font(uharfbuzz.Face(data))
        self._em: int = self._shaper.face.upem

    def width(self, text: str) -> float:
        return sum(map(self.widths.__getitem__, map(ord, text))) / 1000

    def shape(self, text: str) -> list[Glyph]:
        """Join, reorder and kern one script's text, left to right as it prints."""
        positions = self._positions(text, None)
        if ACCENTED.search(text) and not _all_placed(positions):
            positions = self._positions(ACCENTED.sub(_taken_apart, text), None)
        return [
            Glyph(self._character(glyph), advance / self._em, right / self._em, up / self._em)
            for glyph, advance, right, up in positions
        ]

    def sets_well(self, word: str) -> bool:
        """Return whether the face has all of the word's letters, and can place their accents."""
        if any(unicodedata.category(c)[0] in "LM" and c not in self.characters for c in word):
            return False
        return all(_all_placed(self.shape(letter)) for letter in ACCENTED.findall(word))

    def kerned(self, text: str) -> list[Glyph] | None:
        """Return the same characters with kerning, or None if shaping would change them."""
        positions = self._positions(text, {"liga": False, "calt": False, "tnum": True})
        if [glyph for glyph, *_ in positions] != [self.glyphs[ord(c)] for c in text]:
            return None
        return [Glyph(c, at[1] / self._em, 0, 0) for c, at in zip(text, positions, strict=True)]

    def use_tabular_figures(self) -> None:
        """Give every digit one width, so that columns of figures line up."""
        tabular = self._positions(_DIGITS, {"tnum": True})
        for digit, (glyph, *_) in zip(_DIGITS, tabular, strict=True):
            self._assign(ord(digit), glyph)

    def subset(self, text: str) -> bytes:
        """Return a font file with only what `text` needs."""
        wanted = uharfbuzz.SubsetInput()
        wanted.unicode_set.update(set(map(ord, text)))
        return bytes(uharfbuzz.subset(self._shaper.face, wanted).blob.data)

    def _positions(
        self, text: str, features: Mapping[str, bool] | None
    ) -> Sequence[tuple[int, int, int, int]]:
        buffer = uharfbuzz.Buffer()
        buffer.add_str(text)
        buffer.guess_segment_properties()
        uharfbuzz.shape(self._shaper, buffer, dict(features or {}))
        return [
            (info.codepoint, at.x_advance, at.x_offset, at.y_offset)
            for info, at in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True)
            # An invisible character comes back as a space with no width.
            if at.x_advance or info.codepoint != self.glyphs.get(ord(" "))
        ]

    def _character(self, glyph: int) -> str:
        # ReportLab embeds by character, so a joined form needs a private one. Its own shaper
        # numbers those by first use, which would make one PDF's bytes depend on another's.
        code = _PRIVATE_USE + glyph if glyph < 0x1800 else 0xF0000 + glyph
        self._assign(code, glyph)
        return chr(code)

    def _assign(self, code: int, glyph: int) -> None:
        self.glyphs[code] = glyph
        advance = self._shaper.get_glyph_h_advance(glyph)
        self.widths[code] = advance * 1000 / self._em


def _all_placed(glyphs: Iterable[tuple[object, float, float, float]]) -> bool:
    """An accent that was given no place takes no room and is not moved."""
    return all(any(distances) for _, *distances in glyphs)


def _taken_apart(letter: re.Match[str]) -> str:
    """Spectral can put an accent on O but not on Ọ. U+034F stops the shaper from joining them."""
    parts = unicodedata.normalize("NFD", letter[0])
    stacked = sum(unicodedata.combining(part) == _ABOVE for part in parts) > 1
    return letter[0] if stacked else f"{parts[0]}\u034f{parts[1:]}"


@cache
def serif(bold: bool, italic: bool) -> Typeface:
    name = f"Spectral-{_SPECTRAL[2 * bold + italic]}"
    return Typeface(
        (resources.files("fontpkg_spectral") / "files" / f"{name}.ttf").read_bytes(), name
    )


@cache
def sans(bold: bool, italic: bool) -> Typeface:
    face = packaged(_FIRA[2 * bold + italic])
    face.use_tabular_figures()
    return face


@cache
def packaged(name: str) -> Typeface:
    return Typeface(pymupdf_fonts.myfont(name), name)


def icon_file(path: str) -> bytes:
    return (resources.files("xstatic.pkg.font_awesome") / "data" / path).read_bytes()


@cache
def icon_face() -> Typeface:
    return Typeface(icon_file(ICON_FONT), "icons")


@cache
def icons() -> Mapping[str, str]:
    stylesheet = icon_file("css/fontawesome.css").decode()
    rules = re.findall(r'\.fa-([a-z0-9-]+)::before \{\s+content: "\\([0-9a-f]+)"', stylesheet)
    named = {name: chr(int(code, 16)) for name, code in rules}
    return {name: glyph for name, glyph in named.items() if glyph in icon_face().characters}


def from_file(path: Path) -> Typeface | None:
    """Load a font. Return None unless it is TrueType and may be embedded."""
    try:
        return _from_bytes(path.read_bytes())
    except Exception:  # The file may be absent, and a damaged font can fail anywhere in ReportLab.
        return None


@cache
def _from_bytes(data: bytes) -> Typeface:
    return Typeface(data, hashlib.sha256(data).hexdigest()[:12])
