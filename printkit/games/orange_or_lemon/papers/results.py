"""The papers that `score` prints."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from printkit.games.orange_or_lemon.papers import art, diagram
from printkit.games.orange_or_lemon.papers.kit import order_paper
from printkit.games.orange_or_lemon.results.publish import PublicView, PublishedVote, UmpiresView
from printkit.games.orange_or_lemon.rules import advice, moves, votes
from printkit.games.orange_or_lemon.rules.advice import TriedMove
from printkit.games.orange_or_lemon.rules.board import (
    LABELS,
    LANES,
    ROWS,
    SIDES,
    Lane,
    Side,
    pair_in,
    row_of,
)
from printkit.games.orange_or_lemon.rules.deal import PlayingCard
from printkit.games.orange_or_lemon.rules.play import BoardPlay
from printkit.games.orange_or_lemon.wording import say
from printkit.papers.layouts.document import Document
from printkit.papers.layouts.non_pdf import WebPage
from printkit.papers.paper import Item, Paper, Printout, single
from printkit.papers.press import Press
from printkit.pdf.blocks import Block, Drawing, Setter, Slice
from printkit.pdf.flow import paginate
from printkit.pdf.geometry import MM, Box, Size
from printkit.pdf.look import Look
from printkit.pdf.pen import Pen

_PAGE_FURNITURE = 52 * MM
_BETWEEN_DIVISIONS = 8 * MM


class CardLine(NamedTuple):
    """A line of the umpire's table of legal moves."""

    place: str
    face: PlayingCard
    lane: Lane
    options: dict[Side, list[TriedMove]]
    movers: list[str]


def _state(play: BoardPlay) -> dict[str, object]:
    from_cards = votes.total(votes.lane_votes(play.board))
    return {"day": play.day, "king": play.king, "from_cards": from_cards}


def _board(view: PublicView) -> Iterator[Printout]:
    if play := view.play:
        board = partial(diagram.board_figure, play.board, play.face_up, play.face_up)
        context = {**_state(play), "board": board, "face_up": len(play.face_up)}
        yield from single(context, stamp=view.stamp)


def _screen(view: PublicView) -> Iterator[Printout]:
    if not (play := view.play):
        return

    def cards(lane: Lane, row: int) -> list[tuple[str, PlayingCard | None]]:
        return [(at, play.face_up.get(at)) for at in pair_in(row) if play.board[at] == lane]

    context = {
        **_state(play),
        "lanes": [(lane, [cards(lane, row) for row in ROWS]) for lane in LANES],
        "divisions": play.divisions[::-1],
        "agenda": () if play.king else view.agenda.motions,
        "stamp": view.stamp,
    }
    yield from single(context)


def _divisions(view: PublicView) -> Iterator[Printout]:
    normal = [vote for vote in view.votes if not vote.division.motion.is_king]
    for day, stamp in view.division_stamps.items():
        context = {"votes": [vote for vote in normal if vote.division.day == day]}
        title = str(say("divisions"))
        yield from single(context, name=f"divisions/day-{day}", title=title, stamp=stamp)
    if not view.division_stamps:
        for vote in normal:
            yield from single(_values(vote), name=f"divisions/{vote.file}", stamp=vote.stamp)


def _kings_votes(view: PublicView) -> Iterator[Printout]:
    for vote in view.votes:
        if vote.division.motion.is_king:
            yield from single(_values(vote), name=f"kings-vote-{vote.file}", stamp=vote.stamp)


def _values(vote: PublishedVote) -> dict[str, object]:
    division = vote.division
    return {"vote": division, "motion": division.motion, "pip": art.pip, "stamp": vote.stamp}


class _Unbroken(NamedTuple):
    """Blocks that share a page, unless they are taller than one."""

    blocks: list[Block]
    tallest: float

    def slices(self, setter: Setter, width: float) -> list[Slice]:
        pages = paginate(self.blocks, Size(width, self.tallest), setter, setter)
        return [Slice(page.height, page.draw, above=_BETWEEN_DIVISIONS) for page in pages]


def _division_blocks(press: Press, item: Item) -> list[Block]:
    if "votes" not in item.context:
        return press.blocks("divisions.md", item.context)
    tallest = press.settings.paper.height - _PAGE_FURNITURE
    each = (_values(vote) | {"is_first": not at} for at, vote in enumerate(item.context["votes"]))
    return [_Unbroken(press.blocks("division.md", values), tallest) for values in each]


def _agenda(view: PublicView) -> list[Printout]:
    return [] if view.play and view.play.king else order_paper(view)


def _proclamation(view: PublicView) -> Iterator[Printout]:
    decisive = [v for v in view.votes if v.division.motion.is_king and v.division.winner]
    for vote in decisive[-1:]:
        yield from single({"vote": vote.division, "king": vote.division.winner}, stamp=vote.stamp)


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

    return [Drawing(lambda width: press.settings.paper.height - _PAGE_FURNITURE, draw)]


def _umpires_sheet(view: UmpiresView) -> Iterator[Printout]:
    if not (play := view.play):
        return
    cards = []
    for label in LABELS:
        options = {side: advice.verdicts(play, label, side) for side in SIDES}
        movers = play.movers(row_of(label))
        cards.append(CardLine(label, view.deal[label], play.board[label], options, movers))
    context = {
        "play": play,
        "pledged": advice.votes_present(play),
        "board": partial(diagram.board_figure, play.board, view.deal, play.face_up),
        "cards": cards,
        "pip": art.pip,
        "reveals": advice.suggested_reveals(play),
        "empty_rows": {side: moves.rows_without(play.board, side) for side in SIDES},
        "from_cards": votes.total(votes.card_votes(play.board, view.deal)),
    }
    yield from single(context, stamp=view.stamp)


_DENSE = Document(size=10, margin=16 * MM, title_scale=2.2)
_DIVISIONS = Document(content=_division_blocks)
_KINGS = Document(11, 16 * MM, title_scale=2.4)
_LARGE = Document(12)
_FRAMED = Document(content=_framed_proclamation)

PAPERS = (
    Paper("board", "The board", "score", "public", Document(), _board),
    Paper("divisions", "Division", "score", "public", _DIVISIONS, _divisions),
    Paper("next-order-paper", "Order paper", "score", "public", _LARGE, _agenda, "order-paper.md"),
    Paper("kings-vote", "The King’s vote", "score", "public", _KINGS, _kings_votes),
    Paper("proclamation", "Proclamation", "score", "public", _FRAMED, _proclamation),
    Paper("screen", "Screen", "score", "public", WebPage(), _screen, "screen.html"),
    Paper("umpires-sheet", "Umpire’s sheet", "score", "control", _DENSE, _umpires_sheet),
)
