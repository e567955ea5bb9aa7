"""The results as a few lines for the terminal."""

from collections.abc import Iterator

from printkit.games.orange_or_lemon.rules.board import SIDES
from printkit.games.orange_or_lemon.rules.play import BoardPlay
from printkit.games.orange_or_lemon.rules.votes import Division
from printkit.games.orange_or_lemon.wording import say
from printkit.language import Phrase


def summary(play: BoardPlay) -> Iterator[Phrase]:
    yield say("today", day=play.day, face_up=len(play.face_up))
    yield from (outcome(division) for division in play.divisions if division.day == play.day)
    if play.king:
        yield say("over", king=play.king.title())
    else:
        yield from (say("hand", side=side.title(), hand=play.hands[side]) for side in SIDES)


def outcome(division: Division) -> Phrase:
    if division.motion.is_king:
        kind = "crowned" if division.winner else "king-tied"
    else:
        kind = "won" if division.winner else "tied" if division.tally else "agreed"
    fate = say("outcome.carried" if division.carried else "outcome.falls")
    return say(f"outcome.{kind}", vote=division, fate=fate, winner=(division.winner or "").title())
