"""What the umpire's tables say, apart from the Log and the Deal."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from printkit.games.orange_or_lemon.rules.board import LANES, Board, Side
from printkit.language import listed, quoted
from printkit.matching import normalise
from printkit.problems import Place, Reference, did_you_mean
from printkit.sheets.fields import FromRow
from printkit.sheets.table import Row


@dataclass(frozen=True)
class Player(FromRow):
    name: str
    votes: int
    faction: Side | None
    role: str
    troops: str
    briefing: str
    _row: Row

    def place(self, column: str) -> Place:
        return self._row.place(column)


@dataclass(frozen=True)
class Motion(FromRow):
    code: str
    text: str
    is_king: bool
    stances: Mapping[Side, str]
    """Each leader who has declared is `for` or `against`."""
    day: int | None
    proposer: str
    _row: Row

    def place(self, column: str) -> Place:
        return self._row.place(column)


class Slip(NamedTuple):
    player: str
    james: int
    william: int
    source: Place
    larger: Place


@dataclass(frozen=True)
class BoardSetup:
    """Players and motions are keyed by their normalised names and codes."""

    players: Mapping[str, Player]
    motions: Mapping[str, Motion]
    slips: Mapping[str, Mapping[str, Slip]]
    """Slips are keyed by motion, and then by player."""
    board: Board
    board_sources: Mapping[str, Place]


def no_such_player(typed: str, players: Mapping[str, Player]) -> str:
    return _no_such(typed, "Players", [player.name for player in players.values()])


def no_such_motion(typed: str, motions: Mapping[str, Motion]) -> str:
    return _no_such(typed, "Motions", [motion.code for motion in motions.values()])


def no_such_label(typed: str) -> str:
    return f"{quoted(typed)} is not a card's place. Type its letter and row, from A1 to B10."


def no_such_lane(typed: str) -> str:
    names = [lane.name for lane in LANES]
    return f"Lane must be {listed(names, 'or')}, not {quoted(typed)}.{did_you_mean(typed, names)}"


def seen_from(here: Place, there: Place) -> Reference:
    """Refer to another cell or row, naming its file only if that differs from `here`."""
    return Reference(there, there.cell if there[:2] == here[:2] else str(there))


def _no_such(typed: str, table: str, names: list[str]) -> str:
    if not names:
        return f"{quoted(typed)} is not in {table}, which is empty or missing. Fill that in."
    # "Duke of Hamilton" and "Hamilton" are too unlike for a spelling check.
    akin = [name for name in names if set(normalise(name).split()) & set(normalise(typed).split())]
    guess = f" Did you mean {akin[0]}?" if len(akin) == 1 else did_you_mean(typed, names)
    return f"{quoted(typed)} is not in {table}.{guess or ' Retype it, or add it there.'}"
