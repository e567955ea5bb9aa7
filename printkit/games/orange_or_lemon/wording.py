"""The game's reasons and labels, which templates/wording/orange-or-lemon.toml words."""

from printkit.language import Phrase


def say(kind: str, /, **values: object) -> Phrase:
    return Phrase(f"orange-or-lemon.{kind}", values)
