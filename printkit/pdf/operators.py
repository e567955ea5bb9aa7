"""PDF operators for colours and lines of text.

They are written directly because ReportLab's text objects take most of a large job's time, and
cannot say what a shaped name spells to someone who searches or copies it.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import groupby

from reportlab.pdfgen.canvas import Canvas

from printkit.pdf.atoms import Atom
from printkit.pdf.colour import INK, MUTED, channels
from printkit.pdf.text import SetText
from printkit.pdf.typefaces import Typeface

SelectFont = Callable[[Typeface, int, float, str], str]


@lru_cache(maxsize=1024)
def rgb(colour: str) -> str:
    return " ".join(f"{channel:.3g}" for channel in channels(colour))


@lru_cache(maxsize=1024)
def text_start(x: float, baseline: float, leading: float) -> str:
    return f"BT {x + 0.0:.2f} {0.0 - baseline:.2f} Td {leading:.4f} TL"


def font_operators(canvas: Canvas, face: Typeface, subset: int, size: float, colour: str) -> str:
    return f" {rgb(colour)} rg {face.subset_name(canvas, subset)} {size:.2f} Tf"


def line_operators(
    canvas: Canvas, select: SelectFont, text: SetText
) -> tuple[list[str], list[str]]:
    """Return what shows each line, with gaps for its widgets, and the font that it starts in."""
    ink = text.style.colour
    code = font = closing = ""
    starts = [font]
    for atom in text.atoms:
        colour = MUTED if atom.small and ink == INK else ink
        if atom.text == "\n":
            code += f"{closing}\n"
            closing = ""
            starts.append(font)
        elif atom.widget:
            font = select(atom.face, 0, atom.size, colour)
            code, closing = f"{code}{closing}{font}[{-1000 * atom.width / atom.size:.1f}]TJ", ""
        elif atom.glyphs:
            code += f"{closing} {rgb(colour)} rg {_shaped(canvas, atom)}"
            font = closing = ""
        else:
            for subset, shown in atom.face.encoded(canvas, atom.text):
                if font != (wanted := select(atom.face, subset, atom.size, colour)):
                    code += closing + wanted
                    font, closing = wanted, ""
                starts += [font] * shown.count("\n")
                # Neighbours in one font share a string, or a search would not find the word.
                code += (shown if closing else f"({shown}").replace("\n", ")Tj\n(")
                closing = ")Tj"
    return (code + closing).split("\n")[: len(text.widths)], starts


def _shaped(canvas: Canvas, run: Atom) -> str:
    face, glyphs, size = run.face, run.glyphs or (), run.size
    code = []
    coded = [(glyph, *face.encoded(canvas, glyph.character)[0]) for glyph in glyphs]
    for (subset, up), group in groupby(coded, lambda each: (each[1], each[0].up)):
        font, shows = face.subset_name(canvas, subset), ""
        for glyph, _, data in group:
            back = face.width(glyph.character) + glyph.right - glyph.advance
            shows += f"{_nudge(-glyph.right)}({data}){_nudge(back)}"
        code.append(f"{font} {size:.2f} Tf {up * size:.2f} Ts [{shows}] TJ")
    shown = f"{' '.join(code)} 0 Ts"
    if "".join(glyph.character for glyph in glyphs) == run.text:
        return shown
    spelling = run.text.encode("utf-16-be").hex()
    return f"/Span <</ActualText <feff{spelling}>>> BDC {shown} EMC"


def _nudge(ems: float) -> str:
    thousandths = round(ems * 1000)
    return f" {thousandths} " if thousandths else ""
