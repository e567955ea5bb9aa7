"""Every figure that stands, as a game lists them, and how two such lists differ.

The desk's previews and its Questions page are both made from this one list.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from typing import NamedTuple

from printkit.language.voice import current_voice
from printkit.language.wording import wording

_FILE = "desk/figures"


class Figure(NamedTuple):
    """A figure that is not listed is the same as one that is 0."""

    kind: str
    """A section of templates/wording/desk/figures.toml, or a label such as `IP of {holder}`."""
    value: object
    about: Mapping[str, Hashable] = {}
    """This says whose it is, and tells the figure from the others of its kind."""
    is_for_chair: bool = False
    cover: str = ""
    """For a secret, the word under [covers] that is shown in place of its value."""

    @property
    def texts(self) -> Mapping[str, str]:
        game, _, kind = self.kind.partition(".")
        own = wording(_FILE).get(game, {}).get(kind, {"label": self.kind})
        return {**wording(_FILE)["usual"], **own}

    def say(self, part: str, **values: object) -> str:
        return current_voice().say(self.texts[part], **self.about, **values)

    def shown(self, cover: str = "") -> str:
        cover = self.cover or cover
        return (
            str(wording(_FILE)["covers"][cover]) if cover else self.say("value", value=self.value)
        )


class ChairOnly(str):
    """A change that no lesser role is told of."""

    def __str__(self) -> str:
        return self


def by_label(figures: Iterable[Figure]) -> dict[str, str]:
    found, times = {}, Counter[str]()
    for figure in figures:
        label = figure.say("label")
        times[label] += 1
        found[label if times[label] == 1 else f"{label} ({times[label]})"] = figure.shown()
    return found


def changes(before: Iterable[Figure], after: Iterable[Figure]) -> list[str]:
    """Give a sentence for each figure that differs. Those of one kind stay together."""
    old, new = _keyed(before), _keyed(after)
    found: dict[str, list[str]] = {}
    for name, figure in (new | old).items():
        sentences = found.setdefault(figure.kind, [])
        was, now = old.get(name), new.get(name)
        if _value(was) != _value(now) and (text := _sentence(figure, was, now)):
            sentences.append(ChairOnly(text) if figure.is_for_chair else text)
    declared = [f"{game}.{kind}" for game, kinds in wording(_FILE).items() for kind in kinds]
    return [text for kind in sorted(found, key=[*declared, *found].index) for text in found[kind]]


def _keyed(figures: Iterable[Figure]) -> dict[Hashable, Figure]:
    found: dict[Hashable, Figure] = {}
    times = Counter[Hashable]()
    for figure in figures:
        name = figure.kind, *figure.about.values()
        times[name] += 1
        found[name, times[name]] = figure
    return found


def _value(figure: Figure | None) -> object:
    return figure.value if figure else 0


def _sentence(figure: Figure, was: Figure | None, now: Figure | None) -> str:
    label, old, new = figure.say("label"), _value(was), _value(now)
    if isinstance(old, int) and isinstance(new, int):
        part = "up" if new > old else "down"
        if part in figure.texts:
            return figure.say(part, amount=abs(new - old), total=new)
    if not (was and now):
        return figure.say("new" if now else "gone", label=label, value=(now or figure).shown())
    # What is being revealed or hidden is a secret on both sides.
    then, today = was.shown(now.cover), now.shown(was.cover)
    return figure.say("changed" if then != today else "covered", label=label, was=then, now=today)
