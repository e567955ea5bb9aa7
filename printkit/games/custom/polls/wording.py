"""Reasons and labels, which templates/wording/polls.toml words."""

from printkit.language import Phrase


def say(kind: str, /, **values: object) -> Phrase:
    return Phrase(f"polls.{kind}", values)
