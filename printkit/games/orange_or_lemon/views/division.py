"""A motion that waits for its vote: the leaders' stances, and a slip for each player."""

from collections.abc import Sequence
from typing import NamedTuple

from printkit.event.folder import Event
from printkit.games.orange_or_lemon.load.setup import is_typed
from printkit.games.orange_or_lemon.rules import advice, votes
from printkit.games.orange_or_lemon.rules.board import SIDES
from printkit.games.orange_or_lemon.rules.deal import Deal
from printkit.games.orange_or_lemon.rules.play import BoardPlay
from printkit.games.orange_or_lemon.rules.setup import BoardSetup, Motion, Player
from printkit.games.orange_or_lemon.rules.votes import Totals
from printkit.games.orange_or_lemon.tables import MOTIONS, VOTES
from printkit.matching import normalise
from printkit.sheets.table import Row, Table


class DivisionSeat(NamedTuple):
    player: Player
    is_absent: bool
    row: str
    """The key of their row in Votes, if it has been typed."""
    cast: dict[str, str]
    """The votes as typed, by column."""


class PendingMotion(NamedTuple):
    motion: Motion
    row: str
    """This is the motion's key in Motions."""
    day: int
    is_declared: bool
    is_counted: bool
    """A motion is counted unless the leaders agree."""
    seats: Sequence[DivisionSeat]
    from_lanes: Totals


def pending_motion(
    event: Event, whole: tuple[BoardSetup, Deal, BoardPlay], code: str
) -> PendingMotion | None:
    """Return None once the motion has been voted on, or the game is over."""
    setup, _, play = whole
    motion = setup.motions.get(normalise(code))
    if motion is None or play.king or motion not in advice.pending(setup, play):
        return None
    motions, slips = (_rows_of(code, event.tables.table(spec)) for spec in (MOTIONS, VOTES))
    typed = {normalise(row["Player"]): at for at, row in slips.items() if is_typed(row)}
    seats = []
    for player in play.players:
        at = typed.get(normalise(player.name), "")
        cast = {side.title(): str(slips[at][side.title()]) if at else "" for side in SIDES}
        seats.append(DivisionSeat(player, player.name in play.absent(), at, cast))
    is_declared = motion.is_king or len(motion.stances) == len(SIDES)
    is_counted = motion.is_king or len(set(motion.stances.values())) > 1
    from_lanes = votes.total(votes.lane_votes(play.board))
    row = next(iter(motions))
    return PendingMotion(motion, row, play.day, is_declared, is_counted, seats, from_lanes)


def _rows_of(code: str, table: Table) -> dict[str, Row]:
    rows = table.keyed().items()
    return {key: row for key, row in rows if normalise(row["Motion"]) == normalise(code)}
