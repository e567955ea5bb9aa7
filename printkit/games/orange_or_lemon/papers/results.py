"""The papers that `score` prints."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from printkit.games.orange_or_lemon.papers import art, diagram
from printkit.games.orange_or_lemon.papers.kit import order_paper
from printkit.games.orange_or_lemon.results.publish import PublicView, UmpiresView
from printkit.games.orange_or_lemon.rules import advice, moves, votes
from printkit.games.orange_or_lemon.rules.advice import Verdict
from printkit.games.orange_or_lemon.rules.board import LABELS, SIDES, Lane, Side, row_of
from printkit.games.orange_or_lemon.rules.deal import PlayingCard
from printkit.papers.layouts.document import Document
from printkit.papers.paper import Item, Paper, Printout, single
from printkit.papers.press import Press
from printkit.pdf.blocks import Block, Figure
from printkit.pdf.geometry import MM, Box
from printkit.pdf.look import Look
from printkit.pdf.pen import Pen

_PAGE_FURNITURE = 52 * MM


class CardLine(NamedTuple):
    """A line of the umpire's table of legal moves."""

    place: str
    face: PlayingCard
    lane: Lane
    options: dict[Side, list[Verdict]]
    movers: list[str]


def _board(view: PublicView) -> Iterator[Printout]:
    if play := view.play:
        board = partial(diagram.board_figure, play.board, play.face_up, play.face_up)
        context = {
            "day": play.day,
            "king": play.king,
            "board": board,
            "face_up": len(play.face_up),
            "from_cards": votes.total(votes.lane_votes(play.board)),
        }
        yield from single(context, stamp=view.stamp)


def _divisions(of_king: bool, view: PublicView) -> Iterator[Printout]:
    for division, file, stamp, _ in view.votes:
        if division.motion.is_king == of_king:
            context = {"vote": division, "motion": division.motion, "pip": art.pip}
            name = f"{'kings-vote-' if of_king else 'divisions/'}{file}"
            yield from single(context, name=name, stamp=stamp)


def _next_order_paper(view: PublicView) -> list[Printout]:
    return [] if view.play and view.play.king else order_paper(view)


def _proclamation(view: PublicView) -> Iterator[Printout]:
    decisive = [v for v in view.votes if v.division.motion.is_king and v.division.winner]
    for division, _, stamp, _ in decisive[-1:]:
        yield from single({"vote": division, "king": division.winner}, stamp=stamp)


def _framed_proclamation(press: Press, item: Item) -> list[Block]:
    accent = press.theme.accent

    def draw(pen: Pen, box: Box) -> None:
        pen.rect(box, stroke=accent, weight=2)
        pen.rect(box.inset(2 * MM), stroke=accent, weight=0.5)
        x, step = box.centre[0], box.height / 20
        pen.icon("crown", (x, box.y + 2.9 * step), 2 * step, accent)
        art.draw_fruit(pen, item.context["king"], (x, box.bottom - 2 * step), step, accent)
        words = Box(box.x, box.y + 4.5 * step, box.width, 12.5 * step).inset(box.width / 9, 0)
        look = Look(accent, 15, align="centre", spacing=1.2, title_scale=3.6)
        art.draw_template(pen, press, "proclamation.md", item.context, look, words)

    return [Figure(lambda width: press.settings.paper.height - _PAGE_FURNITURE, draw)]


def _umpires_sheet(view: UmpiresView) -> Iterator[Printout]:
    if not (play := view.play):
        return
    cards = [
        CardLine(
            label,
            view.deal[label],
            play.board[label],
            {side: advice.verdicts(play, label, side) for side in SIDES},
            play.movers(row_of(label)),
        )
        for label in LABELS
    ]
    context = {
        "play": play,
        "pledged": advice.votes_present(view.setup, play),
        "board": partial(diagram.board_figure, play.board, view.deal, play.face_up),
        "cards": cards,
        "pip": art.pip,
        "reveals": advice.suggested_reveals(play),
        "empty_rows": {side: moves.rows_without(play.board, side) for side in SIDES},
        "from_cards": votes.total(votes.card_votes(play.board, view.deal)),
    }
    yield from single(context, stamp=view.stamp)


_DENSE = Document(size=10, margin=16 * MM, title_scale=2.2)
_KINGS = Document(11, 16 * MM, title_scale=2.4)
_FRAMED = Document(content=_framed_proclamation)

PAPERS = (
    Paper("board", "The board", "score", "public", Document(), _board),
    Paper("divisions", "Division", "score", "public", Document(), partial(_divisions, False)),
    Paper(
        "next-order-paper",
        "Order paper",
        "score",
        "public",
        Document(12),
        _next_order_paper,
        "order-paper.md",
    ),
    Paper("kings-vote", "The King’s vote", "score", "public", _KINGS, partial(_divisions, True)),
    Paper("proclamation", "Proclamation", "score", "public", _FRAMED, _proclamation),
    Paper("umpires-sheet", "Umpire’s sheet", "score", "control", _DENSE, _umpires_sheet),
)
