"""Every printed character passes through here: find it a face, or report that none has it."""

import itertools
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, lru_cache

from printkit.pdf import typefaces
from printkit.pdf.atoms import Atom
from printkit.pdf.noto import noto_face
from printkit.pdf.own_fonts import OwnFamily, OwnFonts
from printkit.pdf.pictures import Picture, Pictures
from printkit.pdf.symbols import symbol_face
from printkit.pdf.typefaces import ACCENTED, Typeface
from printkit.problems import Place

Family = str
"""A family is `serif`, `sans`, `title` (by default the serif), or a name in `Fonts.families`."""

MISSING_MARK = "\ufffd"
FIRST_IDEOGRAPH = "\u2e80"
_NOTO = ("notos", "notosit", "notosbo", "notosbi")
_DINGBATS = "\u2600", "\u27bf"
_JOINERS = "\u200c\u200d"
# Hebrew, Arabic, the Indic scripts, Thai and their neighbours, and the presentation forms.
_SHAPED_RANGES = ((0x0590, 0x109F), (0x1780, 0x17FF), (0xFB1D, 0xFDFF), (0xFE70, 0xFEFE))


class WordWidths(dict[str, float]):
    """This gives the width in ems of each word with a space after it, in one style.

    It is 0 for a word that cannot join others in one run, because it is kerned or shaped, needs
    another face, or may have a line break inside it.
    """

    def __init__(self, runs_of: Callable[[str], Sequence[Atom]]) -> None:
        self._runs_of = runs_of
        [self.space] = runs_of(" ")
        self.widest = 0.0

    def __missing__(self, word: str) -> float:
        text, width = word.replace("\u00a0", " "), 0.0
        if text and text.isprintable() and max(text) < FIRST_IDEOGRAPH:
            run = next(iter(self._runs_of(text)), self.space)
            if run.text == text and run.face is self.space.face and not run.glyphs:
                width = run.width + self.space.width
                self.widest = max(self.widest, width)
        self[word] = width
        return width


