"""What Ludium prints, in the order of the print list."""

from collections.abc import Sequence

from printkit.games.ludium.papers import (
    ballots,
    ending,
    kit_chair,
    kit_host,
    kit_people,
    kit_room,
    news,
    report,
    tallies,
)
from printkit.games.ludium.papers.ballots import first_lists
from printkit.games.ludium.papers.kit_view import ChairsKit, Kit, kit_outcome
from printkit.games.ludium.results.publish import FullBulletin, PublicBulletin
from printkit.games.ludium.rounds import BallotRun
from printkit.papers.paper import GamePaper, Paper


class LudiumPapers:
    """All that the game needs from the side of the PDF libraries."""

    kit: Sequence[GamePaper[Kit, ChairsKit]] = (
        *kit_host.PAPERS,
        *kit_people.PAPERS,
        *kit_room.PAPERS,
        *kit_chair.PAPERS,
    )
    ballots: Sequence[GamePaper[BallotRun, BallotRun]] = ballots.PAPERS
    score: Sequence[GamePaper[PublicBulletin, FullBulletin]] = (
        *tallies.PAPERS,
        *news.PAPERS,
        *ending.PAPERS,
        *report.PAPERS,
    )
    kit_outcome, first_lists = staticmethod(kit_outcome), staticmethod(first_lists)


PAPERS: Sequence[Paper] = (*LudiumPapers.kit, *LudiumPapers.ballots, *LudiumPapers.score)
