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
        listings = [
            Listing("Moves in hand", ["Side", "Moves"], hands),
            Listing("Cards", ["Card", "Lane"], lines),
        ]
        return Results(tabs, tab, listings)
    listings = [
        Listing(
            f"Day {day}",
            ["Motion", *(side.title() for side in SIDES)],
            [
                ResultLine(d.motion.code, d.motion.text, d.tally or "––", detail=outcome(d))
                for d in play.divisions
                if d.day == day
            ],
        )
        for day in dict.fromkeys(division.day for division in reversed(play.divisions))
    ]
    return Results(tabs, "", listings)
