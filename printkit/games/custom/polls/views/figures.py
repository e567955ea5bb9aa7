"""Every figure that stands. All are for the Chair, and secret scores stay covered."""

from collections.abc import Iterator, Sequence

from printkit.games.custom.polls.explain import outcome_of
from printkit.games.custom.polls.scoring import PollsPlay, PollTally
from printkit.games.custom.polls.terms import PollsSetup
from printkit.games.figures import Figure
from printkit.language import listed
from printkit.voting.box import BallotBox


def figures(setup: PollsSetup, play: PollsPlay, boxes: Sequence[BallotBox]) -> list[Figure]:
    found = [*_scores(play), *(figure for tally in play.tallies for figure in _poll(tally))]
    if on_the_floor := next((box.poll for box in boxes if box.is_open), None):
        found.append(Figure("polls.floor", on_the_floor.name))
    for voter in setup.voters:
        found.append(Figure("polls.voter", voter.name or voter.code, {"code": voter.code}))
        found.append(Figure("polls.weight", voter.weight, {"code": voter.code}))
    return [figure._replace(is_for_chair=True) for figure in found]


def _scores(play: PollsPlay) -> Iterator[Figure]:
    standings, is_secret = play.scores.standings, play.scores.is_secret
    if is_secret:
        totals = [(row.holder, row.total, row.rank) for row in standings]
        yield Figure("polls.secret-scores", totals, cover="secret")
    else:
        for row in standings:
            yield Figure("polls.total", row.total, {"holder": row.holder})
            yield Figure("polls.rank", row.rank, {"holder": row.holder})
    for prize in play.prizes:
        names = listed(row.holder for row in prize.holders)
        value = names if prize.winner else f"tied between {names}"
        cover = "secret" if is_secret else "" if names else "undecided"
        yield Figure("polls.prize", value, {"prize": prize.name}, cover=cover)


def _poll(tally: PollTally) -> Iterator[Figure]:
    name = tally.poll.name
    about = {"poll": name}
    yield Figure("polls.question", tally.terms.question, about)
    if tally.is_final:
        yield Figure("polls.final", "final", about)
    if tally.word.closed:
        yield Figure("polls.closed", "yes", about)
    if tally.verdicts:
        yield Figure("polls.outcome", str(outcome_of(tally)).rstrip("."), about)
    yield Figure("polls.valid", tally.valid, about)
    yield Figure("polls.void", len(tally.void), about)
    yield Figure("polls.missing", tally.awaited, about)
    yield Figure("polls.late", len(tally.late), about)
    for option in tally.terms.options:
        text = f"{option.text}, costing {option.cost:,}" if option.cost else option.text
        yield Figure("polls.option", text, {**about, "code": option.code})
    for code, votes in tally.votes.items():
        yield Figure("polls.votes", votes, {**about, "code": code})
    for count, stage in enumerate(tally.stages[1:], 2):
        for code, votes in stage.votes.items():
            yield Figure("polls.runoff", votes, {"poll": name, "count": count, "code": code})
