"""Ludium's reasons and labels, which templates/wording/ludium.toml words."""

from printkit.language import Phrase


def say(kind: str, /, **values: object) -> Phrase:
    return Phrase(f"ludium.{kind}", values)
