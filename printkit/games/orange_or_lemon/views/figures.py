"""Every figure that stands. None shows a card's face."""

from collections import Counter
from collections.abc import Iterator

from printkit.games.figures import Figure
from printkit.games.orange_or_lemon.results.summary import outcome
from printkit.games.orange_or_lemon.rules.deal import Deal
from printkit.games.orange_or_lemon.rules.play import BoardPlay
from printkit.games.orange_or_lemon.rules.setup import BoardSetup
from printkit.games.orange_or_lemon.rules.votes import Totals


def figures(setup: BoardSetup, deal: Deal, play: BoardPlay) -> Iterator[Figure]:
    yield Figure("orange.day", play.day)
    if play.king:
        yield Figure("orange.king", play.king.title())
    for side, hand in play.hands.items():
        yield Figure("orange.hand", hand, {"side": side.title()})
    for division in play.divisions:
        yield Figure("orange.division", str(outcome(division)), {"motion": division.motion.code})
    for card, lane in play.board.items():
        yield Figure("orange.lane", lane.name, {"card": card})
    for card in play.face_up:
        yield Figure("orange.face-up", "face up", {"card": card})
    for player in play.players:
        about = {"player": player.name}
        yield Figure("orange.faction", (player.faction or "wavering").title(), about)
        yield Figure("orange.holds", player.votes, about)
    yield from _deeds(play)
    yield from _motions(setup)
    yield Figure("orange.deal", deal, is_for_chair=True, cover="secret")


def _deeds(play: BoardPlay) -> Iterator[Figure]:
    lapsed = Counter[tuple[int, str]]()
    for deed in play.deeds:
        about: dict[str, int | str] = {"day": deed.day, "player": deed.player}
        if deed.action in ("absent", "lobby"):
            yield Figure(f"orange.{deed.action}", "yes", about)
        elif deed.action == "look":
            yield Figure("orange.look", "yes", {**about, "card": deed.subject})
        elif deed.action == "note":
            yield Figure("orange.note", "yes", {"day": deed.day, "text": deed.text})
        if deed.day < play.day:
            lapsed.update({(deed.day, side): sum(hand) for side, hand in deed.changes.items()})
    for (day, side), moves in lapsed.items():
        yield Figure("orange.lapsed", moves, {"day": day, "side": side.title()})


def _motions(setup: BoardSetup) -> Iterator[Figure]:
    for name, motion in setup.motions.items():
        about = {"motion": motion.code}
        text = f"{motion.text} (the King’s vote)" if motion.is_king else motion.text
        yield Figure("orange.motion", text, about)
        if motion.day:
            yield Figure("orange.set-down", motion.day, about)
        for side, stance in motion.stances.items():
            yield Figure("orange.stance", stance, {**about, "side": side.title()})
        for slip in setup.slips.get(name, {}).values():
            cast = Totals(slip.james, slip.william)
            yield Figure("orange.slip", cast, {**about, "player": slip.player})
