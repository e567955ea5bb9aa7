"""Stars, suits, dice and the like, from Noto's symbol fonts or else the icon font.

Noto's have PostScript outlines, which ReportLab cannot embed, so each symbol that is printed
becomes a TrueType font of its own.
"""

import io
from collections import Counter
from collections.abc import Mapping
from functools import cache
from typing import Any

import pymupdf_fonts
import uharfbuzz

from printkit import lazy
from printkit.pdf.typefaces import ICON_FONT, Typeface, icon_file

_EMOJI = 0x1F000


@cache
def symbol_face(character: str) -> Typeface | None:
    code = ord(character)
    for source in map(_source, ("symbol2", "symbol1", "math", "icons")):
        glyph = source.get_nominal_glyph(code)
        if glyph and _emoji_counts(source)[glyph] <= 1:
            name = f"symbol-{code:x}"
            return Typeface(as_truetype(source, {code: glyph}, name), name)
    return None


@cache
def _source(name: str) -> Any:
    data = icon_file(ICON_FONT) if name == "icons" else pymupdf_fonts.myfont(name)
    return uharfbuzz.Font(uharfbuzz.Face(data))


@cache
def _emoji_counts(source: Any) -> Counter[int]:
    """Count the emoji that share each glyph. One shared by red and blue discs shows neither."""
    return Counter(source.get_nominal_glyph(c) for c in source.face.unicodes if c >= _EMOJI)


def truetype_glyph(source: Any, glyph: int) -> Any:
    pens = lazy.fontTools.pens
    outline = pens.ttGlyphPen.TTGlyphPen()
    curves = pens.cu2quPen.Cu2QuPen(outline, source.face.upem / 1000, reverse_direction=True)
    source.draw_glyph_with_pen(glyph, curves)
    return outline.glyph()


def as_truetype(source: Any, wanted: Mapping[int, int], name: str) -> bytes:
    """Build a TrueType font from the glyphs of `source` that `wanted` maps code points to."""
    em = source.face.upem
    glyphs = {".notdef": lazy.fontTools.pens.ttGlyphPen.TTGlyphPen().glyph()}
    metrics = {".notdef": (0, 0)}
    glyphs |= {f"g{glyph}": truetype_glyph(source, glyph) for glyph in wanted.values()}
    font = lazy.fontTools.fontBuilder.FontBuilder(em)
    font.updateHead(created=0, modified=0)  # The same folder gives the same bytes.
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({code: f"g{glyph}" for code, glyph in wanted.items()})
    font.setupGlyf(glyphs)
    for glyph in wanted.values():
        left = getattr(glyphs[f"g{glyph}"], "xMin", 0)
        metrics[f"g{glyph}"] = source.get_glyph_h_advance(glyph), left
    font.setupHorizontalMetrics(metrics)
    font.setupHorizontalHeader(ascent=em, descent=-em // 4)
    font.setupNameTable({"familyName": name, "styleName": "Regular", "psName": name})
    font.setupPost()
    file = io.BytesIO()
    font.save(file)
    return file.getvalue()
