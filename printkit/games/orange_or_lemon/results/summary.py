"""The results as JSON, and as a few lines for the terminal."""

from collections.abc import Iterator
from typing import Any

from printkit.games.orange_or_lemon.rules.board import PLACES, SIDES
from printkit.games.orange_or_lemon.rules.play import Play
from printkit.games.orange_or_lemon.rules.votes import Division
from printkit.language import counted


def results_json(play: Play) -> dict[str, Any]:
    return {
        "game": "orange-or-lemon",
        "day": play.day,
        "board": {place: play.board[place].name for place in PLACES},
        "face_up": sorted(play.face_up),
        "faces": {place: play.face_up[place].code for place in sorted(play.face_up)},
        "votes": [_vote(division) for division in play.divisions],
        "moves_in_hand": {side: play.hands[side]._asdict() for side in SIDES},
        "king": play.king,
    }


def _vote(division: Division) -> dict[str, Any]:
    james, william = division.tally or (None, None)
    return {
        "motion": division.motion.code,
        "james": james,
        "william": william,
        "winner": division.winner,
        "carried": division.carried,
        "moves": division.moves,
    }


def summary(play: Play) -> Iterator[str]:
    yield f"Day {play.day}, with {counted(len(play.face_up), 'card')} face up."
    yield from (outcome(division) for division in play.divisions if division.day == play.day)
    if play.king:
        yield f"The game is over, and {play.king.title()} is king."
    else:
        yield from (f"{side.title()} has {play.hands[side]}." for side in SIDES)


def outcome(division: Division) -> str:
    code, tally, winner = division.motion.code, division.tally, (division.winner or "").title()
    fate = "is carried" if division.carried else "falls"
    if tally is None:
        return f"{code} {fate} without a count, as both leaders agree."
    count = f"James {tally.james}, William {tally.william}"
    if division.motion.is_king:
        result = f"{winner} wins" if winner else "It is a tie, so play goes on, face up"
        return f"{code}, the King's vote: {count}. {result}."
    if not winner:
        return f"{code} falls on a tie: {count}."
    return f"{code} {fate}: {count}. {winner} earns {counted(division.moves, 'move')}."
