"""The event's own words and language: [words], `language`, and the Phrases table."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import make_dataclass
from functools import cache, partial
from typing import Any

from printkit import lazy
from printkit.language import TEMPLATES, listed, quoted
from printkit.language.terms import Glossary
from printkit.language.voice import fields_of, phrase_key, term_named
from printkit.language.wording import wording
from printkit.matching import normalise_heading
from printkit.options import IN_QUOTES, ValueType, list_example, option
from printkit.problems import Message, Problems
from printkit.sheets.table import Column, Table, TableSpec

_LONGEST_WORD = 30
# A heading that meant two things could not be read.
_HEADINGS = (
    "name", "code", "text", "round", "action", "with", "amount", "void", "vote", "role", "time",
    "slip",
)  # fmt: skip

PHRASES = TableSpec(
    "Phrases",
    "Your own wording for any of printkit's short phrases.",
    (
        Column("Phrase", "As printkit words it in English.", True, "text", width=70),
        Column("Ours", "Your wording, with the same {names} in braces.", True, "text", width=70),
    ),
    identity=("Phrase",),
)


@partial(ValueType, "texts")
def _word(value: Any) -> tuple[str, ...]:
    words = [value] if isinstance(value, str) else value
    if not isinstance(words, list) or len(words) > 2 or not all(isinstance(w, str) for w in words):
        plural = Message(", or a word and its plural, such as ", list_example('"goose", "geese"'))
        raise ValueError(Message("a word", IN_QUOTES, plural))
    words = [" ".join(word.split()) for word in words]
    if not all(0 < len(word) <= _LONGEST_WORD and word.isprintable() for word in words):
        raise ValueError(f"a word of 1 to {_LONGEST_WORD} characters, to fit badges and slips.")
    return tuple(words)


_FIELDS = [
    (term, tuple, option([], f"Your word for {word}, and its plural if that is irregular.", _word))
    for term, (word, *_) in wording("terms")["terms"].items()
]
Words: type[Any] = make_dataclass("Words", _FIELDS, frozen=True)


def clashes(terms: Glossary) -> Iterable[tuple[str, str]]:
    """Yield each term whose new word is already taken, with a message."""
    taken = {heading: f"the column {heading.title()}" for heading in _HEADINGS}
    for term in wording("terms")["terms"].keys() - terms.forms.keys():
        taken[term] = f"the term {term}"
    for term, (word, _) in terms.forms.items():
        if other := taken.get(normalise_heading(word)):
            yield term, f"{term} is {quoted(word)}, which is already {other}. Choose another word."
        else:
            taken[normalise_heading(word)] = f"the term {term}"


def languages() -> list[str]:
    return sorted(path.stem for path in (TEMPLATES / "languages").glob("*.po"))


@cache
def built_in_phrases(language: str) -> Mapping[str, str]:
    path = TEMPLATES / "languages" / f"{re.split('[-_]', language)[0]}.po"
    if not path.is_file():
        return {}
    with path.open("rb") as file:
        catalogue = lazy.babel_messages_pofile.read_po(file)
    pairs = (
        zip(m.id, m.string or (), strict=False) if m.pluralizable else [(m.id, m.string)]
        for m in catalogue
        if m.id and m.string
    )
    return {str(english): str(ours) for pair in pairs for english, ours in pair}


def own_phrases(table: Table, problems: Problems) -> dict[str, str]:
    phrases = {}
    for row in (row for row in table if row["Ours"] and row.filled("Phrase", problems)):
        try:
            wanted, given = (
                {name for _, name, _ in fields_of(row[c]) if name} for c in ("Phrase", "Ours")
            )
        except ValueError:
            message = "a brace here has no partner. For a plain brace, type it twice."
            problems.error(row.place("Ours"), message)
            continue
        braced = listed(f"{{{name}}}" for name in sorted(wanted)) or "no name in braces"
        unknown = {name for name in given - wanted if not term_named(name)}
        # A singular may spell its number out.
        if unknown or wanted - given - {"n"}:
            message = f"Ours must have {braced}, as the phrase does. Leave those in English."
            problems.error(row.place("Ours"), message)
        else:
            phrases[phrase_key(row["Phrase"])] = row["Ours"]
    return phrases
