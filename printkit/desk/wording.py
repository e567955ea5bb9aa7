"""The desk's messages, which templates/wording/desk/ words: a file a screen."""

from printkit.language import Phrase
from printkit.problems import Refusal


def say(kind: str, /, **values: object) -> Phrase:
    """`slips.saved` is `saved` in slips.toml."""
    return Phrase(f"desk/{kind}", values)


def sentence(message: object) -> str:
    """A problem's message is worded to follow its place, so starts with a small letter."""
    text = str(message)
    return text[:1].upper() + text[1:]


def say_or(kind: str, otherwise: str = "") -> str:
    """For a game, preset or section that may be newer than the desk's wording."""
    try:
        return str(say(kind))
    except KeyError:
        return otherwise


def reason(refusal: Refusal) -> str:
    return " ".join(sentence(problem.message) for problem in refusal.problems)
