"""What some entries would change, in words. Nothing here rests on a secret table."""

from collections import Counter
from collections.abc import Iterator

from printkit.games.ludium.game import Ludium
from printkit.games.ludium.rules.play import Play
from printkit.language import Phrase, phrase


def view(after: Ludium, before: Ludium) -> list[Phrase]:
    old, new = before.read().play, after.read().play
    return [*_rounds(old, new), *_statements(old, new), *_accounts(old, new), *_others(old, new)]


def _say(kind: str, /, **values: object) -> Phrase:
    return phrase(f"desk/ludium-effects.{kind}", **values)


def _rounds(old: Play, new: Play) -> Iterator[Phrase]:
    was, now = ({past.number for past in play.rounds if past.final} for play in (old, new))
    yield from (_say("final", round=number) for number in sorted(now - was))
    yield from (_say("reopened", round=number) for number in sorted(was - now))
    for one, other in zip(old.rounds, new.rounds, strict=False):
        counts = [sum(len(tally.valid) for tally in past.tallies) for past in (one, other)]
        if counts[0] != counts[1]:
            yield _say("ballots", round=one.number, was=counts[0], now=counts[1])


def _statements(old: Play, new: Play) -> Iterator[Phrase]:
    was, now = (Counter((h.statement, str(h.what)) for h in p.history) for p in (old, new))
    yield from (_say("happens", code=code, what=what.rstrip(".")) for code, what in now - was)
    yield from (_say("unhappens", code=code, what=what.rstrip(".")) for code, what in was - now)


def _accounts(old: Play, new: Play) -> Iterator[Phrase]:
    was, now = _totals(old), _totals(new)
    for holder, unit in now | was:
        total = now.get((holder, unit), 0)
        if change := total - was.get((holder, unit), 0):
            kind = f"{unit}-{'up' if change > 0 else 'down'}"
            yield _say(kind, holder=holder, amount=abs(change), total=total)


def _totals(play: Play) -> dict[tuple[str, str], int]:
    """Without the open round's tally, which moves with every ballot."""
    totals: dict[tuple[str, str], int] = {}
    for posting in play.postings:
        if not play.is_provisional(posting):
            account = posting.holder, posting.unit
            totals[account] = totals.get(account, 0) + posting.amount
    return totals


def _others(old: Play, new: Play) -> Iterator[Phrase]:
    if len(new.news) != len(old.news):
        yield _say("news" if len(new.news) > len(old.news) else "no-news")
    if new.waiting_lines > old.waiting_lines:
        yield _say("waits")
    if parts := sorted(new.revealed - old.revealed):
        yield _say("revealed", parts=parts)
    if parts := sorted(old.revealed - new.revealed):
        yield _say("hidden", parts=parts)
    for scope, election in new.elections.items():
        earlier = old.elections[scope].winner if scope in old.elections else None
        if str(election.winner) != str(earlier):
            yield _say("elected" if election.winner else "open", who=election.winner, scope=scope)
