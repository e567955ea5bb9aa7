"""All that is public, a line each."""

from collections.abc import Iterator

from printkit.games.orange_or_lemon.results.publish import PublicView
from printkit.games.orange_or_lemon.results.summary import outcome
from printkit.games.orange_or_lemon.rules.board import LABELS
from printkit.games.orange_or_lemon.rules.play import BoardPlay
from printkit.games.orange_or_lemon.wording import say
from printkit.lifecycle.announcements import Announcement


def announcements(view: PublicView, play: BoardPlay) -> Iterator[Announcement]:
    today = say("announced.today")
    if play.king:
        yield Announcement(today, "king", say("over", king=play.king.title()))
    yield Announcement(today, "day", say("day", day=play.day))
    for vote in reversed(view.votes):
        division = vote.division
        detail = division.motion.text, [(s.player, s.james, s.william) for s in division.slips]
        yield Announcement(say("announced.divisions"), vote.name, outcome(division), detail)
    for label in LABELS:
        face = play.face_up.get(label)
        kind = "announced.face-up" if face else "announced.face-down"
        text = say(kind, card=label, face=face, lane=play.board[label])
        yield Announcement(say("announced.board"), label, text)
    if not play.king:
        for motion in view.agenda.motions:
            text = say("announced.motion", motion=motion)
            yield Announcement(say("announced.agenda"), motion.code, text)
