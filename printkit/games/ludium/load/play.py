"""From the event folder to the play and its ending."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from printkit.event.folder import Event
from printkit.games.ludium import tables
from printkit.games.ludium.load.secret import check_matches, read_secrets
from printkit.games.ludium.rules.actions import ACTIONS, NEW_CODE_COLUMN
from printkit.games.ludium.rules.future_lines import warn_of_unknown_names
from printkit.games.ludium.rules.play import Issued, Play
from printkit.games.ludium.rules.prizes import Ending, decide
from printkit.games.ludium.rules.replay import Halted, Log, replay
from printkit.games.ludium.rules.setup import KOITHUO, REPORTERS, Setup, Statement
from printkit.games.ludium.rules.speaker import hold_elections
from printkit.matching import heading_key, key
from printkit.problems import NOWHERE, Place, Problems, Refusal
from printkit.sheets.table import Table, whole_number
from printkit.voting.ballot import Entry
from printkit.voting.read.folders import read_piles
from printkit.voting.read.vocabulary import Known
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
    log = _read_log(table, setup, problems)
    wordings = _wordings(setup, table, issued)
    sound_codes = not problems.error_count
    known = Known(wordings, setup.directory.keys(), setup.rules.rounds)
    found = read_piles(event.ballots, event.label(event.ballots), known, problems)
    piles = {number: entries for number, entries in found.items() if entries}
    if reissuing and any(number >= reissuing for number in (*piles, *issued)):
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
        play = replay(setup, log, piles, issued, elections, problems)
        if play.open_round:
            waiting = [line for number, line in log if number > play.open_round.number]
            warn_of_unknown_names(setup, waiting, wordings, problems)
    except Halted as halt:
        if sound_codes:
            _judge_loosely(setup, wordings, piles, halt.round, problems)
    warn_of_repeats(setup, piles, problems)
    secrets = read_secrets(event, setup)
    if sound_codes:
        check_matches(secrets, wordings, problems)
    chests = _read_chests(chest_table, setup, bool(secrets.agents or secrets.aims), problems)
    if play is None or problems.error_count:
        raise Refusal
    return Scored(play, decide(play, secrets, chests))


def _read_log(table: Table, setup: Setup, problems: Problems) -> Log:
    rules = setup.rules
    log = []
    for row in table:
        at_end = key(row["Round"]) == "end"
        number = rules.end if at_end else whole_number(row["Round"]) or 0
        if not at_end and not 1 <= number <= rules.rounds:
            found = f"not {row.shown('Round')}" if row["Round"] else "and this one has none"
            wanted = f"every line needs a Round from 1 to {rules.rounds}, or end"
            problems.error(row.place("Round"), f"{wanted}, {found}. Retype it.")
        log += [(number, line) for line in ACTIONS.parse([row], problems)]
    return log


def _wordings(setup: Setup, log: Table, issued: Mapping[int, Issued]) -> dict[str, list[str]]:
    printed = (s for record in issued.values() for found in record.lists.values() for s in found)
    pairs = [(statement.code, statement.text) for statement in (*setup.statements, *printed)]
    columns = {**NEW_CODE_COLUMN, "amend": "Statement", "merge": "Statement"}
    for row in log:
        if (column := columns.get(heading_key(row["Action"]))) and row["Text"]:
            pairs.append((row[column], row["Text"]))
    wordings: dict[str, list[str]] = {}
    for code, text in dict.fromkeys(pairs):
        wordings.setdefault(key(code), []).append(text)
    return wordings


def _judge_loosely(
    setup: Setup,
    wordings: Mapping[str, Sequence[str]],
    piles: Mapping[int, Sequence[Entry]],
    first: int,
    problems: Problems,
) -> None:
    """Where an earlier error hides what was on the ballot, find the slips that no list allows."""
    every = [Statement(code, "", "", NOWHERE) for code in wordings]
    for number in sorted(piles):
        if number >= first:
            judge(
                setup, number, dict.fromkeys(setup.scopes(number), every), piles[number], problems
            )


def _read_chests(
    table: Table, setup: Setup, has_koithuo: bool, problems: Problems
) -> dict[str, int]:
    competing = {KOITHUO: has_koithuo, REPORTERS: bool(setup.with_role("reporter"))}
    competing |= {d.name: False for d in setup.left_out} | {d.name: True for d in setup.districts}
    holders = {key(name): name for name in competing}
    chests: dict[str, int] = {}
    for row in table:
        crowns = row.integer("Crowns", problems, least=0)
        if crowns is None or not row.filled("Holder", problems):
            continue
        holder, place = holders.get(key(row["Holder"])), row.place("Holder")
        if holder is None:
            problems.error(place, setup.why_no_district(row["Holder"]))
        elif holder in chests:
            problems.error(place, f"{holder} is counted twice. Put its total in one row.")
        else:
            chests[holder] = crowns
            if not competing[holder]:
                problems.warning(place, f"{holder} is not in this game, so this count is not used.")
    return chests
