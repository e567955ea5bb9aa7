"""The two streams of news: the broadsheet, and the TV stations' screen."""

from typing import Any

from printkit.games.ludium.papers.ending import prizes_context
from printkit.games.ludium.results.publish import Bulletin
from printkit.papers.layouts.document import Document
from printkit.papers.layouts.non_pdf import WebPage
from printkit.papers.paper import Paper, Printout, single
from printkit.pdf.geometry import MM


def _context(bulletin: Bulletin) -> dict[str, Any]:
    play = bulletin.play
    return {
        "news": play.news[::-1],
        "latest": bulletin.latest,
        "standings": bulletin.standings,
        "elections": [e for e in play.elections.values() if e.winner or e.ballots],
        "speaker": play.speaker,
        "platform": play.platform,
        "rules": play.setup.rules,
        "has_reporters": bool(play.setup.with_role("reporter")),
        "schedule": play.setup.timetable.outline,
        "timetable": play.setup.timetable,
        "stamp": bulletin.stamps["news"],
    }


def _broadsheet(bulletin: Bulletin) -> list[Printout]:
    has_news = bulletin.latest or bulletin.play.news
    return single(_context(bulletin), stamp=bulletin.stamps["news"]) if has_news else []


def _screen(bulletin: Bulletin) -> list[Printout]:
    return single({**prizes_context(bulletin), **_context(bulletin)})


PAPERS = (
    Paper(
        "broadsheet",
        "Broadsheet",
        "score",
        "public",
        Document(10, 14 * MM, title_scale=4.4),
        _broadsheet,
    ),
    Paper("screen", "Screen", "score", "public", WebPage(), _screen, "screen.html"),
)
