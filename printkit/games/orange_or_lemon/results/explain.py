"""`printkit explain` for a card, a motion or a faction. It shows no card that is face down."""

from collections.abc import Iterator

from printkit.explanation import Section, Step
from printkit.games.orange_or_lemon.results.summary import outcome
from printkit.games.orange_or_lemon.rules import advice
from printkit.games.orange_or_lemon.rules.board import (
    SIDES,
    Side,
    parse_label,
    parse_side,
    partner,
    row_of,
)
from printkit.games.orange_or_lemon.rules.play import BoardPlay
from printkit.games.orange_or_lemon.rules.setup import BoardSetup, Motion
from printkit.games.orange_or_lemon.rules.votes import Division
from printkit.games.orange_or_lemon.wording import say
from printkit.language import Phrase, quoted
from printkit.matching import normalise
from printkit.problems import NOWHERE, Refusal, did_you_mean


def explain(setup: BoardSetup, play: BoardPlay, what: str) -> list[Section]:
    """A motion may be coded like a card, so everything that `what` names is explained."""
    sections: list[Section] = []
    if card := parse_label(what):
        sections += _card(setup, play, card)
    if motion := setup.motions.get(normalise(what)):
        sections += _motion(play, motion)
    if side := parse_side(what):
        sections.append(_hand(play, side))
    if not sections:
        guess = did_you_mean(what, ["James", "William", *(m.code for m in setup.motions.values())])
        remedy = "Give a card's place from A1 to B10, a motion's code, James or William."
        raise Refusal(NOWHERE, f"there is nothing named {quoted(what)} here.{guess} {remedy}")
    return sections


def _card(setup: BoardSetup, play: BoardPlay, card: str) -> Iterator[Section]:
    steps = []
    for deed in play.deeds:
        if deed.lane and deed.subject == card:
            what = say("explain.moved" if deed.move else "explain.placed", deed=deed)
            steps.append(Step(what, say("day", day=deed.day), source=deed.source))
    if source := setup.board_sources.get(card):
        steps.insert(0, Step(say("explain.started", lane=setup.board[card]), source=source))
    steps.append(Step(say("explain.partner", card=partner(card), lane=play.board[partner(card)])))
    kind = "explain.face-up" if card in play.face_up else "explain.face-down"
    yield Section(say(kind, card=card, lane=play.board[card], day=play.day), steps)
    if play.king:
        yield Section(say("explain.over", king=play.king.title()))
        return
    for side in SIDES:
        yield from _verdicts(play, card, side)
    if movers := play.movers(row_of(card)):
        yield Section(say("explain.barred", players=movers, rule=say("rules.1")))


def _verdicts(play: BoardPlay, card: str, side: Side) -> Iterator[Section]:
    if play.board[card].is_strong and play.board[card].side == side:
        yield Section(say("explain.at-edge", side=side.title()))
    for move, breaches in advice.verdicts(play, card, side):
        failure = move.needs_failure or not play.hands[side].earned
        kind = "may-not" if breaches else "may-by-failure" if failure else "may"
        what = say("explain.back" if move.is_back else "explain.forward", lane=move.end)
        reasons = [Step(breach.phrase) for breach in breaches]
        yield Section(say(f"explain.{kind}", side=side.title(), what=what), reasons)


def _motion(play: BoardPlay, motion: Motion) -> Iterator[Section]:
    divisions = [division for division in play.divisions if division.motion is motion]
    steps = [
        Step(say("explain.stance", side=side.title(), stance=stance), source=motion.place(side))
        for side, stance in motion.stances.items()
        if not motion.is_king
    ]
    if not divisions:
        steps.append(Step(say("explain.not-voted")))
    yield Section(f"{motion.code}: {motion.text}", steps, motion.place("Text"))
    for division in divisions:
        count = [Step(why, "", (str(j), str(w)), at) for j, w, why, at in _count(division)]
        title = say("explain.voted", day=division.day, outcome=outcome(division))
        yield Section(title, count, division.source, columns=("James", "William") if count else ())


def _count(division: Division) -> Iterator[tuple[int, int, Phrase | str, object]]:
    yield from ((slip.james, slip.william, slip.player, slip.source) for slip in division.slips)
    yield from ((0, 0, say("explain.absent", name=name), "") for name in division.absent)
    yield from ((0, 0, say("explain.silent", name=name), "") for name in division.silent)
    lanes = (lane for lane in division.lanes if lane.cards)
    yield from ((p.james, p.william, say("explain.lane", part=p), "") for p in lanes)
    yield from ((p.james, p.william, say("explain.card", part=p), "") for p in division.cards)
    if tally := division.tally:
        yield tally.james, tally.william, say("explain.in-all", margin=tally.margin), ""


def _hand(play: BoardPlay, side: Side) -> Section:
    steps = [
        Step(
            " ".join(filter(None, (deed.player, deed.action, deed.subject))),
            figures=[f"{change:+}" if change else "" for change in deed.changes[side]],
            source=deed.source,
        )
        for deed in play.today()
        if side in deed.changes
    ]
    title = say("explain.hand", side=side.title(), hand=play.hands[side], day=play.day)
    columns = [say("explain.earned"), say("explain.failure")] if steps else []
    return Section(title, steps, columns=columns)
