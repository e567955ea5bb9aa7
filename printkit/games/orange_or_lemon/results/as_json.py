"""What `score --json` prints."""

from typing import Any

from printkit.games.orange_or_lemon.rules.board import LABELS, SIDES
from printkit.games.orange_or_lemon.rules.play import BoardPlay
from printkit.games.orange_or_lemon.rules.votes import Division


def results_json(play: BoardPlay) -> dict[str, Any]:
    return {
        "game": "orange-or-lemon",
        "day": play.day,
        "board": {label: play.board[label].name for label in LABELS},
        "face_up": sorted(play.face_up),
        "faces": {label: play.face_up[label].code for label in sorted(play.face_up)},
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
