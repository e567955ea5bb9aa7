"""The pieces of a line of text: cutting one that is too wide, and putting them in order."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol

from printkit.pdf.typefaces import Glyph, Typeface

_VIRAMA = 9
_BEFORE_THEIR_CONSONANT = "เแโใไເແໂໃໄ"
_AFTER_THEIR_CONSONANT = "ะาำະາຳ\u200c\u200d"
_IN_A_NUMBER = "%‰°$£€¥₪+-−#"
_MIRRORED = str.maketrans("()[]{}<>«»", ")(][}{><»«")


class Widget(Protocol):
    """A widget is drawn within a line of text, as a tick box is. Lengths are in points."""

    @property
    def width(self) -> float: ...
    @property
    def room(self) -> float:
        """Return the least line height that it needs."""

    def draw(self, pen: Any, x: float, baseline: float, size: float) -> None: ...


@dataclass(slots=True)
class Atom:
    """An atom is a run of text in one face and direction, or a widget. It may span lines."""

    width: float
    """This is how much it takes of the last line that it is on."""
    text: str
    face: Typeface
    size: float = 1
    small: bool = False
    glyphs: Sequence[Glyph] | None = None
    """These say where each glyph goes, when that is not simply one after another."""
    right_to_left: bool = False
    widget: Widget | None = None


def at_size(run: Atom, size: float, small: bool) -> Atom:
    """Scale a run from `Fonts`, which gives them at size 1."""
    return Atom(run.width * size, run.text, run.face, size, small, run.glyphs, run.right_to_left)


def fragments(atoms: Sequence[Atom], limit: float) -> Iterator[tuple[list[Atom], bool]]:
    """Cut a word that is too wide for any line. Yield each part, and whether its cut is clean."""
    for atom in atoms:
        if atom.widget:
            yield [atom], atom.width <= limit
            continue
        for part in re.findall(r"[^-–—/]*[-–—/]+|[^-–—/]+", atom.text):
            whole = _part_of(atom, part)
            if whole.width <= limit:
                yield [whole], len(atoms) == 1
                continue
            letters = _clusters(part)
            step = max(1, int(len(letters) * limit / whole.width / 3)) if atom.glyphs else 1
            for start in range(0, len(letters), step):
                yield [_part_of(atom, "".join(letters[start : start + step]))], False


def _clusters(text: str) -> list[str]:
    """Return each letter with its accents and vowel signs, which no line break may part."""
    found: list[str] = []
    for letter in text:
        last = found[-1][-1] if found else ""
        follows = unicodedata.category(letter)[0] == "M" or letter in _AFTER_THEIR_CONSONANT
        if last and (
            follows or last in _BEFORE_THEIR_CONSONANT or unicodedata.combining(last) == _VIRAMA
        ):
            found[-1] += letter
        else:
            found.append(letter)
    return found


def _part_of(atom: Atom, text: str) -> Atom:
    glyphs = atom.face.shape(text) if atom.glyphs and not text.isascii() else None
    width = sum(glyph.advance for glyph in glyphs) if glyphs else atom.face.width(text)
    return replace(atom, width=width * atom.size, text=text, glyphs=glyphs)


def in_visual_order(atoms: list[Atom]) -> list[Atom]:
    """Turn each Arabic or Hebrew stretch round, with the spaces and figures inside it."""
    backwards = [index for index, atom in enumerate(atoms) if atom.right_to_left]
    stretches = [[index, index] for index in backwards[:1]]
    for index in backwards[1:]:
        between = atoms[stretches[-1][1] + 1 : index]
        if not any(atom.widget or any(map(str.isalpha, atom.text)) for atom in between):
            stretches[-1][1] = index
        else:
            stretches.append([index, index])
    for first, last in stretches:
        atoms[first : last + 1] = [_mirrored(atom) for atom in reversed(atoms[first : last + 1])]
    return atoms


def has_right_to_left(text: str) -> bool:
    return not text.isascii() and any(
        unicodedata.bidirectional(character) in ("R", "AL") for character in set(text)
    )


def reads_right_to_left(text: str) -> bool:
    """Return whether this is an Arabic or Hebrew sentence, not an English one with such a name."""
    if text.isascii():
        return False
    initials = (next(filter(str.isalpha, word), "") for word in text.split())
    words = [unicodedata.bidirectional(letter) in ("R", "AL") for letter in initials if letter]
    others = words.count(False)
    return bool(words) and words[0] and sum(words) > (others - 1 if words[-1] else 2 * others)


def from_the_right(atoms: Sequence[Atom]) -> list[Atom]:
    """Order a line of a right-to-left sentence. Numbers and Latin phrases keep their order."""
    groups: list[list[Atom]] = []
    phrase = None  # The index of the Latin phrase that the next word would continue.
    for atom in (part for whole in atoms for part in _without_punctuation(whole)):
        text = atom.text
        groups.append([atom])
        if atom.widget or atom.right_to_left:
            phrase = None
        elif phrase is not None and (any(map(str.isalnum, text)) or _closes(text, groups[phrase])):
            groups[phrase:] = [[part for group in groups[phrase:] for part in group]]
        elif any(map(str.isalpha, text)):
            phrase = len(groups) - 1
    return [
        atom if _has_word(group) else _mirrored(atom) for group in groups[::-1] for atom in group
    ]


def _has_word(atoms: Sequence[Atom]) -> bool:
    return any(any(map(str.isalnum, atom.text)) for atom in atoms)


def _closes(text: str, phrase: Sequence[Atom]) -> bool:
    words = "".join(atom.text for atom in phrase)
    return text in (")", "]") and words.count(text.translate(_MIRRORED)) > words.count(text)


def _without_punctuation(atom: Atom) -> list[Atom]:
    """Split the punctuation off a word's ends, because it follows the sentence's direction."""
    if atom.widget or atom.right_to_left:
        return [atom]
    kept = _IN_A_NUMBER if any(map(str.isdigit, atom.text)) else ""
    marks = "".join(c for c in atom.text if unicodedata.category(c)[0] == "P" and c not in kept)
    word = atom.text.strip(marks)
    before, _, after = atom.text.partition(word) if word else (atom.text, "", "")
    parts = [*before, *filter(None, [word]), *after]
    return [_part_of(atom, part) for part in parts] if parts[1:] else [atom]


def _mirrored(atom: Atom) -> Atom:
    if atom.widget or atom.right_to_left or any(map(str.isdigit, atom.text)):
        return atom
    return replace(atom, text=atom.text[::-1].translate(_MIRRORED), glyphs=None)
