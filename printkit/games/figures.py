"""Every figure that stands, as a game lists them, and how two such lists differ.

The desk's previews and its Questions page are both made from this one list.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from typing import NamedTuple

from printkit.language.voice import current_voice


class Wording(NamedTuple):
    """How a kind of figure is told. An empty text says nothing."""

    label: str
    value: str = "{value}"
    new: str = "{label}: {value}."
    gone: str = "{label}: no longer {value}."
    changed: str = "{label}: {now} (was {was})."
    up: str = ""
    down: str = ""
    is_headline: bool = False
    """Changes to such figures are told first."""


class Figure(NamedTuple):
    """A figure that is not listed is the same as one that is 0."""

    kind: Wording | str
    """A plain label, such as `IP of {holder}`, has the usual wording."""
    value: object
    about: Mapping[str, Hashable] = {}
    """This says whose it is, and tells the figure from the others of its kind."""
    is_for_chair: bool = False
    cover: str = ""
    """A secret has a word that is shown in place of its value."""

    @property
    def wording(self) -> Wording:
        return Wording(self.kind) if isinstance(self.kind, str) else self.kind

    def say(self, text: str, **values: object) -> str:
        return current_voice().say(text, **self.about, **values)

    def shown(self, cover: str = "") -> str:
        return self.cover or cover or self.say(self.wording.value, value=self.value)


class ChairOnly(str):
    """A change that no lesser role is told of."""

    def __str__(self) -> str:
        return self


def by_label(figures: Iterable[Figure]) -> dict[str, str]:
    found, times = {}, Counter[str]()
    for figure in figures:
        label = figure.say(figure.wording.label)
        times[label] += 1
        found[label if times[label] == 1 else f"{label} ({times[label]})"] = figure.shown()
    return found


def changes(before: Iterable[Figure], after: Iterable[Figure]) -> list[str]:
    """Give a sentence for each figure that differs. Those of one kind stay together."""
    old, new = _keyed(before), _keyed(after)
    found: dict[Wording, list[str]] = {}
    for name, figure in (new | old).items():
        was, now = old.get(name), new.get(name)
        if _value(was) != _value(now) and (text := _sentence(figure, was, now)):
            told = ChairOnly(text) if figure.is_for_chair else text
            found.setdefault(figure.wording, []).append(told)
    return [text for kind in sorted(found, key=lambda k: not k.is_headline) for text in found[kind]]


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
    wording, old, new = figure.wording, _value(was), _value(now)
    label = figure.say(wording.label)
    rise = new - old if isinstance(old, int) and isinstance(new, int) else 0
    if rise and (text := wording.up if rise > 0 else wording.down):
        return figure.say(text, amount=abs(rise), total=new)
    if not (was and now):
        text = wording.new if now else wording.gone
        return figure.say(text, label=label, value=(now or figure).shown())
    # What is being revealed or hidden is a secret on both sides.
    then, today = was.shown(now.cover), now.shown(was.cover)
    if then == today:
        return f"{label}: this changes, but is not shown here."
    return figure.say(wording.changed, label=label, was=then, now=today)
