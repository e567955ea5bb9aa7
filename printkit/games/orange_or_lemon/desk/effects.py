"""What some entries would change, in words. It never names a card's face."""

from collections.abc import Iterator

from printkit.games.orange_or_lemon.game import OrangeOrLemon
from printkit.games.orange_or_lemon.results.summary import outcome
from printkit.games.orange_or_lemon.rules.board import SIDES
from printkit.games.orange_or_lemon.rules.play import Play
from printkit.language import Phrase, phrase


def view(after: OrangeOrLemon, before: OrangeOrLemon) -> list[Phrase]:
    return list(_changes(before.read()[2], after.read()[2]))


def _say(kind: str, /, **values: object) -> Phrase:
    return phrase(f"desk/orange-or-lemon-effects.{kind}", **values)


def _changes(old: Play, new: Play) -> Iterator[Phrase]:
    if new.day != old.day:
        yield _say("day", day=new.day)
    was, now = ({d.motion.code: outcome(d) for d in play.divisions} for play in (old, new))
    yield from (words for code, words in now.items() if str(words) != str(was.get(code)))
    yield from (_say("unvoted", motion=code) for code in was if code not in now)
    for card, lane in new.board.items():
        if lane != old.board[card]:
            yield _say("moves", card=card, start=old.board[card].name, end=lane.name)
    if cards := [card for card in new.face_up if card not in old.face_up]:
        yield _say("face-up", cards=cards)
    if cards := [card for card in old.face_up if card not in new.face_up]:
        yield _say("face-down", cards=cards)
    for side in SIDES:
        if new.hands[side] != old.hands[side]:
            yield _say("hand", side=side.title(), hand=new.hands[side])
    if new.king != old.king:
        yield _say("king", king=new.king.title()) if new.king else _say("no-king")
