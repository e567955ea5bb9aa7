"""PDF operators for colours and lines of text.

They are written directly because ReportLab's text objects take most of a large job's time, and
cannot say what a shaped name spells to someone who searches or copies it.
"""

from functools import lru_cache
from itertools import groupby

from reportlab.pdfgen.canvas import Canvas

from printkit.pdf.colour import INK, MUTED, channels
from printkit.pdf.fonts import TextRun
from printkit.pdf.geometry import SHARE
from printkit.pdf.text import SetText


@lru_cache(maxsize=1024)
def rgb(colour: str) -> str:
    return " ".join(f"{channel:.3g}" for channel in channels(colour))


def text_operators(canvas: Canvas, text: SetText, first: int | None, stop: int | None) -> str:
    """Return what shows these lines from the first baseline, with gaps where their widgets go."""
    ink, share, leading = text.style.colour, SHARE[text.style.align], text.leading
    code = [f"{leading:.4f} TL"]
    in_use = None
    origin, down = 0.0, 0.0  # Each move is measured from the last.
    for line in text.lines[first:stop]:
        left = (text.measure - line.width) * share if share else 0.0
        if left != origin:
            code.append(f" {left - origin:.3f} {-down:.4f} Td")
        elif down:
            code.append(" T*")
        origin, down = left, leading
        # Neighbours in one font share a string, or a reader's search would not find the word.
        closing = ""
        for atom in line.atoms:
            left += atom.width
            run, colour = atom.run, MUTED if atom.small and ink == INK else ink
            if run is None:
                code.append(f"{closing} {left - origin:.3f} 0 Td")
                closing, origin = "", left
            elif run.glyphs:
                code.append(f"{closing} {rgb(colour)} rg {_shaped(canvas, run, atom.size)}")
                closing, in_use = "", None
            else:
                for subset, shown in run.face.encoded(canvas, run.text):
                    if in_use != (wanted := (run.face, subset, atom.size, colour)):
                        font = run.face.subset_name(canvas, subset)
                        code.append(f"{closing} {rgb(colour)} rg {font} {atom.size:.2f} Tf")
                        closing, in_use = "", wanted
                    code.append(shown if closing else f"({shown}")
                    closing = ")Tj"
        code.append(closing)
    return "".join(code)


def _shaped(canvas: Canvas, run: TextRun, size: float) -> str:
    glyphs = run.glyphs or ()
    code = []
    coded = [(glyph, *run.face.encoded(canvas, glyph.character)[0]) for glyph in glyphs]
    for (subset, up), group in groupby(coded, lambda each: (each[1], each[0].up)):
        font, shows = run.face.subset_name(canvas, subset), ""
        for glyph, _, data in group:
            back = run.face.width(glyph.character) + glyph.right - glyph.advance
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
