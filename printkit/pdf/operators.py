"""PDF operators for colours and lines of text.

They are written directly because ReportLab's text objects take most of a large job's time, and
cannot say what a shaped name spells to someone who searches or copies it.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any

from printkit.pdf.colour import INK, MUTED, channels
from printkit.pdf.fonts import Run
from printkit.pdf.text import Atom
from printkit.pdf.typefaces import Glyph, Typeface


@lru_cache(maxsize=1024)
def rgb(colour: str) -> str:
    return " ".join(f"{channel:.3g}" for channel in channels(colour))


def text_operators(document: Any, atoms: Sequence[Atom], colour: str) -> str:
    """What goes between BT and ET. `document` is ReportLab's, and keeps the font subsets."""
    if len(atoms) == 1 and (run := atoms[0].run) and not run.glyphs and not atoms[0].small:
        return f"{rgb(colour)} rg {_shown(document, run.face, run.text, atoms[0].size)}"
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
            code += [_shaped(document, run, size) for run in runs]
        else:
            code.append(_shown(document, face, "".join([run.text for run in runs]), size))
    return " ".join(code)


def _shown(document: Any, face: Typeface, text: str, size: float) -> str:
    if text.isascii() and text.isprintable():
        # ReportLab keeps these in a font's first subset, each under its own code.
        font = face.font.getSubsetInternalName(0, document)
        return f"{font} {size:.2f} Tf <{text.encode().hex()}> Tj"
    parts = _encoded(document, face, text)
    return " ".join([f"{font} {size:.2f} Tf <{data}> Tj" for font, data in parts])


def _pen_state(atom: Atom) -> tuple[Typeface | None, float, bool, bool]:
    run = atom.run
    return run.face if run else None, atom.size, atom.small, bool(run and run.glyphs)


def _encoded(document: Any, face: Typeface, text: str) -> list[tuple[str, str]]:
    return [
        (face.font.getSubsetInternalName(subset, document), data.hex())
        for subset, data in face.font.splitString(text, document)
    ]


def _shaped(document: Any, run: Run, size: float) -> str:
    glyphs = run.glyphs or ()
    code = []
    for (font, up), group in groupby(glyphs, lambda g: (_one(document, run, g)[0], g.up)):
        shows = ""
        for glyph in group:
            back = run.face.width(glyph.character) + glyph.right - glyph.advance
            shows += f"{_nudge(-glyph.right)}<{_one(document, run, glyph)[1]}>{_nudge(back)}"
        code.append(f"{font} {size:.2f} Tf {up * size:.2f} Ts [{shows}] TJ")
    shown = f"{' '.join(code)} 0 Ts"
    if "".join(glyph.character for glyph in glyphs) == run.text:
        return shown
    spelling = run.text.encode("utf-16-be").hex()
    return f"/Span <</ActualText <feff{spelling}>>> BDC {shown} EMC"


def _one(document: Any, run: Run, glyph: Glyph) -> tuple[str, str]:
    return _encoded(document, run.face, glyph.character)[0]


def _nudge(ems: float) -> str:
    thousandths = round(ems * 1000)
    return f" {thousandths} " if thousandths else ""
