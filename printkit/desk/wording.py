"""The desk's messages, which templates/wording/desk/ words: a file a screen."""

from collections.abc import Sequence

from printkit.language import Phrase
from printkit.problems import Refusal

_MOST_IN_A_NOTICE = 4


def say(kind: str, /, **values: object) -> Phrase:
    """`slips.saved` is `saved` in slips.toml."""
    return Phrase(f"desk/{kind}", values)


def sentence(message: object) -> str:
    """A problem's message is worded to follow its place, so starts with a small letter."""
    text = str(message)
    return text[:1].upper() + text[1:]


def in_brief(effects: Sequence[str]) -> list[str]:
    """For the notice after a save, which has room for only a few."""
    rest = effects[_MOST_IN_A_NOTICE:]
    return [
        *effects[:_MOST_IN_A_NOTICE],
        *([str(say("slips.more", count=len(rest)))] if rest else []),
    ]


def say_or(kind: str, otherwise: str = "") -> str:
    """For a game, preset or section that may be newer than the desk's wording."""
    try:
        return str(say(kind))
    except KeyError:
        return otherwise


def reason(refusal: Refusal) -> str:
    return " ".join(sentence(problem.message) for problem in refusal.problems)
