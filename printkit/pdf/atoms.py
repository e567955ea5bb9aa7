"""The pieces of a line of text: cutting one that is too wide, and putting them in order."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Protocol

from printkit.pdf import typefaces
from printkit.pdf.fonts import Run

_LETTER = re.compile(f".[{typefaces.ACCENTS}]*")
_MIRRORED = str.maketrans("()[]{}<>«»", ")(][}{><»«")


class Widget(Protocol):
    """Something drawn in the run of a line, such as a tick box. Lengths are in points."""

    @property
    def width(self) -> float: ...
    @property
    def room(self) -> float:
        """The least line height that it needs."""

    def draw(self, pen: Any, x: float, baseline: float, size: float) -> None:
        """Called by the `Pen`, which is built on this module."""


class Atom(NamedTuple):
    """A run or a widget at its printed size."""

    width: float
    run: Run | None
    size: float
    small: bool = False
    widget: Widget | None = None


def fragments(atoms: Sequence[Atom], limit: float) -> Iterator[tuple[list[Atom], bool]]:
    """Parts of a word too wide for any line, and whether each ends at a hyphen or the like."""
    for atom in atoms:
        if atom.run is None:
            yield [atom], atom.width <= limit
            continue
        for part in re.findall(r"[^-–—/]*[-–—/]+|[^-–—/]+", atom.run.text):
            whole = _part_of(atom, atom.run, part)
            if whole.width <= limit:
                yield [whole], len(atoms) == 1
                continue
            letters = _LETTER.findall(part)
            step = max(1, int(len(letters) * limit / whole.width / 3)) if atom.run.glyphs else 1
            for start in range(0, len(letters), step):
                yield [_part_of(atom, atom.run, "".join(letters[start : start + step]))], False


def _part_of(atom: Atom, run: Run, text: str) -> Atom:
    glyphs = run.face.shape(text) if run.glyphs and not text.isascii() else None
    width = sum(glyph.advance for glyph in glyphs) if glyphs else run.face.width(text)
    part = run._replace(text=text, width=width, glyphs=glyphs)
    return atom._replace(width=width * atom.size, run=part)


def in_visual_order(atoms: list[Atom], backwards: Sequence[int]) -> list[Atom]:
    """Turn each Arabic or Hebrew stretch round, with the spaces and figures inside it."""
    stretches = [[backwards[0], backwards[0]]]
    for index in backwards[1:]:
        between = atoms[stretches[-1][1] + 1 : index]
        if all(atom.run and not any(map(str.isalpha, atom.run.text)) for atom in between):
            stretches[-1][1] = index
        else:
            stretches.append([index, index])
    for first, last in stretches:
        atoms[first : last + 1] = [_mirrored(atom) for atom in reversed(atoms[first : last + 1])]
    return atoms


def _mirrored(atom: Atom) -> Atom:
    if not atom.run or atom.run.right_to_left or any(map(str.isdigit, atom.run.text)):
        return atom
    text = atom.run.text[::-1].translate(_MIRRORED)
    return atom._replace(run=atom.run._replace(text=text, glyphs=None))
