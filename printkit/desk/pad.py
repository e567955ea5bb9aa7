"""A poll as the number pad needs it. Nothing here says how anybody voted."""

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from printkit.event.records import digest
from printkit.matching import key
from printkit.problems import Problems
from printkit.voting.box import BallotBox
from printkit.voting.poll import Poll
from printkit.voting.validity import Verdict, judge
from printkit.voting.voters import Voter


class Progress(NamedTuple):
    handed_in: int
    typed_once: int
    differing: int
    missing: Sequence[Voter]
    """Expected, and not entered at all."""
    states: str
    """A letter for each voter: n for nothing yet, o for typed once, i for in."""

    @property
    def expected(self) -> int:
        return self.handed_in + self.typed_once + self.differing + len(self.missing)


def progress(box: BallotBox) -> Progress:
    verdicts = {verdict.voter.code: verdict for verdict in judge(box.poll, box.ballots, Problems())}
    states = "".join(_state(verdicts.get(code)) for code in box.poll.voters)
    differing = sum(verdict.differs for verdict in verdicts.values())
    voters = box.poll.voters.values()
    missing = [v for v in voters if v.expected and not v.absence and v.code not in verdicts]
    return Progress(states.count("i") - differing, states.count("o"), differing, missing, states)


def sheet(poll: Poll) -> dict[str, Any]:
    """All that the page needs to take a ballot without asking again."""
    voters = list(poll.voters.values())
    numbers = _digits([voter.code for voter in voters])
    data = {
        "poll": poll.name,
        "most": poll.most_votes,
        "voters": [
            {**voter._asdict(), "pad": number or ("" if any(numbers) else str(at))}
            for at, (voter, number) in enumerate(zip(voters, numbers, strict=True), 1)
        ],
        "lists": {
            scope: [
                {**option._asdict(), "pad": number}
                for option, number in zip(found, _numbers([o.code for o in found]), strict=True)
            ]
            for scope, found in poll.lists.items()
        },
    }
    return {**data, "version": digest(json.dumps(data).encode())[:12]}


def code_of(poll: Poll, typed: str) -> str:
    """The code that a voter's digits stand for, if only one has them. Otherwise what was typed."""
    numbers = _digits(list(poll.voters))
    found = [code for code, n in zip(poll.voters, numbers, strict=True) if n and n == key(typed)]
    return found[0] if len(found) == 1 else typed


def _state(verdict: Verdict | None) -> str:
    return "n" if not verdict else "i" if verdict.handed_in or verdict.differs else "o"


def _digits(codes: Sequence[str]) -> list[str]:
    return [key(re.sub("[^0-9]", "", code)) for code in codes]


def _numbers(codes: Sequence[str]) -> list[str]:
    """Options go by their digits where those tell them apart, and letters by their place."""
    digits = _digits(codes)
    if not any(digits):
        return [str(at) for at in range(1, len(codes) + 1)]
    return digits
