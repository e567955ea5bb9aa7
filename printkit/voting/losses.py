"""The ballots that a published count rested on, and whether they are still there."""

from collections.abc import Collection, Iterable, Iterator

from printkit.event.changes import Fact, Facts, Loss, fingerprint_of, is_taken_back
from printkit.event.folder import Event
from printkit.event.journal import BALLOTS
from printkit.language import counted, listed
from printkit.matching import normalise
from printkit.problems import Place
from printkit.voting.judging import Verdict


def ballot_facts(verdicts: Iterable[Verdict], is_ranked: bool = False) -> Facts:
    return {
        verdict.voter.code: Fact(
            fingerprint_of(
                *(dict.fromkeys(verdict.votes) if is_ranked else sorted(verdict.votes)),
                verdict.handed_in,
            ),
            verdict.place._replace(column=0),
        )
        for verdict in verdicts
    }


def lost_ballots(
    event: Event, poll: str, before: Facts, here: Collection[str], unplaced: int
) -> Iterator[Loss]:
    """Those that have gone, unless they were taken back at the desk.

    `here` has the `key` of each voter with a ballot. `unplaced` counts ballots that may be any of
    theirs, such as those whose voter is mistyped.
    """
    struck_rows = {place._replace(column=0) for place in event.overlay.struck_ballots}
    struck_voters = _struck_voters(event, poll)
    gone = {
        code: fact
        for code, fact in before.items()
        if normalise(code) not in here
        and normalise(code) not in struck_voters
        and fact.place not in struck_rows
        and not is_taken_back(fact, event)
    }
    files: dict[str, list[str]] = {}
    for code, fact in gone.items() if len(gone) > unplaced else ():
        files.setdefault(fact.place.file, []).append(code.removeprefix(f"{fact.place.file}, "))
    for file, codes in files.items():
        lost = f"{counted(len(codes), 'ballot')} that {poll} counted"
        state = "is no longer here" if len(codes) == 1 else "are no longer here"
        state = state if (event.folder / file).exists() else "went with this file, which has gone"
        yield Loss(Place(file), f"{lost} {state}: {listed(codes, most=20)}.")


def _struck_voters(event: Event, poll: str) -> set[str]:
    """An entry that strikes out a ballot has two cells: its poll, and then its voter."""
    found = set()
    for entry in event.overlay.entries_of(BALLOTS):
        if entry.kind == "strike":
            (noun, name), (_, voter) = entry.row.items()
            if normalise(f"{noun} {name}") == normalise(poll):
                found.add(normalise(voter))
    return found
