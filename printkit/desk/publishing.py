"""What publishing would send out, and sending out just that. It serves every game."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

from printkit.commands.opening import open_game, planning
from printkit.desk.wording import say
from printkit.event import announcements, changes, writing
from printkit.event.announcements import Difference
from printkit.event.plan import Changes, Plan, Progress
from printkit.event.records import Records, digest
from printkit.games.base import Game, Outcome, Publishing
from printkit.problems import NOWHERE, Problem, Refusal
from printkit.sheets.parsed import ParsedFiles

SCREEN = "screen"
"""The paper that the room's screen shows."""
OVERTAKEN = "overtaken"
_files = ParsedFiles()
"""The worker's own, so that it parses only what has changed."""


class PreviewDigest(NamedTuple):
    """Fingerprints of what a person was shown."""

    announcements: str
    corrections: str

    def covers(self, now: "PreviewDigest") -> bool:
        """Publishing uses up its corrections, and its form may be sent twice."""
        return all(part in (seen, "") for seen, part in zip(self, now, strict=True))


@dataclass
class PublishPreview:
    differences: Sequence[Difference] = ()
    corrections: Sequence[str] = ()
    errors: Sequence[Problem] = ()
    seal: PreviewDigest = field(default_factory=lambda: PreviewDigest("", ""))

    @property
    def topics(self) -> dict[str, list[Difference]]:
        found: dict[str, list[Difference]] = {}
        for difference in self.differences:
            found.setdefault(difference.topic, []).append(difference)
        return found

    @property
    def has_news(self) -> bool:
        return bool(self.differences or self.corrections)


class _Scored(NamedTuple):
    plan: Plan
    preview: PublishPreview
    game: Game | None = None
    outcome: Outcome | None = None


def preview(folder: Path, opener: Callable[[Plan], Game]) -> PublishPreview:
    return _score(folder, opener).preview


def publish(folder: Path, seen: PreviewDigest, progress: Progress) -> Plan:
    """A job. The records and the screen are out by its first `progress`, and the sheets follow."""
    from printkit.commands.printing import papers_of, print_stage
    from printkit.commands.selection import Selection

    with writing.exclusive(folder):
        first, found, game, outcome = _score(folder, _open)
        if not (game and outcome):
            return first
        if not seen.covers(found.seal):
            refused = Plan(folder)
            refused.problems.error(NOWHERE, str(say("publish.overtaken")), OVERTAKEN)
            return refused
        event = game.event
        announcements.remember(event, outcome.announcements)
        if any(paper.name == SCREEN for paper in papers_of(game, "score")):
            print_stage(first, game, "score", outcome, lambda *_: None, Selection([SCREEN]))
        writing.write(first)
        if not first.ok:
            return first
        event.records = records = Records(event.records.folder, event.problems)
    progress(str(say("publish.printing")), 0, 1)
    # The next ballot may be issued meanwhile. After another publishing, the write is refused.
    records.rely_on(announcements.RECORD, changes.RECORD)
    sheets = Plan(folder, event.problems, changes=Changes(records, roots=event.outputs))
    print_stage(sheets, game, "score", outcome, progress)
    with writing.exclusive(folder):
        records.catch_up()
        writing.write(sheets)
    return Plan(folder, sheets.problems)  # Nothing is left for the job to write.


@cache
def warm_up(folder: Path) -> None:
    """A job. It loads the libraries, fonts and files, so that the room need not wait for them."""
    from printkit.commands.printing import print_stage
    from printkit.commands.selection import Selection

    with planning(folder, "score") as plan:
        game = _open(plan)
        outcome = game.score(Publishing(at_desk=True))
        print_stage(plan, game, "score", outcome, lambda *_: None, Selection([SCREEN]))


def _open(plan: Plan) -> Game:
    return open_game(plan, _files)


def _score(folder: Path, opener: Callable[[Plan], Game]) -> _Scored:
    with planning(folder, "score") as plan:
        game = opener(plan)
        outcome = game.score(Publishing(at_desk=True))
        if not plan.ok:
            raise Refusal
        now = announcements.worded(game.event, outcome.announcements)
        differences = list(announcements.differences(announcements.told(game.event.records), now))
        seal = PreviewDigest(_fingerprint([now]), _fingerprint(outcome.corrections))
        return _Scored(
            plan, PublishPreview(differences, outcome.corrections, seal=seal), game, outcome
        )
    return _Scored(plan, PublishPreview(errors=[p for p in plan.problems if p.severity == "error"]))


def _fingerprint(lines: Sequence[object]) -> str:
    return digest(json.dumps(lines).encode())[:16] if lines else ""
