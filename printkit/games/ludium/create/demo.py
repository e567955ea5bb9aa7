"""Playing the sample convention through, by typing into its workbooks as people would."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from random import Random

from printkit.event.folder import Event
from printkit.games.base import Publishing, Rows
from printkit.games.ludium import tables
from printkit.games.ludium.create.starter import KOITHUO_FILE
from printkit.games.ludium.load import secret
from printkit.games.ludium.load.play import issued_rounds, score_event
from printkit.games.ludium.load.setup import read_setup
from printkit.games.ludium.rules.play import printed_lists
from printkit.games.ludium.rules.setup import KOITHUO, REPORTERS, Delegate, Setup, Statement
from printkit.matching import slug
from printkit.papers.builtin import sample_rows
from printkit.problems import Problems
from printkit.sheets.write import with_rows
from printkit.voting.postings import totals

Ballot = dict[str, str | int]

_PACT = ("416", "1093")
"""Everyone backs both of these or neither, so they tie, and their appeal puts them at the cut."""
_MATCHES = ("806", "278", "130", "1234")
"""Koithuo's first statements match these codes, and the rest match nothing."""
_SPEAKERS_DISTRICT = "Dovedale"
_ONE_VOTE_SHORT = (2, "D324")
_SPOILT = (4, "D590")
_MISTYPED = (5, "D163")
_POOLED_BY_AGENTS = 9

_ORDINARY_APPEAL = 40
_LOYALTY = 55
_WHIM = 100


def play_sample(folder: Path, run: Callable[[str], None]) -> None:
    run("kit")
    event = Event(folder, Problems())
    setup = read_setup(event)
    agents = secret.read_secrets(event, setup, event.problems).agents
    corrections: list[tuple[Path, Ballot]] = []
    for number in range(1, setup.rules.end):
        log = _script("demo-log", str(number))
        if number == setup.rules.regional_rounds + 1:
            advisor = next(agent for agent in agents if agent.district != _SPEAKERS_DISTRICT)
            log = _with_agent_as_advisor(log, advisor)
        answers = _script("demo-roll-calls", str(number))
        for answer in answers:
            del answer["Round"]
        _type(folder / "event.xlsx", {tables.LOG.name: log, tables.ROLL_CALLS.name: answers})
        run("ballots")
        corrections += _type_ballots(folder, setup, number)
        run("score")
    for workbook, ballot in corrections:
        _type(workbook, {"Ballots": [ballot]}, matching="Delegate")
    _type_ending(folder, setup)
    run("score")


def _script(name: str, round_name: str) -> list[dict[str, str]]:
    return [row for row in sample_rows("ludium", name) if row["Round"] == round_name]


def _with_agent_as_advisor(log: list[dict[str, str]], agent: Delegate) -> list[dict[str, str]]:
    """The script leaves that line's With empty, since the Agents are drawn at random."""
    return [
        line | {"With": agent.code} if line["Action"] == "advisor" and not line["With"] else line
        for line in log
    ]


def _type(workbook: Path, sheets: Mapping[str, Rows], matching: str = "") -> None:
    data = workbook.read_bytes()
    for sheet, rows in sheets.items():
        if rows:
            data = with_rows(data, sheet, rows, matching)
    workbook.write_bytes(data)


def _type_ballots(folder: Path, setup: Setup, number: int) -> list[tuple[Path, Ballot]]:
    """Type a round's ballots. Return the right votes for those that were mistyped on purpose."""
    lists = printed_lists(issued_rounds(Event(folder, Problems()), setup.rules)[str(number)])
    appeal = {row["Code"]: int(row["Appeal"]) for row in sample_rows("ludium", "demo-appeal")}
    corrections = []
    for region, districts in setup.regions.items():
        workbook = folder / "ballots" / f"round-{number}" / f"{slug(region)}.xlsx"
        ballots = []
        for voter in (member for district in districts for member in district.members):
            choices = _choices(
                voter,
                setup.people.index(voter) + 1,
                lists[setup.scope_of(number)(voter)],
                appeal,
                number,
            )
            votes = _first_votes(choices, setup.rules.votes_per_ballot)
            if (number, voter.code) == _MISTYPED:
                corrections.append((workbook, _ballot(voter, votes)))
                votes[0] = next(c for [c, *pact] in reversed(choices) if not pact)
            if (number, voter.code) == _ONE_VOTE_SHORT:
                votes.pop()
            spoilt: Ballot = {"Void": "Torn in half"} if (number, voter.code) == _SPOILT else {}
            ballots.append(_ballot(voter, votes) | spoilt)
        _type(workbook, {"Ballots": ballots}, matching="Delegate")
    return corrections


def _choices(
    voter: Delegate,
    row: int,
    statements: Sequence[Statement],
    appeal: Mapping[str, int],
    number: int,
) -> list[Sequence[str]]:
    """Rank the statements as this voter likes them. A pact is one choice of two codes."""
    whim = Random(f"{number} D{row}")
    has_pact = set(_PACT) <= {statement.code for statement in statements}
    liking: dict[Sequence[str], float] = {}
    for statement in statements:
        code = statement.code
        merit = appeal.get(code, Random(code).random() * _ORDINARY_APPEAL)
        if merit:
            loyalty = _LOYALTY * (statement.district == voter.district)
            choice = _PACT if has_pact and code in _PACT else (code,)
            liking[choice] = merit + loyalty + whim.random() * _WHIM
    return sorted(liking, key=liking.__getitem__, reverse=True)


def _first_votes(choices: Sequence[Sequence[str]], wanted: int) -> list[str]:
    votes: list[str] = []
    for choice in choices:
        if len(votes) + len(choice) <= wanted:
            votes += choice
    return votes


def _ballot(voter: Delegate, votes: Sequence[str]) -> Ballot:
    typed = {f"Vote {at}": code for at, code in enumerate(sorted(map(int, votes)), 1)}
    return {"Delegate": voter.code, **typed}


def _type_ending(folder: Path, setup: Setup) -> None:
    event = Event(folder, Problems())
    play = score_event(event, setup, Publishing()).play
    ledger = totals(play.postings, "crowns", [*(d.name for d in setup.districts), REPORTERS])
    # Tokens change hands unrecorded, so the count is not quite the ledger.
    chests = {
        name: max(0, crowns + int(Random(name).random() * 7) - 3) for name, crowns in ledger.items()
    }
    counts: Rows = [
        {"Holder": name, "Crowns": crowns}
        for name, crowns in (chests | {KOITHUO: _POOLED_BY_AGENTS}).items()
    ]
    _type(folder / "event.xlsx", {tables.WAR_CHESTS.name: counts}, matching="Holder")
    _type(folder / "event.xlsx", {tables.LOG.name: _script("demo-log", "end")})
    matches = iter(_MATCHES)
    judged = [
        aim | {"Match": next(matches, secret.NO_MATCH)} for aim in sample_rows("ludium", "koithuo")
    ]
    _type(folder / KOITHUO_FILE, {tables.KOITHUO.name: judged}, matching="Text")
