"""The ballots that a published count rested on, and whether they are still there."""

from collections.abc import Collection, Iterable, Iterator

from printkit.event.changes import Fact, Facts, fingerprint_of
from printkit.event.folder import Event
from printkit.language import counted, listed
from printkit.matching import key
from printkit.problems import JOURNAL, Place
from printkit.voting.judging import Verdict

IF_LOST = "Put that right, or if it is meant, run: printkit score --accept-loss"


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
) -> Iterator[tuple[Place, str]]:
    """One ballot that has gone is a correction. Several at once are an accident.

    `here` has the `key` of each voter with a ballot. `unplaced` counts ballots that may be any of
    theirs, such as those whose voter is mistyped.
    """
    gone = {code: fact for code, fact in before.items() if key(code) not in here}
    if (event.folder / JOURNAL).exists():  # Entries go only by being undone.
        gone = {code: fact for code, fact in gone.items() if fact.place.file != JOURNAL}
    files: dict[str, list[str]] = {}
    for code, fact in gone.items() if len(gone) - unplaced > 1 else ():
        files.setdefault(fact.place.file, []).append(code.removeprefix(f"{fact.place.file}, "))
    for file, codes in files.items():
        lost = f"{counted(len(codes), 'ballot')} that {poll} counted"
        state = "is no longer here" if len(codes) == 1 else "are no longer here"
        state = state if (event.folder / file).exists() else "went with this file, which has gone"
        yield Place(file), f"{lost} {state}: {listed(codes, most=20)}."
