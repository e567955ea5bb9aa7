"""What could happen next. None of it depends on a card that is face down."""

from typing import NamedTuple

from printkit.games.orange_or_lemon.rules import moves
from printkit.games.orange_or_lemon.rules.board import LABELS, SIDES, Side, partner, row_of
from printkit.games.orange_or_lemon.rules.moves import Breach, Move
from printkit.games.orange_or_lemon.rules.play import REVEALS_A_DAY, BoardPlay
from printkit.games.orange_or_lemon.rules.setup import BoardSetup, Motion

# Steps of seven visit all twenty cards, so that reveals do not run down the board in order.
_SCATTERED = tuple(LABELS[(7 * step + 4) % len(LABELS)] for step in range(len(LABELS)))


class TriedMove(NamedTuple):
    move: Move
    breaches: tuple[Breach, ...]


def verdicts(play: BoardPlay, card: str, side: Side) -> list[TriedMove]:
    """Return a side's forward and backward moves of a card, with the rules that each breaks."""
    candidates = moves.forward(play.board, card, side), moves.back(play.board, card, side)
    return [
        TriedMove(move, tuple(moves.breaches(play.board, move, play.hands[side])))
        for move in candidates
        if move
    ]


def lookers(play: BoardPlay) -> list[tuple[str, Side]]:
    """Return who may look at a card now, with each faction that has a move to spend on it."""
    lobbying = {deed.player: deed for deed in play.today("lobby")}
    able = [name for name, deed in lobbying.items() if deed.override or name not in play.absent()]
    return [(name, side) for name in able for side in SIDES if any(play.hands[side])]


def revealed_today(play: BoardPlay) -> set[str]:
    earlier = {e.subject for e in play.deeds if e.action == "reveal" and e.day < play.day}
    return {deed.subject for deed in play.today("reveal")} - earlier


def suggested_reveals(play: BoardPlay) -> list[str]:
    """Suggest today's remaining reveals, preferring hidden rows and then strong lanes."""
    chosen: list[str] = []
    for _ in range(REVEALS_A_DAY - len(revealed_today(play))):
        shown = {*play.face_up, *chosen}
        hidden = [label for label in _SCATTERED if label not in shown]
        hidden.sort(key=lambda label: (partner(label) in shown, -play.board[label].votes))
        chosen += hidden[:1]
    return sorted(chosen, key=row_of)


def votes_present(play: BoardPlay) -> dict[Side | None, int]:
    """Return the votes that today's players hold, by faction. Waverers are under None."""
    present = [player for player in play.players if player.name not in play.absent()]
    return {side: sum(p.votes for p in present if p.faction == side) for side in (*SIDES, None)}


def pending(setup: BoardSetup, play: BoardPlay | None, by_day: int | None = None) -> list[Motion]:
    """Return the motions not yet voted on, leaving out any set down for after `by_day`."""
    voted = {division.motion.code for division in play.divisions} if play else set()
    waiting = (motion for motion in setup.motions.values() if motion.code not in voted)
    return [motion for motion in waiting if by_day is None or (motion.day or 1) <= by_day]
