"""The papers of the end: platforms, roll calls, prizes, the Chair's script, and accounts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from printkit.games.ludium.results.publish import Bulletin, FullBulletin, PublicBulletin
from printkit.games.ludium.rules.play import Play
from printkit.games.ludium.rules.setup import NATIONAL, District
from printkit.games.ludium.wording import say
from printkit.papers.layouts.certificate import Certificate
from printkit.papers.layouts.document import Document
from printkit.papers.paper import Item, Paper, Printout, single
from printkit.pdf.geometry import MM
from printkit.problems import Place
from printkit.voting.postings import Posting

_PRIZE_ICONS = {"star": "star", "chalice": "trophy", "platform": "scroll"}


@dataclass
class Earner:
    """What one statement earned a district in one way, round by round."""

    reason: object
    place: Place
    by_round: dict[int, int] = field(default_factory=dict)


def prizes_context(bulletin: Bulletin) -> dict[str, Any]:
    play = bulletin.play
    return {"ending": bulletin.ending, "speaker": play.speaker, "rules": play.setup.rules}


def _votes(play: Play, round_number: int) -> dict[str, int]:
    tallies = play.rounds[round_number - 1].tallies
    return {result.statement.code: result.votes for t in tallies for result in t.results}


def _platforms(bulletin: Bulletin) -> Iterator[Printout]:
    play, stamps = bulletin.play, bulletin.stamps
    rules = play.setup.rules
    context: dict[str, Any]
    if play.regional_platforms:
        votes = _votes(play, rules.regional_rounds)
        ordered = {
            region: sorted(statements, key=lambda statement: -votes[statement.code])
            for region, statements in play.regional_platforms.items()
        }
        context = {"regions": ordered, "platform": None, "votes": votes, "rules": rules}
        yield from single(
            context,
            name="platforms-regional",
            title=str(say("titles.regional-platforms")),
            stamp=stamps["regional"],
        )
    if play.platform:
        votes = _votes(play, rules.rounds)
        context = {"regions": {}, "platform": play.platform, "votes": votes, "rules": rules}
        yield from single(
            context,
            name="platform-national",
            title=str(say("titles.national-platform")),
            stamp=stamps["platform"],
        )


def _roll_calls(bulletin: Bulletin) -> list[Printout]:
    held = [e for e in bulletin.play.elections.values() if e.winner or e.ballots]
    held.sort(key=lambda election: election.scope != NATIONAL)
    context = {"elections": held, "advisors": bulletin.play.advisors}
    return single(context, stamp=bulletin.stamps["roll-calls"]) if held else []


def _is_ending(play: Play) -> bool:
    """Judge by public facts alone, or the list of files written would tell secrets."""
    return bool(play.speaker) or len(play.rounds) == play.setup.rules.rounds


def _revealed_prizes(bulletin: PublicBulletin) -> list[Printout]:
    context = {**prizes_context(bulletin), "for_chair": False, "revealed": bulletin.play.revealed}
    return single(context, stamp=bulletin.stamps["prizes"]) if bulletin.play.revealed else []


def _all_prizes(bulletin: FullBulletin) -> list[Printout]:
    context = {**prizes_context(bulletin), "for_chair": True, "revealed": bulletin.play.revealed}
    return single(context, stamp=bulletin.stamps["prizes"]) if _is_ending(bulletin.play) else []


def _script(bulletin: FullBulletin) -> list[Printout]:
    play = bulletin.play
    context = {
        **prizes_context(bulletin),
        "open_round": play.open_round,
        "platform": play.platform,
        "standings": bulletin.standings,
        "revealed": play.revealed,
    }
    return single(context, stamp=bulletin.stamps["prizes"]) if _is_ending(play) else []


def _certificates(bulletin: FullBulletin) -> list[Printout]:
    play, ending = bulletin.play, bulletin.ending

    def award(kind: str, holder: str, **more: object) -> Item:
        district = play.setup.district(holder)
        members = district.members if district else ending.secrets.agents if ending.secrets else ()
        context = {"kind": kind, "holder": holder, "members": members, **prizes_context(bulletin)}
        more["prize_icon"] = _PRIZE_ICONS[kind]
        return Item({**context, **more}, str(holder), place=district.place if district else Place())

    prizes = (("star", ending.star), ("chalice", ending.chalice))
    items = [award(kind, holder) for kind, holder in prizes if holder]
    statements = play.platform.statements if play.platform and play.platform.settled else ()
    for district in dict.fromkeys(
        s.district for s in statements if play.setup.district(s.district)
    ):
        items.append(
            award(
                "platform", district, statements=[s for s in statements if s.district == district]
            )
        )
    return [Printout(items)]


def _accounts(bulletin: Bulletin) -> list[Printout]:
    play, latest = bulletin.play, bulletin.latest
    if latest is None:
        return []
    own: dict[str, list[Posting]] = {}
    for posting in play.postings:
        if not play.is_provisional(posting):
            own.setdefault(posting.holder, []).append(posting)
    ranks = {row.district: row.rank for row in bulletin.standings}
    common = {"rounds": range(1, latest.number + 1), "rules": play.setup.rules}
    items = [
        Item(
            {**common, "rank": ranks[d.name], **_account(d, own[d.name])},
            d.name,
            (d.name,),
            d.place,
        )
        for d in play.setup.districts
    ]
    return [Printout(items, stamp=bulletin.stamps["accounts"])]


def _account(district: District, postings: Sequence[Posting]) -> dict[str, Any]:
    earners: dict[tuple[str, Place], Earner] = {}
    for posting in postings:
        if posting.option:
            # The votes differ from round to round, and are on the results sheets.
            kind, values = posting.cause
            reason = values["role"] if kind == "ludium.share" else posting.cause
            earner = earners.setdefault((str(reason), posting.place), Earner(reason, posting.place))
            earner.by_round[posting.round] = posting.amount
    ip = [posting for posting in postings if posting.unit == "ip"]
    return {
        "district": district,
        "earners": list(earners.values()),
        "awards": [posting for posting in ip if not posting.option],
        "ip": sum(posting.amount for posting in ip),
        "crowns": [posting for posting in postings if posting.unit == "crowns"],
    }


PAPERS = (
    Paper("platforms", "Platforms", "score", "public", Document(), _platforms),
    Paper("roll-calls", "The race for Speaker", "score", "public", Document(), _roll_calls),
    Paper("prizes", "Prizes", "score", "public", Document(), _revealed_prizes),
    Paper(
        "final-results", "Final results", "score", "control", Document(), _all_prizes, "prizes.md"
    ),
    Paper("script", "The Chair's script", "score", "control", Document(size=12), _script),
    Paper("certificates", "Certificates", "score", "control", Certificate(), _certificates),
    Paper(
        "accounts",
        "District account",
        "score",
        "private",
        Document(10, 16 * MM, packs=True),
        _accounts,
    ),
)
