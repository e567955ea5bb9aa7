"""Reasons and labels that are kept as data, and worded only when they are printed."""

from collections.abc import Mapping
from typing import NamedTuple

from printkit.language.voice import current_voice
from printkit.language.wording import wording


class Phrase(NamedTuple):
    """The kind `ludium.press` is worded in templates/wording/ludium.toml."""

    kind: str
    values: Mapping[str, object] = {}

    def __str__(self) -> str:
        file, *path = self.kind.split(".")
        english = wording(file)
        for part in path:
            english = english[part]
        return current_voice().say(english, **self.values)


def phrase(kind: str, /, **values: object) -> Phrase:
    return Phrase(kind, values)


class Worded(str):
    """This text compares and is stored as its English, and prints in the event's voice."""

    source: Phrase | None = None

    @classmethod
    def of(cls, source: Phrase) -> "Worded":
        text = cls(source)
        text.source = source
        return text

    def __str__(self) -> str:
        return str(self.source) if self.source else current_voice().say(self[:])
