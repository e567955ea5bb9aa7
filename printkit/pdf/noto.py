"""Noto's faces for the scripts that the text faces lack. Each is opened when it is first needed.

They are variable, and Chinese has 65,535 PostScript outlines, so only the glyphs that a PDF shows
are converted to the TrueType that ReportLab embeds.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from importlib import resources
from typing import Any

import uharfbuzz

from printkit.pdf.symbols import as_truetype
from printkit.pdf.typefaces import Typeface

_SCRIPTS = (
    "Arabic", "Armenian", "Bengali", "Devanagari", "Ethiopic", "Georgian", "Gujarati", "Gurmukhi",
    "Hebrew", "Kannada", "Khmer", "Lao", "Malayalam", "Myanmar", "Oriya", "Sinhala", "Tamil",
    "Telugu", "Thai",
)  # fmt: skip
_CJK, _EMOJI = "NotoSansCJK", "NotoEmoji"
_HAN_FORMS = {"ja": 0, "ko": 1, "zh-tw": 3, "zh-hant": 3, "zh-hk": 4, "yue": 4}
"""Each language has a face in the collection that draws Chinese characters its own way."""
_SIMPLIFIED = 2
_NEEDS_COLOUR = re.compile(r"\b(RED|ORANGE|YELLOW|GREEN|BLUE|PURPLE|BROWN|REGIONAL|MODIFIER)\b")
"""In black, such an emoji, flag or skin tone would not say what was typed."""


class _DrawnOnDemand(Typeface):
    def __init__(self, source: Any, name: str) -> None:
        space = source.get_nominal_glyph(ord(" "))
        super().__init__(as_truetype(source, {ord(" "): space}, name), name)
        self._shaper = source
        for code in source.face.unicodes:
            self._assign(code, source.get_nominal_glyph(code))
        self.characters = frozenset(map(chr, self.glyphs)) - {"\0"}
        self.embed_from(self._with_only)

    def _with_only(self, codes: Sequence[int]) -> bytes:
        wanted = {code: self.glyphs[code] for code in codes if self.glyphs.get(code)}
        return as_truetype(self._shaper, wanted, self.name)


def noto_face(character: str, bold: bool, language: str = "") -> Typeface | None:
    """Return the Noto face that has this character. `language` chooses among Chinese forms."""
    name = unicodedata.name(character, "")
    script = name.partition(" ")[0].title()
    families = [f"NotoSans{script}"] if script in _SCRIPTS else ["NotoSans", _CJK]
    if not _NEEDS_COLOUR.search(name):
        families.append(_EMOJI)
    tag = language.lower().replace("_", "-")
    forms = next((n for start, n in _HAN_FORMS.items() if tag.startswith(start)), _SIMPLIFIED)
    for family in families:
        index = forms if family == _CJK else 0
        if _source(family, index, bold).get_nominal_glyph(ord(character)):
            return _face(family, index, bold)
    return None


@cache
def _source(family: str, index: int, bold: bool) -> Any:
    if family == _CJK:
        file = _file("manimgx_fonts_cjk", f"{family}-VF.otf.ttc")
    else:
        file = _file("manimgx_fonts", f"{family}[wght].ttf")
    font = uharfbuzz.Font(uharfbuzz.Face(file, index))
    font.set_variations({"wght": 700 if bold else 400})
    return font


@cache
def _file(package: str, name: str) -> Any:
    return uharfbuzz.Blob((resources.files(package) / name).read_bytes())


@cache
def _face(family: str, index: int, bold: bool) -> Typeface:
    name = f"{family}{index}-{'Bold' if bold else 'Regular'}"
    return _DrawnOnDemand(_source(family, index, bold), name)
