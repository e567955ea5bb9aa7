"""The boards and votes as plain data, and how they differ from those last published."""

from collections.abc import Container, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from printkit.games.orange_or_lemon.rules.board import LABELS, Board
from printkit.games.orange_or_lemon.rules.play import BoardPlay
from printkit.games.orange_or_lemon.rules.votes import Division
from printkit.games.orange_or_lemon.wording import say
from printkit.language import Phrase, listed, quoted
from printkit.matching import normalise
from printkit.problems import Place

Figures = Mapping[str, Mapping[str, Any]]
"""By day or by vote, each figure by its kind, a space and whose it is. It holds no secret."""


class Change(NamedTuple):
    subject: str
    """A day or a vote."""
    kind: str
    whose: str
    was: Any
    now: Any

    @property
    def phrase(self) -> Phrase:
        was, now = (_shown(self.kind, value) for value in (self.was, self.now))
        figure = say(f"figures.{self.kind}", subject=self.subject, whose=self.whose)
        return say("changes.figure", figure=figure, was=was, now=now)


def boards(
    start: Board, play: BoardPlay, days: Iterable[int], without: Container[Place] = ()
) -> Figures:
    """How each of these days ended, `without` some rows of the Log."""
    kings = {d.source._replace(column=0) for d in play.divisions if d.motion.is_king}
    found = {}
    for day in days:
        lanes, face_up = dict(start), set[str]()
        for deed in play.deeds:
            row = deed.source._replace(column=0)
            if deed.day > day or row in without:
                continue
            if deed.lane:
                lanes[deed.subject] = deed.lane
            face_up.update(LABELS if row in kings else [deed.subject] * (deed.action == "reveal"))
        found[str(day)] = {f"lane {card}": lanes[card].name for card in LABELS} | {
            f"face {card}": play.face_up[card].code for card in LABELS if card in face_up
        }
    return found


def votes(divisions: Mapping[str, Division]) -> Figures:
    return {
        name: {
            "result": _result(division),
            "count": division.tally and list(division.tally),
            "cards": division.tally and list(division.from_cards),
            "text": division.motion.text,
            "day": division.day,
            "absent": sorted(division.absent) or None,
            "silent": sorted(division.silent) or None,
            **{
                f"stance {side.title()}": stance for side, stance in division.motion.stances.items()
            },
            **{f"slip {slip.player}": [slip.james, slip.william] for slip in division.slips},
        }
        for name, division in divisions.items()
    }


def board_changes(before: Figures, now: Figures) -> list[Change]:
    """A card that differs on several days is listed for the last of them."""
    days = sorted(before, key=int)
    found = (change for day in days for change in _differences(day, before[day], now[day]))
    return list({(change.kind, change.whose): change for change in found}.values())


def vote_changes(before: Figures, now: Figures) -> Iterator[Change]:
    by_key = {normalise(name): vote for name, vote in now.items()}
    for name, was in before.items():
        if normalise(name) in by_key:
            yield from _differences(name, was, by_key[normalise(name)])
        else:
            yield Change(name, "result", "", was["result"], None)


def _result(division: Division) -> str:
    if division.motion.is_king:
        return division.winner or "tied"
    return "carried" if division.carried else "fell"


def _differences(subject: str, was: Mapping[str, Any], now: Mapping[str, Any]) -> Iterator[Change]:
    for figure in {**was, **now}:
        if was.get(figure) != now.get(figure):
            kind, _, whose = figure.partition(" ")
            yield Change(subject, kind, whose, was.get(figure), now.get(figure))


def _shown(kind: str, value: Any) -> object:
    if kind == "result":
        return say(f"values.{value or 'not-put'}")
    if value is None:
        return say("values.face-down" if kind == "face" else "values.none")
    if kind in ("count", "cards", "slip"):
        return say("values.sides", james=value[0], william=value[1])
    if kind in ("absent", "silent"):
        return listed(value)
    return quoted(value) if kind == "text" else value
