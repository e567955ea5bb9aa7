"""Every figure that stands. None shows a card's face."""

from collections import Counter
from collections.abc import Iterator

from printkit.games.figures import Figure, Wording
from printkit.games.orange_or_lemon.results.summary import outcome
from printkit.games.orange_or_lemon.rules.deal import Deal
from printkit.games.orange_or_lemon.rules.play import BoardPlay
from printkit.games.orange_or_lemon.rules.setup import BoardSetup
from printkit.games.orange_or_lemon.rules.votes import Totals

_DAY = Wording("The day", changed="It is now day {now}.")
_KING = Wording(
    "The king",
    new="{value} is king, and the game is over.",
    gone="The game is no longer over.",
    is_headline=True,
)
_HAND = Wording(
    "{side}’s moves",
    "{value.earned:earned move/earned moves} and {value.failure:failure move/failure moves}",
    changed="{side} has {now}.",
)
_DIVISION = Wording(
    "The vote on {motion}",
    new="{value}",
    gone="{motion} has not been voted on.",
    changed="{now} Before: {was}",
)
_LANE = Wording("Card {card}", changed="{card} goes from {was} to {now}.")
_FACE_UP = Wording(
    "Card {card}, turned", new="{card} is turned face up.", gone="{card} is face down again."
)
_HOLDS = Wording("{player} holds", "{value:vote/votes}")
_ABSENT = Wording(
    "Day {day}, {player} is away",
    new="{player} is away on day {day}.",
    gone="{player} is no longer away on day {day}.",
)
_LOBBY = Wording(
    "Day {day}, {player} has lobbied",
    new="{player} has lobbied on day {day}, and may look at cards.",
    gone="{player} has not lobbied on day {day}.",
)
_LOOK = Wording(
    "Day {day}, {player} has looked at {card}",
    new="{player} looks at {card}.",
    gone="{player} has not looked at {card} on day {day}.",
)
_NOTE = Wording(
    "Day {day}, note: {text}",
    new="The umpire’s book gains a note.",
    gone="The umpire’s book loses a note.",
)
_SET_DOWN = Wording("{motion} is set down for", "day {value}")
_SLIP = Wording("{motion}, {player}’s slip", "James {value.james}, William {value.william}")


def figures(setup: BoardSetup, deal: Deal, play: BoardPlay) -> Iterator[Figure]:
    yield Figure(_DAY, play.day)
    if play.king:
        yield Figure(_KING, play.king.title())
    for side, hand in play.hands.items():
        yield Figure(_HAND, hand, {"side": side.title()})
    for division in play.divisions:
        yield Figure(_DIVISION, str(outcome(division)), {"motion": division.motion.code})
    for card, lane in play.board.items():
        yield Figure(_LANE, lane.name, {"card": card})
    for card in play.face_up:
        yield Figure(_FACE_UP, "face up", {"card": card})
    for player in play.players:
        about = {"player": player.name}
        yield Figure("{player}’s faction", (player.faction or "wavering").title(), about)
        yield Figure(_HOLDS, player.votes, about)
    yield from _deeds(play)
    yield from _motions(setup)
    yield Figure("The deal", deal, is_for_chair=True, cover="secret")


def _deeds(play: BoardPlay) -> Iterator[Figure]:
    lapsed = Counter[tuple[int, str]]()
    for deed in play.deeds:
        about: dict[str, int | str] = {"day": deed.day, "player": deed.player}
        if deed.action in ("absent", "lobby"):
            yield Figure(_ABSENT if deed.action == "absent" else _LOBBY, "yes", about)
        elif deed.action == "look":
            yield Figure(_LOOK, "yes", {**about, "card": deed.subject})
        elif deed.action == "note":
            yield Figure(_NOTE, "yes", {"day": deed.day, "text": deed.text})
        if deed.day < play.day:
            lapsed.update({(deed.day, side): sum(hand) for side, hand in deed.changes.items()})
    for (day, side), moves in lapsed.items():
        yield Figure("Day {day}, {side}’s unspent moves", moves, {"day": day, "side": side.title()})


def _motions(setup: BoardSetup) -> Iterator[Figure]:
    for name, motion in setup.motions.items():
        about = {"motion": motion.code}
        text = f"{motion.text} (the King’s vote)" if motion.is_king else motion.text
        yield Figure("Motion {motion}", text, about)
        if motion.day:
            yield Figure(_SET_DOWN, motion.day, about)
        for side, stance in motion.stances.items():
            yield Figure("{motion}, {side}’s leader", stance, {**about, "side": side.title()})
        for slip in setup.slips.get(name, {}).values():
            cast = Totals(slip.james, slip.william)
            yield Figure(_SLIP, cast, {**about, "player": slip.player})
