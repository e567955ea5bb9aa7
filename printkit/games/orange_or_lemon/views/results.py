"""The divisions, and where each card lies. It shows no card that is face down."""

from printkit.explanation import Listing, ResultLine, Results
from printkit.games.orange_or_lemon.results.summary import outcome
from printkit.games.orange_or_lemon.rules.board import LABELS, SIDES
from printkit.games.orange_or_lemon.rules.play import BoardPlay


def result_tables(play: BoardPlay, tab: str) -> Results:
    tabs = {"": "Divisions", "cards": "Cards"}
    if tab == "cards":
        lines = [
            ResultLine(label, label, [play.board[label].title], detail=face.name if face else "")
            for label in LABELS
            for face in [play.face_up.get(label)]
        ]
        hands = [ResultLine(side, side.title(), [play.hands[side]]) for side in SIDES]
        in_hand = Listing("Moves in hand", ["Side", "Moves"], hands)
        return Results(tabs, tab, [in_hand, Listing("Cards", ["Card", "Lane"], lines)])
    days: dict[int, list[ResultLine]] = {}
    for d in play.divisions:
        line = ResultLine(d.motion.code, d.motion.text, d.tally or "––", detail=outcome(d))
        days.setdefault(d.day, []).append(line)
    columns = ["Motion", *(side.title() for side in SIDES)]
    return Results(tabs, "", [Listing(f"Day {day}", columns, days[day]) for day in reversed(days)])