class Fonts:
    """Fonts finds a face for each character, and collects the characters that have none."""

    def __init__(
        self, extra: Sequence[Typeface] = (), pictures: Pictures | None = None, language: str = ""
    ) -> None:
        self._extra, self._pictures, self._language = extra, pictures, language
        self.own = OwnFonts(pictures.files) if pictures else None
        self.own_icons: Mapping[str, str] = pictures.icons if pictures else {}
        self.families: dict[Family, OwnFamily] = {}
        """The event's own fonts may replace the three families. Add one before it is used."""
        self.missing: set[str] = set()
        self.runs = lru_cache(maxsize=1 << 16)(self._runs)
        self.word_widths = cache(self._word_widths)

    def face(self, family: Family, bold: bool, italic: bool) -> Typeface:
        if family in self.families:
            return self.families[family].face(bold, italic)
        return (typefaces.sans if family == "sans" else typefaces.serif)(bold, italic)

    def lacks(self, character: str) -> bool:
        self.runs(character, "sans", False, False, False)
        return character in self.missing

    def family(self, name: str) -> Family:
        """Resolve a font's name, loading the event's own if need be. Raise `BadFileError`."""
        if name.lower() in ("serif", "sans", "title") or not self.own:
            return name.lower()
        if name not in self.families:
            self.families[name] = self.own.family(name)
        return name

    def own_icon(self, name: str) -> Picture | None:
        """Return the event's own icon, or None if its file cannot be used, which is reported."""
        path = self.own_icons[name]
        return self._pictures.load(path, Place(path)) if self._pictures else None

    def _word_widths(self, family: Family, bold: bool, italic: bool, kern: bool) -> WordWidths:
        runs = self.runs if kern else self._runs  # A kerned word's runs are asked for again.
        return WordWidths(lambda word: runs(word, family, bold, italic, kern))

    def _runs(
        self, word: str, family: Family, bold: bool, italic: bool, kern: bool
    ) -> tuple[Atom, ...]:
        first = self.face(family, bold, italic)
        if word.isascii() and word.isprintable() and first.has_ascii:
            return (_plain(first, word, kern),)
        text = "".join(filter(_is_printed, unicodedata.normalize("NFC", word)))
        runs: list[Atom] = []
        for shaped, characters in itertools.groupby(text, _needs_shaping):
            stretch = "".join(characters)
            for face, part in self._by_face(stretch, first, bold, italic and not shaped):
                # Only a shaped run can tell a PDF's readers of a character beyond U+FFFF.
                special = shaped or ACCENTED.search(part) or max(part) > "\uffff"
                if not special or MISSING_MARK in part:
                    runs.append(_plain(face, part, kern))
                    continue
                glyphs = face.shape(part)
                width = sum(glyph.advance for glyph in glyphs)
                backwards = any(unicodedata.bidirectional(c) in ("R", "AL") for c in part)
                runs.append(Atom(width, part, face, glyphs=glyphs, right_to_left=backwards))
        return tuple(runs)

    def _by_face(
        self, text: str, first: Typeface, bold: bool, italic: bool
    ) -> Iterator[tuple[Typeface, str]]:
        # A word is best in one face: Spectral has π and Ω, but not the rest of Greek.
        if not first.sets_well(text):
            others = self._for_whole_word(text, bold, italic)
            first = next((face for face in others if face and face.sets_well(text)), first)
        chosen = []
        for character in text:
            candidates = self._candidates(character, first, bold, italic)
            face = next((f for f in candidates if f and character in f.characters), None)
            if character in _JOINERS:
                if any(map(_needs_shaping, text.strip(_JOINERS))):
                    chosen.append((first, character))
            elif face:
                chosen.append((face, character))
            else:
                self.missing.add(character)
                chosen.append((typefaces.packaged("cascadia"), MISSING_MARK))
        for face, pairs in itertools.groupby(chosen, lambda pair: pair[0]):
            yield face, "".join(character for _, character in pairs)

    def _for_whole_word(self, text: str, bold: bool, italic: bool) -> Iterator[Typeface | None]:
        yield typefaces.sans(bold, italic)
        yield typefaces.packaged(_NOTO[2 * bold + italic])
        if _needs_shaping(letter := text.lstrip(_JOINERS)[:1] or " "):  # Its letters join.
            yield from self._extra
            yield self.own.with_character(letter) if self.own else None
            yield noto_face(next(filter(str.isalpha, text), letter), bold)

    def _candidates(
        self, character: str, first: Typeface, bold: bool, italic: bool
    ) -> Iterator[Typeface | None]:
        # The mark itself is what a wrong encoding leaves of a letter.
        if character == MISSING_MARK or unicodedata.category(character) in ("Cc", "Co", "Cs"):
            return
        if _DINGBATS[0] <= character <= _DINGBATS[1]:
            # The text faces have some of each set, such as ♥ but not ♠, and a set should match.
            yield from self._extra
            yield symbol_face(character)
        yield first
        yield typefaces.sans(bold, italic)
        yield typefaces.sans(bold, False)
        yield from self._extra
        yield typefaces.packaged("notos")
        yield typefaces.serif(bold, False)
        yield typefaces.packaged("cascadia")
        if unicodedata.category(character)[0] in "SPN":
            yield symbol_face(character)
        yield self.own.with_character(character) if self.own else None
        yield noto_face(character, bold, self._language)


def _plain(face: Typeface, text: str, kern: bool) -> Atom:
    glyphs = face.kerned(text) if kern and len(text) > 1 else None
    width = sum(glyph.advance for glyph in glyphs) if glyphs else face.width(text)
    return Atom(width, text, face, glyphs=glyphs)


def _is_printed(character: str) -> bool:
    """Direction marks, word joiners and emoji selectors have no shape of their own."""
    selects = "\ufe00" <= character <= "\ufe0f" or "\U000e0100" <= character <= "\U000e01ef"
    invisible = selects or unicodedata.category(character) == "Cf"
    return character in _JOINERS or not invisible


def _needs_shaping(character: str) -> bool:
    # Digits stay out, or a number inside an Arabic name would print backwards.
    in_script = any(low <= ord(character) <= high for low, high in _SHAPED_RANGES)
    return (in_script and not character.isdigit()) or character in _JOINERS
