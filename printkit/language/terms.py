"""Renaming a game's terms in printkit's own English. People's text never comes through here."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from printkit.language.wording import wording

_TAKES_AN = re.compile(
    r"(?i:(?!uni|use|usu|eu|one\b)[aeiouàâäéèêö]|hour|hon[eo]|heir)|[FHLMNRSX][A-Z]+\b"
)
_SENTENCE_START = re.compile(r"(?:\A|[\n|#>.]\s*)\**\Z")


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def plural_of(word: str, language: str) -> str:
    """Form the plural by the language's commonest rule. The setting gives any other."""
    if language[:2] not in ("en", "fr", "es") or word.isupper() or re.search("[^su]s$", word):
        return word
    if language[:2] == "fr":
        return word + ("" if word[-1] in "sxz" else "x" if word.endswith(("au", "eu")) else "s")
    if language[:2] == "es":
        return word + ("s" if word[-1] in "aeiouáéó" else "es")
    if re.search("[^aeiou]y$", word):
        return f"{word[:-1]}ies"
    return word + ("es" if re.search("(?:[sxz]|[cs]h)$", word) else "s")


class Glossary:
    """`given` has the event's word for some of the terms, and perhaps its plural."""

    def __init__(self, given: Mapping[str, Sequence[str]], language: str = "en") -> None:
        self.forms = {
            term: (words[0], words[-1] if words[1:] else plural_of(words[0], language))
            for term, words in given.items()
            if words
        }

    def __bool__(self) -> bool:
        return bool(self.forms)

    def rename(self, text: str) -> str:
        return "".join(piece for piece, _ in self.pieces(text)) if self.forms else text

    def replaces(self, text: str) -> bool:
        """Return whether the whole text is replaced by one of the event's own words."""
        new = self._replacements.get(text, "").lower() if self.forms else ""
        return any(new == word.lower() for forms in self.forms.values() for word in forms)

    def pieces(self, text: str) -> Iterator[tuple[str, bool]]:
        """Yield the renamed text in parts, each with whether it is the event's own word."""
        start, matches = 0, self._pattern.finditer(text) if self.forms else ()
        for match in matches:
            new, before = self._replacements[match["old"]], text[start : match.start()]
            if match["old"].isupper() and _SENTENCE_START.search(text, 0, match.start()):
                new = capital(new)
            if article := match["article"]:
                before += article + ("n" if _TAKES_AN.match(new) else "") + match["gap"]
            yield from ((before, False), (new, True))
            start = match.end()
        yield text[start:], False

    @cached_property
    def _replacements(self) -> dict[str, str]:
        data, found = wording("terms"), {}
        for term, (one, many) in self.forms.items():
            usual_one, usual_many = data["terms"][term]
            ways = {usual_one: "{one}", usual_many: "{many}", **data["idioms"].get(term, {})}
            for old, new in ways.items():
                new = new.format(one=one, many=many)
                found[old] = capital(new) if old[0].isupper() and not old.isupper() else new
                found.setdefault(capital(old), capital(new))
        return found

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        """Match the terms, but not in an icon such as :crown: or a path like secret/agents.csv."""
        olds = "|".join(map(re.escape, sorted(self._replacements, key=len, reverse=True)))
        article = r"(?:\b(?P<article>[Aa])n?(?P<gap> \**))?"
        return re.compile(rf"{article}(?<![\w/:-])(?P<old>{olds})(?![\w/-]|\.[a-z])")
