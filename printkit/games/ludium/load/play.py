"""From the event folder to the play and its ending."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from printkit.event.folder import Event
from printkit.games.ludium import tables
from printkit.games.ludium.load.log import read_log, wordings_of
from printkit.games.ludium.load.secret import check_matches, read_secrets
from printkit.games.ludium.load.war_chests import read_chests
from printkit.games.ludium.rules.future_lines import warn_of_unknown_names
from printkit.games.ludium.rules.play import Issued, Play
from printkit.games.ludium.rules.polls import NOUNS, poll_of
from printkit.games.ludium.rules.prizes import Ending, decide
from printkit.games.ludium.rules.replay import Halted, replay
from printkit.games.ludium.rules.setup import Setup, Statement
from printkit.games.ludium.rules.speaker import hold_elections
from printkit.problems import NOWHERE, Place, Problems, Refusal
from printkit.voting.ballot import Ballot
from printkit.voting.read.folders import read_ballots
from printkit.voting.read.vocabulary import Vocabulary
from printkit.voting.validity import judge, warn_of_repeats


class Scored(NamedTuple):
    play: Play
    ending: Ending


def score_event(
    event: Event, setup: Setup, issued: Mapping[int, Issued], reissuing: int = 0
) -> Scored:
    """Raises `Refusal` on any error, after finding as many as can be told apart."""
    problems = event.problems
    sound_setup = not problems.error_count
    table = event.tables.table(tables.LOG)
    log = read_log(table, setup, problems)
    wordings = wordings_of(setup, table, issued)
    sound_codes = not problems.error_count
    names = [str(number) for number in range(1, setup.rules.end)]
    found = read_ballots(event, Vocabulary(NOUNS, wordings, setup.directory.keys(), names))
    entered = {int(name): ballots for name, ballots in found.items() if ballots}
    if reissuing and any(number >= reissuing for number in (*entered, *issued)):
        raise Refusal(
            Place(f"{event.label(event.ballots)}/round-{reissuing}"),
            f"round {reissuing} has been voted on, so its list stands and cannot be reissued."
            " Changes in the Log reach the next round's ballot.",
        )
    roll_calls, chest_table = map(event.tables.table, (tables.ROLL_CALLS, tables.WAR_CHESTS))
    if not sound_setup:
        raise Refusal
    elections = hold_elections(setup, roll_calls.rows, problems)
    play = None
    try:
        if problems.error_count:
            raise Halted(1)
        play = replay(setup, log, entered, issued, elections, problems)
        if play.open_round:
            waiting = [line for number, line in log if number > play.open_round.number]
            warn_of_unknown_names(setup, waiting, wordings, problems)
    except Halted as halt:
        if sound_codes:
            _judge_loosely(setup, wordings, entered, halt.round, problems)
    warn_of_repeats(
        {f"round {n}": found for n, found in entered.items()}, setup.directory, problems
    )
    secrets = read_secrets(event, setup)
    if sound_codes:
        check_matches(secrets, wordings, problems)
    chests = read_chests(chest_table, setup, bool(secrets.agents or secrets.aims), problems)
    if play is None or problems.error_count:
        raise Refusal
    return Scored(play, decide(play, secrets, chests))


def _judge_loosely(
    setup: Setup,
    wordings: Mapping[str, Sequence[str]],
    entered: Mapping[int, Sequence[Ballot]],
    first: int,
    problems: Problems,
) -> None:
    """Where an earlier error hides what was on the ballot, find the slips that no list allows."""
    every = [Statement(code, "", "", NOWHERE) for code in wordings]
    for number in sorted(entered):
        if number >= first:
            poll = poll_of(setup, number, dict.fromkeys(setup.scopes(number), every))
            judge(poll, entered[number], problems)
