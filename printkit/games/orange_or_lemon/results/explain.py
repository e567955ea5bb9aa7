"""`printkit explain` for a card, a motion or a faction. It shows no card that is face down."""

from collections.abc import Iterator

from printkit.games.orange_or_lemon.results.summary import outcome
from printkit.games.orange_or_lemon.rules import advice
from printkit.games.orange_or_lemon.rules.board import (
    SIDES,
    Side,
    parse_place,
    parse_side,
    partner,
    row_of,
)
from printkit.games.orange_or_lemon.rules.moves import RULES
from printkit.games.orange_or_lemon.rules.play import Play
from printkit.games.orange_or_lemon.rules.setup import Motion, Setup
from printkit.games.orange_or_lemon.rules.votes import Division
from printkit.language import listed, quoted
from printkit.matching import key
from printkit.problems import NOWHERE, Refusal, did_you_mean


def explain(setup: Setup, play: Play, what: str) -> list[str]:
    """A motion may be coded like a card, so everything that `what` names is explained."""
    lines: list[str] = []
    if card := parse_place(what):
        lines += _card(setup, play, card)
    if motion := setup.motions.get(key(what)):
        lines += _motion(play, motion)
    if side := parse_side(what):
        lines += _hand(play, side)
    if not lines:
        guess = did_you_mean(what, ["James", "William", *(m.code for m in setup.motions.values())])
        remedy = "Give a card's place from A1 to B10, a motion's code, James or William."
        raise Refusal(NOWHERE, f"there is nothing named {quoted(what)} here.{guess} {remedy}")
    return lines


def _card(setup: Setup, play: Play, card: str) -> Iterator[str]:
    other, lies = partner(card), "face up" if card in play.face_up else "face down"
    yield f"{card} lies {lies} in the {play.board[card].name} lane on day {play.day}."
    yield f"Its partner {other} is in the {play.board[other].name} lane."
    if card in setup.board_sources:
        yield f"  It started in {setup.board[card].name} ({setup.board_sources[card]})."
    for entry in play.entries:
        if entry.move and entry.subject == card:
            moved = f"{entry.player} moved it to {entry.move.end.name}"
            yield f"  Day {entry.day}: {moved} ({entry.source})."
    if play.king:
        yield f"Nobody may move it: the game is over, and {play.king.title()} is king."
        return
    for side in SIDES:
        yield from _options(play, card, side)
    if movers := play.movers(row_of(card)):
        yield f"{listed(movers)} may not move it today. Rule 1: {RULES[1]}."


def _options(play: Play, card: str, side: Side) -> Iterator[str]:
    name, lane = side.title(), play.board[card]
    if lane.is_strong and lane.side == side:
        yield f"{name} may not move it further: no card leaves the board."
    for move, breaches in advice.options(play, card, side):
        deed = f"move it {'back ' if move.is_back else ''}to {move.end.name}"
        if breaches:
            yield f"{name} may not {deed}:"
            yield from (f"  {breach}" for breach in breaches)
        else:
            failure = move.needs_failure or not play.hands[side].earned
            yield f"{name} may {deed}, for {'a failure' if failure else 'an earned'} move."


def _motion(play: Play, motion: Motion) -> Iterator[str]:
    yield f"{motion.code}: {motion.text} ({motion.place('Text')})"
    divisions = [division for division in play.divisions if division.motion is motion]
    if not divisions:
        yield "It has not been voted on: the Log has no vote line for it."
    for division in divisions:
        yield f"Voted on day {division.day} ({division.source})."
        if not motion.is_king:
            for side in SIDES:
                yield f"{side.title()}'s leader is {motion.stances[side]} ({motion.place(side)})."
        if division.tally:
            yield "  James  William"
            yield from (f"  {j:5}  {w:7}  {reason}" for j, w, reason in _count(division))
        yield outcome(division)


def _count(division: Division) -> Iterator[tuple[int, int, str]]:
    for slip in division.slips:
        yield slip.james, slip.william, f"{slip.player} ({slip.source})"
    yield from ((0, 0, f"{name}, absent") for name in division.absent)
    yield from ((0, 0, f"{name}, with no row in Votes") for name in division.silent)
    for lane, cards, james, william in division.lanes:
        if cards:
            yield james, william, f"{lane.name}, {lane.votes} a card: {listed(cards)}"
    for place, face, lane, james, william in division.cards:
        yield james, william, f"{place}, the {face.name}, in {lane.name}"
    if tally := division.tally:
        yield tally.james, tally.william, f"In all, a margin of {tally.margin}"


def _hand(play: Play, side: Side) -> Iterator[str]:
    yield f"{side.title()} has {play.hands[side]} on day {play.day}. Moves lapse at night."
    entries = [entry for entry in play.today() if side in entry.changes]
    if entries:
        yield "  Earned  Failure"
    for entry in entries:
        earned, failure = (f"{change:+}" if change else "" for change in entry.changes[side])
        deed = " ".join(filter(None, (entry.player, entry.action, entry.subject)))
        yield f"  {earned:>6}  {failure:>7}  {deed} ({entry.source})"
