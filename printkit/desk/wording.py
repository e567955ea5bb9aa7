"""The desk's messages, which templates/wording/desk/ words: a file a screen."""

from printkit.language import Phrase


def say(kind: str, /, **values: object) -> Phrase:
    """`slips.saved` is `saved` in slips.toml."""
    return Phrase(f"desk/{kind}", values)


def sentence(message: object) -> str:
    """A problem's message is worded to follow its place, so starts with a small letter."""
    text = str(message)
    return text[:1].upper() + text[1:]
