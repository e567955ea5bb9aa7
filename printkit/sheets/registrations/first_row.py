"""Telling whether a list with no known heading starts with a header, or with its first person."""

import re
from collections.abc import Sequence

from printkit.language import quoted
from printkit.matching import normalise, unaccented
from printkit.problems import Answer, Place, Problems

_HEADING_WORDS = re.compile(
    r"\b(\w*names?|who|people|person|pupils?|students?|child(ren)?|players?|members?|staff|guests?"
    r"|participants?|attendees?|delegates?|e-?mail|class|year|school|team|group|list|roster"
    r"|teilnehmer\w*|schuler\w*|klasse|liste|eleves?|alumn[oa]s?|participantes?|lista)\b"
)
_NAME = re.compile(r"[^\d@/:]*[^\W\d_][^\d@/:]*")


def is_name(text: str) -> bool:
    return bool(_NAME.fullmatch(text))


def starts_with_a_person(
    columns: Sequence[Sequence[str]], is_set_apart: bool, place: Place, problems: Problems
) -> bool:
    """Each column has its cells from the first row down. A doubt is asked as a question.

    A row that `is_set_apart` by a blank row under it may be a title.
    """
    filled = [(first, [text for text in rest if text]) for first, *rest in columns if first]
    firsts = [first for first, _ in filled]
    for first, rest in filled:
        if "@" in first or first.isdigit() or normalise(first) in map(normalise, rest):
            return True
    for first, rest in filled:
        is_unlike_the_rest = rest and is_name(first) and not any(map(is_name, rest))
        if is_unlike_the_rest or _HEADING_WORDS.fullmatch(unaccented(first)):
            return False
    whole = " ".join(firsts)
    is_full_name = len(firsts) == 1 and is_name(whole) and " " in whole
    if is_full_name and not (is_set_apart or _HEADING_WORDS.search(unaccented(whole))):
        return True
    answers = (
        Answer("person", "A person", "add a row of headings above it, such as Name."),
        Answer("heading", "A heading", "head the column of names Name."),
    )
    message = f"the list starts with {quoted(whole)}. Is that a person, or a heading?"
    return problems.ask(place, message, "first row", *answers, about=firsts) == "person"
