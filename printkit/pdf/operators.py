"""PDF operators for colours and lines of text.

They are written directly because ReportLab's text objects take most of a large job's time, and
cannot say what a shaped name spells to someone who searches or copies it.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from reportlab.pdfgen.canvas import Canvas

from printkit.pdf.atoms import Atom
from printkit.pdf.colour import INK, MUTED, channels
from printkit.pdf.fonts import TextRun
from printkit.pdf.typefaces import Typeface


@lru_cache(maxsize=1024)
def rgb(colour: str) -> str:
    return " ".join(f"{channel:.3g}" for channel in channels(colour))


def text_operators(canvas: Canvas, atoms: Sequence[Atom], colour: str) -> str:
    """What goes between BT and ET."""
    if len(atoms) == 1 and (run := atoms[0].run) and not run.glyphs and not atoms[0].small:
        return f"{rgb(colour)} rg {shown_text(canvas, run.face, run.text, atoms[0].size)}"
    code = []
    x = 0.0
    for (face, size, small, shaped), group in groupby(atoms, _pen_state):
        stretch = list(group)
        runs = [atom.run for atom in stretch if atom.run]
        x += sum(atom.width for atom in stretch)
        if face is None:
            code.append(f"{x:.2f} 0 Td")
            x = 0.0
            continue
        code.append(f"{rgb(MUTED if small and colour == INK else colour)} rg")
        if shaped:
            code += [_shaped(canvas, run, size) for run in runs]
        else:
            code.append(shown_text(canvas, face, "".join([run.text for run in runs]), size))
    return " ".join(code)


def ascii_font(canvas: Canvas, face: Typeface, size: float) -> str:
    """Chooses the subset in which ASCII has its own codes."""
    [(font, _)] = face.encoded(canvas, " ")
    return f"{font} {size:.2f} Tf"


def shown_text(canvas: Canvas, face: Typeface, text: str, size: float) -> str:
    shown = ""
    for font, data in face.encoded(canvas, text):
        shown += f" {font} {size:.2f} Tf <{data}> Tj"
    return shown[1:]


def _pen_state(atom: Atom) -> tuple[Typeface | None, float, bool, bool]:
    run = atom.run
    return run.face if run else None, atom.size, atom.small, bool(run and run.glyphs)


def _shaped(canvas: Canvas, run: TextRun, size: float) -> str:
    glyphs = run.glyphs or ()
    code = []
    coded = [(glyph, *run.face.encoded(canvas, glyph.character)[0]) for glyph in glyphs]
    for (font, up), group in groupby(coded, lambda each: (each[1], each[0].up)):
        shows = ""
        for glyph, _, data in group:
            back = run.face.width(glyph.character) + glyph.right - glyph.advance
            shows += f"{_nudge(-glyph.right)}<{data}>{_nudge(back)}"
        code.append(f"{font} {size:.2f} Tf {up * size:.2f} Ts [{shows}] TJ")
    shown = f"{' '.join(code)} 0 Ts"
    if "".join(glyph.character for glyph in glyphs) == run.text:
        return shown
    spelling = run.text.encode("utf-16-be").hex()
    return f"/Span <</ActualText <feff{spelling}>>> BDC {shown} EMC"


def _nudge(ems: float) -> str:
    thousandths = round(ems * 1000)
    return f" {thousandths} " if thousandths else ""
