"""The papers that are printed before play, and the voting slips."""

from collections.abc import Iterator
from functools import partial
from itertools import zip_longest

from printkit.games.orange_or_lemon.papers import art, diagram, painters
from printkit.games.orange_or_lemon.papers.grid import grid_size, paint_grid
from printkit.games.orange_or_lemon.results.publish import PublicView, UmpiresView
from printkit.games.orange_or_lemon.rules.board import LABELS, LANES, ROWS
from printkit.games.orange_or_lemon.rules.deal import SUITS
from printkit.papers.layouts.document import Document
from printkit.papers.layouts.pieces import Pieces
from printkit.papers.layouts.poster import Poster
from printkit.papers.paper import Item, Paper, Printout, single
from printkit.pdf.geometry import MM, millimetres

_DAYS = 4
_MOBS, _GUARDS_EACH, _SPARE_GUARDS = 12, 3, 4


def _once(view: object) -> list[Printout]:
    return single({})


def _one_each(view: PublicView) -> list[Printout]:
    return single({}, copies=len(view.members) + 1)


def _cards(view: UmpiresView) -> list[Printout]:
    # Named by label alone: a file name or a "did you mean" must not give a face away.
    return [Printout([Item({"card": view.deal[p], "place": p}, p, (p,)) for p in LABELS])]


def _key(view: UmpiresView) -> list[Printout]:
    by_rank = sorted(view.deal.items(), key=lambda dealt: dealt[1].spots)
    suits = {suit: [dealt for dealt in by_rank if dealt[1].suit == suit] for suit in SUITS}
    board = partial(diagram.board_figure, view.setup.board, view.deal, ())
    pulls = list(zip_longest(*suits.values()))
    return single({"board": board, "suits": SUITS, "pulls": pulls, "pip": art.pip})


def _record_grid(view: PublicView) -> list[Printout]:
    context = {"grid": diagram.empty_figure, "players": view.members, "rows": ROWS}
    return single(context, copies=_DAYS)


def _briefings(view: UmpiresView) -> list[Printout]:
    items = [Item({"player": p}, p.name, (p.name,), p.place("Briefing")) for p in view.players]
    return [Printout(items)]


def _name_cards(view: PublicView) -> list[Printout]:
    items = [
        Item({"player": m}, m.name, (m.name,), m.place("Role" if m.role else "Player"))
        for m in view.members
    ]
    return [Printout(items)]


def _motion_slips(view: PublicView) -> list[Printout]:
    return [Printout([Item(copies=6)], copies=_DAYS)]


def order_paper(view: PublicView) -> list[Printout]:
    agenda = view.agenda
    return single({"day": agenda.day, "motions": agenda.motions}, stamp=agenda.stamp)


def _vote_sheets(view: UmpiresView) -> Iterator[Printout]:
    context = {"players": view.players, "lanes": LANES, "rows": ROWS}
    yield Printout([Item(context | {"is_king": False})], copies=2 * _DAYS)
    yield Printout([Item(context | {"is_king": True})], "vote-sheet-king", "King’s vote sheet")


def _counters(view: UmpiresView) -> list[Printout]:
    guards = [
        Item({"kind": "guard", "name": p.name}, p.name, (p.name,), p.place("Player"), _GUARDS_EACH)
        for p in view.players
        if p.troops
    ]
    mobs = Item({"kind": "mob"}, copies=_MOBS)
    spares = Item({"kind": "guard", "name": ""}, copies=_SPARE_GUARDS)
    markers = [Item({"kind": "marker", "name": label}, label, (label,)) for label in LABELS]
    return [Printout([mobs, *guards, spares, *markers])]


def _voting_slips(view: UmpiresView) -> list[Printout]:
    items = [
        Item({"motion": motion, "player": p}, motion.code, (p.name, motion.code), p.place("Player"))
        for motion, p in view.slips
    ]
    return [Printout(items)]


_FORM = Document(size=10, margin=16 * MM, title_scale=2.2, single_sided=True)
_PACKS = Document(12, packs=True, alike=True)
_GRID, _TILES = (Poster(grid_size, paint_grid, tiled=tiled) for tiled in (False, True))
_CARDS = Pieces(painters.card_front, painters.card_back, exports=True)
_TENTS = Pieces(painters.name_card, per_sheet=(1, 2))
_COUNTERS = Pieces(painters.counter, size=millimetres(30, 30))
_SLIPS = Pieces(per_sheet=(2, 4))
_FOLDED, _OPAQUE = "Card, cut in two and folded", "Opaque card"
_IF_NO_SHEET = "Plain paper, if you have no large sheet"

PAPERS = (
    Paper("rules", "Rules and rulings", "kit", "public", Document(), _one_each),
    Paper("turn-sequence", "Turn sequence", "kit", "public", Document(12), _one_each),
    Paper("moves-reference", "Moves reference", "kit", "public", Document(11), _one_each),
    Paper("grid", "Voting grid, whole", "kit", "public", _GRID, _once),
    Paper(
        "grid-tiles", "Voting grid, in tiles", "kit", "public", _TILES, _once, stock=_IF_NO_SHEET
    ),
    Paper("playing-cards", "Playing cards", "kit", "control", _CARDS, _cards, stock=_OPAQUE),
    Paper("umpires-key", "Umpire’s key", "kit", "control", Document(), _key),
    Paper("record-grid", "Record grid", "kit", "public", _FORM, _record_grid),
    Paper("briefings", "Briefings", "kit", "private", _PACKS, _briefings),
    Paper("name-cards", "Name cards", "kit", "public", _TENTS, _name_cards, stock=_FOLDED),
    Paper("order-paper", "Order paper", "kit", "public", Document(12), order_paper),
    Paper("motion-slips", "Motion slips", "kit", "public", Pieces(per_sheet=(2, 3)), _motion_slips),
    Paper("vote-sheets", "Vote sheet", "kit", "control", _FORM, _vote_sheets),
    Paper(
        "counters",
        "Counters and card markers",
        "kit",
        "control",
        _COUNTERS,
        _counters,
        stock="Card",
    ),
    Paper("voting-slips", "Voting slips", "ballots", "private", _SLIPS, _voting_slips),
)
