"""Playing the Log from top to bottom."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from printkit.action_log import LogRow
from printkit.games.orange_or_lemon.rules import advice
from printkit.games.orange_or_lemon.rules.actions import ACTIONS, check_placings
from printkit.games.orange_or_lemon.rules.deal import PlayingCard
from printkit.games.orange_or_lemon.rules.motions import check_holdings
from printkit.games.orange_or_lemon.rules.play import BoardPlay
from printkit.games.orange_or_lemon.rules.setup import BoardSetup
from printkit.games.orange_or_lemon.rules.state import BoardState, Today
from printkit.matching import normalise
from printkit.problems import Problems

DatedRows = Sequence[tuple[int, LogRow]]


def replay(
    setup: BoardSetup,
    log: DatedRows,
    turn_over: Callable[[str], PlayingCard],
    problems: Problems,
    until: int = 1,
) -> BoardPlay:
    """`until` is a day that has begun, though no line may say so."""
    lines = [(day, line) for day, row in log for line in ACTIONS.parse([row], problems)]
    absent: dict[int, set[str]] = defaultdict(set)
    for day, line in lines:
        if line.action == "absent" and (player := setup.players.get(normalise(line["Player"]))):
            absent[day].add(player.name)
    today = Today(1, absent[1])
    state = BoardState(setup, turn_over, problems, today, dict(setup.board), dict(setup.players))
    for day, line in lines:
        if day != state.today.day:
            state.today = Today(day, absent[day])
        if line.action != "place":
            check_placings(state)
        ACTIONS.apply(line, state, problems)
    check_placings(state)
    if until > state.today.day:
        state.today = Today(until, set())
    play = state.frozen()
    put = {normalise(line["Motion"]) for _, line in lines if line.action == "vote"}
    for motion in advice.pending(setup, play):
        if normalise(motion.code) not in put:
            check_holdings(state, motion)
    return play
