"""What `score` publishes, each poll and the standings under its own revision, and what it says."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from printkit.event.announcements import Announcement
from printkit.event.changes import Cause
from printkit.event.folder import Event
from printkit.event.records import digest
from printkit.event.revisions import Revision, revise
from printkit.games.base import Outcome
from printkit.games.custom.polls.explain import outcome_of, winners_in_words
from printkit.games.custom.polls.published import Published
from printkit.games.custom.polls.scoring import PollsPlay, PollTally
from printkit.games.custom.polls.standings import Prize, Scores
from printkit.games.custom.polls.wording import say
from printkit.language import Phrase, counted, listed
from printkit.matching import normalise
from printkit.voting.answers import Deadline

Figures = Mapping[str, Mapping[str, object]]
"""By kind, and then by whose they are."""

_MOST_SAID = 8


class Change(NamedTuple):
    what: Phrase
    before: object
    after: object

    def __str__(self) -> str:
        return f"{self.what} {self.before} → {self.after}"


class Report(NamedTuple):
    tally: PollTally
    stamp: str
    changes: Sequence[Change]
    causes: Sequence[Cause]


class Bulletin(NamedTuple):
    """The view of the results papers."""

    reports: Sequence[Report]
    scores: Scores
    prizes: Sequence[Prize]
    stamp: str
    """Of the standings."""


def publish(event: Event, play: PollsPlay) -> Outcome:
    published = Published(event)
    names = {tally.poll.name for tally in play.tallies}
    standing = {name: then for name, then in published.polls.items() if name in names}
    reports, messages, corrections = [], [], list[str]()
    for tally in play.tallies:
        poll, causes = tally.poll, []
        if tally.is_final:
            causes = published.of_poll(poll, tally.verdicts, tally.is_issued)
            last = Deadline.after([b for verdict in tally.verdicts for b in verdict.ballots])
            standing[poll.name] = {
                "last": published.deadline(poll.name) or last,
                "missing": [voter.code for voter in tally.missing],
                "expected": tally.expected,
            }
        elif poll.name in standing:
            messages.append(f"Poll {poll.name} is open again, and its results are withdrawn.")
            if tally.has_losses:
                del standing[poll.name]
        messages += [*_state_of(tally), *_late_answers(tally)]
        if tally.verdicts:
            revision = revise(event.records, _record_of(tally), _figures(tally), causes=causes)
            changes = _changes(revision, _figures(tally)) if tally.is_final else []
            subject = say("stamp" if tally.is_final else "provisional-stamp", poll=poll.name)
            reports.append(Report(tally, revision.stamp(subject), changes, revision.causes))
            corrections += _correction(f"Poll {poll.name}", revision, changes)
    published.save(standing)
    scores, causes = play.scores, published.of_standings()
    figures = {"total": {row.holder: row.total for row in scores.standings}}
    figures["lines"] = {row.holder: len(row.lines) for row in scores.standings}
    figures["rank"] = {row.holder: row.rank for row in scores.standings}
    stamp = ""
    if scores.standings:
        revision = revise(event.records, "results-scores", figures, causes=causes)
        stamp = revision.stamp(say("standings"))
        if not scores.is_secret:
            leaders = (f"{row.holder} {row.total:,}" for row in scores.standings)
            messages.append(f"Standings: {listed(leaders, most=_MOST_SAID)}.")
            corrections += _correction(
                "Standings", revision, _changes(revision, {"total": figures["total"]})
            )
            messages += _prize_ties(play.prizes)
    full = Bulletin(reports, scores, play.prizes, stamp)
    public = Bulletin(reports, Scores(), (), "") if scores.is_secret else full._replace(prizes=())
    return Outcome(
        public,
        full,
        [*corrections, *messages],
        _next_step(play),
        announcements=list(_announcements(public)),
        corrections=corrections,
    )


def is_as_published(event: Event, tally: PollTally) -> bool:
    """Whether the room has been shown these very figures."""
    last = event.records.get(_record_of(tally)) if tally.is_final else None
    return bool(last and last["figures"] == _figures(tally))


def _record_of(tally: PollTally) -> str:
    name = digest(normalise(tally.poll.name).encode(errors="replace"))[:12]
    return f"{'results' if tally.is_final else 'provisional'}-poll-{name}"


def _announcements(public: Bulletin) -> Iterator[Announcement]:
    for tally in (report.tally for report in public.reports if report.tally.is_final):
        name = tally.poll.name
        yield Announcement(say("stamp", poll=name), name, outcome_of(tally), _figures(tally))
    for row in public.scores.standings:
        lines = [(line.amount, line.reason, line.round) for line in row.lines]
        said = say("explain.holder", **row._asdict())
        yield Announcement(say("standings"), row.holder, said, lines)


def _figures(tally: PollTally) -> Figures:
    winners = tally.winners
    later = {
        f"{code} ({number})": votes
        for number, stage in enumerate(tally.stages[1:], 2)
        for code, votes in stage.votes.items()
    }
    return {
        "outcome": {"winners": listed(winners.codes), "tied": listed(winners.tied)},
        "ballots": {"valid": tally.valid, "void": len(tally.void), "missing": tally.awaited},
        "votes": tally.votes,
        "later": later,
    }


def _changes(revision: Revision, now: Figures) -> list[Change]:
    before: Any = revision.previous
    nothing = say("figures.nothing")
    found = []
    for kind, figures in now.items() if before else ():
        for whose in {**before[kind], **figures}:
            old, new = (side.get(whose, "") for side in (before[kind], figures))
            if old != new:
                label = _label(kind, whose)
                found.append(Change(label, *(nothing if n == "" else n for n in (old, new))))
    return found


def _label(kind: str, whose: str) -> Phrase:
    if kind == "later":
        code, _, number = whose.removesuffix(")").rpartition(" (")
        return say("figures.later", of=code, number=number)
    return say(f"figures.{whose if kind in ('outcome', 'ballots') else kind}", of=whose)


def _correction(subject: str, revision: Revision, changes: Sequence[Change]) -> Iterator[str]:
    if revision.is_new and changes:
        yield f"{subject} is now at revision {revision.number}:"
        yield from (f"  {change}" for change in changes[:_MOST_SAID])
        if more := len(changes[_MOST_SAID:]):
            yield f"  And {counted(more, 'more figure')}."
        yield from (f"  Cause: {cause}." for cause in revision.causes[:_MOST_SAID])
        if more := len(revision.causes[_MOST_SAID:]):
            yield f"  And {counted(more, 'more edit')}."


def _state_of(tally: PollTally) -> Iterator[str]:
    name, winners = tally.poll.name, tally.winners
    if not tally.verdicts:
        yield f"Poll {name}: no ballot is entered yet."
        return
    ballots = f"{tally.valid:,} valid, {len(tally.void):,} void, {tally.awaited:,} missing"
    if not tally.is_final:
        yield f"Poll {name} is provisional: {ballots}."
        if tally.half_typed:
            rows = listed((verdict.place for verdict in tally.half_typed), most=3)
            yield f"  It waits for {rows}, which may be half typed. If not, run: printkit score"
            return
        if tally.missing:
            yield f"  Missing: {listed(tally.missing, most=20)}."
        if tally.poll.is_secret and 0 < tally.expected < len(tally.verdicts):
            yield (
                f"  It has {counted(len(tally.verdicts), 'ballot')} and only"
                f" {counted(tally.expected, 'voter')}. Look for a pile that was entered twice."
            )
        yield f"  To make it final as it is, write the Log line: Action close, Poll {name}."
        return
    won = f" {listed(winners_in_words(tally))} {'wins' if len(winners.codes) == 1 else 'win'}."
    yield f"Poll {name} is final: {ballots}.{won if winners.codes else ''}"
    if winners.tied:
        yield (
            f"  {listed(winners.tied, most=20)} are tied. For the one that"
            f" {'stays in' if tally.stages else 'goes first'}, write the Log line: Action tiebreak,"
            f" Poll {name}, and its Option."
        )


def _late_answers(tally: PollTally) -> Iterator[str]:
    for ballot in tally.late[:_MOST_SAID]:
        voter = f", Voter {ballot.voter}" if ballot.voter else ""
        yield (
            f"  The answer at {ballot.place} is late, and is not counted. To count it, write the"
            f" Log line: Action admit, Poll {tally.poll.name}{voter}."
        )
    if more := len(tally.late[_MOST_SAID:]):
        yield f"  And {counted(more, 'more late answer')}."


def _prize_ties(prizes: Sequence[Prize]) -> Iterator[str]:
    ties = {listed((r.holder for r in p.holders), most=20) for p in prizes if len(p.holders) > 1}
    for holders in sorted(ties):
        yield (
            f"  {holders} are tied for a prize. If that is how it ends, write the Log line:"
            " Action tiebreak, and the Holder that goes first."
        )


def _next_step(play: PollsPlay) -> str:
    if any(tally.is_final and tally.winners.tied for tally in play.tallies):
        return "break the tie in a sheet named Log, then run: printkit score DIR"
    if not all(tally.is_final for tally in play.tallies):
        return "enter the ballots that are missing, then run: printkit score DIR"
    return "print the results, or open screen.html for the room."


def as_json(game: str, play: PollsPlay) -> dict[str, Any]:
    def poll(tally: PollTally) -> dict[str, Any]:
        rounds = {"rounds": [dict(stage.votes) for stage in tally.stages]}
        return {
            "poll": tally.poll.name,
            "valid": tally.valid,
            "void": [verdict.voter.code for verdict in tally.void],
            "missing": [voter.code for voter in tally.missing],
            "options": [{"code": code, "votes": votes} for code, votes in tally.votes.items()],
            "winners": list(tally.winners.codes),
            **(rounds if tally.terms.is_ranked else {}),
        }

    return {
        "game": game,
        "polls": list(map(poll, play.tallies)),
        "provisional": [tally.poll.name for tally in play.tallies if not tally.is_final],
        "ties": {t.poll.name: list(t.winners.tied) for t in play.tallies if t.winners.tied},
        "scores": {row.holder: row.total for row in play.scores.standings},
        "prizes": [
            {
                "prize": prize.name,
                "place": prize.place,
                "holder": prize.winner.holder if prize.winner else None,
                "tied": [] if prize.winner else [row.holder for row in prize.holders],
            }
            for prize in play.prizes
        ],
    }
