"""The boards and votes as plain data, and how they differ from those last published.

Figures are grouped by day or by vote. Each is named by its kind, a space and whose it is.
"""

from collections.abc import Container, Iterable, Mapping
from typing import Any

from printkit.games.orange_or_lemon.rules.board import LABELS, Board
from printkit.games.orange_or_lemon.rules.play import BoardPlay
from printkit.games.orange_or_lemon.rules.votes import Division
from printkit.games.orange_or_lemon.wording import say
from printkit.language import listed, quoted
from printkit.lifecycle.revisions import Change, Figures, changes_between
from printkit.matching import normalise
from printkit.problems import Place


def boards(
    start: Board, play: BoardPlay, days: Iterable[int], without: Container[Place] = ()
) -> Figures:
    """Give how each of these days ended, `without` some rows of the Log."""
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
            if row in kings or deed.action == "reveal":
                face_up.update(LABELS if row in kings else [deed.subject])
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
            **{f"stance {side.title()}": s for side, s in division.motion.stances.items()},
            **{f"slip {slip.player}": [slip.james, slip.william] for slip in division.slips},
        }
        for name, division in divisions.items()
    }


def board_changes(before: Figures, now: Figures) -> list[Change]:
    """A card that differs on several days is listed for the last of them."""
    found = sorted(changes_between(before, now), key=lambda change: int(change.kind))
    return list({change.whose: change for change in found}.values())


def vote_changes(before: Figures, now: Figures) -> list[Change]:
    """A vote that is no longer put has lost only its result."""
    today = {normalise(name): vote for name, vote in now.items()}
    kept = {n: today.get(normalise(n), {**was, "result": None}) for n, was in before.items()}
    return changes_between(before, kept)


def worded(change: Change) -> str:
    kind, _, whose = change.whose.partition(" ")
    figure = say(f"figures.{kind}", subject=change.kind, whose=whose)
    was, now = _shown(kind, change.before), _shown(kind, change.after)
    return str(say("changes.figure", figure=figure, was=was, now=now))


def _result(division: Division) -> str:
    if division.motion.is_king:
        return division.winner or "tied"
    return "carried" if division.carried else "fell"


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
