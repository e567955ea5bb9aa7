"""How things are worded: in English for messages, and in the event's own voice on paper."""

from printkit.language.english import counted, in_decimals, listed, ordinal, quoted, to_a_tenth
from printkit.language.phrases import Phrase, Worded, phrase
from printkit.language.wording import TEMPLATES

__all__ = [
    "TEMPLATES",
    "Phrase",
    "Worded",
    "counted",
    "in_decimals",
    "listed",
    "ordinal",
    "phrase",
    "quoted",
    "to_a_tenth",
]
