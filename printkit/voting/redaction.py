"""Replacing people's names where they stand inside other text."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal

from printkit.matching import unaccented

Reach = Literal["whole names", "clear names", "every name"]
"""A lone first name or surname is replaced never, where it can hardly be anything else, or
wherever it may be a name."""

_WORD = re.compile(
    r"(?:[^\W_]|[\u00ad\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0970-\u0dff])+"
)
_GAP = re.compile(r"[\s\-‐–'’.,_()/\\]{1,3}")
_ENDING = re.compile(r"(.{3,}?)(?:s|\d+)")
"""A name may be followed by a possessive s or a number."""
_EMAIL = re.compile(r"[\w.+'-]{1,64}@(?!\dx\.)[\w-]+(?:\.[\w-]+)+")
_UNSPACED = re.compile(r"[\u0e00-\u0eff\u2e80-\ud7af]")
"""Thai, Chinese, Japanese and Korean join a name to the words around it."""
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_NO_NAME = (
    "mr mrs ms miss mx dr prof sir dame rev jr sr herr frau mme van von der den de del della di da"
    " dos du la le el al bin bint ibn zu the and of team table group desk"
)
_EVERYDAY = (
    "amber april art august baker ball banks bar bell best bill bird bishop black blue bob brook"
    " brooks brown bush butler can carpenter case chance chase child church clay cliff cook cross"
    " dale dawn day dean drew early earl east faith farmer field fields fisher ford forest fox"
    " frank free gardener gates glass gold good grace grant gray green grey guy hall hand hill"
    " holly hope house hunt hunter ivy jack joy judge june key king knight lake lane law light"
    " little long love low major man mark marks marsh max may miles mills moss new noble north page"
    " park parks pat penny piper pool pope porter power price ray read red reed rice rich river"
    " rivers rob rose rush sharp short sky small snow son south spring star stone street strong"
    " sue summer sun swift wall ward waters way weeks wells west white will winter wise wood woods"
    " young"
)
"""These names are also English words, so in lower case they are taken for the words."""

_Key = tuple[str, ...]


def words_of(text: str) -> _Key:
    """Split a text into words, without their case and accents."""
    return tuple(map(unaccented, _WORD.findall(text)))


class Redactor:
    """A Redactor finds names whatever their case, accents and order."""

    def __init__(
        self,
        names: Mapping[str, str],
        reach: Reach,
        phrases: Mapping[str, str] = {},
        kept: Iterable[str] = (),
        everyday: Iterable[str] = (),
    ) -> None:
        """`names` and `phrases` map to what replaces them, and a phrase is found only whole.

        A word of `kept` is never replaced by itself, nor is one of `everyday` in lower case.
        """
        self._reach = reach
        self.words_replaced: set[str] = set()
        """Each of these stood alone, and may have been an ordinary word and no name."""
        self._everyday = {*_EVERYDAY.split(), *words_of(" ".join(everyday))}
        self._replacements: dict[_Key, str] = {}
        owners: dict[str, dict[str, None]] = defaultdict(dict)
        for name, replacement in names.items():
            for words in _spellings(name):
                self._replacements.setdefault(words, replacement)
            if reach != "whole names":
                for word in {*words_of(name), *words_of(name.lower().translate(_UMLAUTS))}:
                    owners[word][replacement] = None
        for number, (word, (first, *others)) in enumerate(sorted(owners.items()), 1):
            self._replacements.setdefault((word,), f"Namesake {number}" if others else first)
        for words in [words for words in self._replacements if len(words) == 1]:
            if len(words[0]) < 2 or words[0].isdigit():
                del self._replacements[words]
        for word in (*_NO_NAME.split(), *words_of(" ".join(kept))):
            self._replacements.pop((word,), None)
        self._replacements |= {words_of(phrase): new for phrase, new in phrases.items()}
        self._replacements.pop((), None)
        self._longest = max(map(len, self._replacements), default=0)
        self._starts = {words[0] for words in self._replacements}
        self._unspaced = {
            unicodedata.normalize("NFC", words[0]): new
            for words, new in sorted(self._replacements.items(), key=lambda p: -len(p[0][0]))
            if len(words) == 1 and _UNSPACED.search(words[0])
        }

    def finds(self, text: str) -> bool:
        return self.redact(text) != text

    def redact(self, text: str) -> str:
        if self._reach == "every name" and (new := self._replacements.get(words_of(text))):
            return new
        if "@" in text and self._reach != "whole names":
            text = _EMAIL.sub("(email)", text)
        pieces, end = [], 0
        for start, stop, new in self._matches(text):
            pieces += [text[end:start], new]
            end = stop
        text = "".join([*pieces, text[end:]])
        if self._unspaced and _UNSPACED.search(text):
            for name, new in self._unspaced.items():
                text = text.replace(name, new)
        return text

    def _matches(self, text: str) -> Iterator[tuple[int, int, str]]:
        found = list(_WORD.finditer(text))
        words, at = [unaccented(match[0]) for match in found], 0
        while at < len(found):
            length = self._phrase_length(text, found, words, at)
            if length:
                new = self._replacements[tuple(words[at : at + length])]
                yield found[at].start(), found[at + length - 1].end(), new
            elif new := self._lone_name(text, found[at], words[at]):
                yield *found[at].span(), new
            at += length or 1

    def _phrase_length(
        self, text: str, found: Sequence[re.Match[str]], words: Sequence[str], at: int
    ) -> int:
        """Return how many words the longest name of several words has that starts here."""
        longest = 0
        if words[at] in self._starts:
            for last in range(at + 1, min(at + self._longest, len(words))):
                if not _GAP.fullmatch(text, found[last - 1].end(), found[last].start()):
                    break
                if tuple(words[at : last + 1]) in self._replacements:
                    longest = last + 1 - at
        return longest

    def _lone_name(self, text: str, match: re.Match[str], word: str) -> str:
        is_lower, is_everyday = match[0].islower(), word in self._everyday
        if self._reach == "every name":
            if (word,) not in self._replacements and (stem := _ENDING.fullmatch(word)):
                word, is_everyday = stem[1], stem[1] in self._everyday
                if is_everyday:
                    return ""
            is_spared = is_lower and (is_everyday or len(word) < 3)
        else:
            # In "Victoria Station", the first word is part of another name.
            following = text[match.end() : match.end() + 2]
            is_spared = is_lower or is_everyday or (following[:1] == " " and following.isupper())
            is_spared |= len(word) < 3 and word.isascii()
        new = "" if is_spared else self._replacements.get((word,), "")
        if new and is_everyday:
            self.words_replaced.add(word.capitalize())
        return new


def _spellings(name: str) -> Iterator[_Key]:
    """Yield a name as it is, joined up, surname first, and without its middle names."""
    for words in (words_of(name), words_of(name.lower().translate(_UMLAUTS))):
        yield words
        if len(words) > 1:
            yield from (("".join(words),), (words[-1], *words[:-1]), (*words[1:], words[0]))
            yield words[0], words[-1]
