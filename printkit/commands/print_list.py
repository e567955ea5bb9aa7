"""The print list: every file of a kit, the paper that it takes, and what would save some."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from printkit.event.plan import PRINTED
from printkit.games.base import Game
from printkit.papers.layouts.document import Document
from printkit.papers.paper import READERS, Audience, Item, Paper, Printout, Rendered

PRINT_LIST: Paper = Paper("print-list", "Print list", "kit", "control", Document(), lambda _: ())


class Listed(NamedTuple):
    file: str
    title: str
    pages: int
    copies: int
    sides: str
    stock: str
    readers: str
    sheets: int
    """For all its copies."""
    otherwise: Mapping[str, int]

    @classmethod
    def of(
        cls, file: str, paper: Paper, printout: Printout, result: Rendered, audience: Audience
    ) -> "Listed":
        copies = printout.copies
        return cls(
            file,
            printout.title or paper.title,
            result.pages,
            copies,
            "One" if result.pages == 1 and result.sides == "Two" else result.sides,
            result.stock or paper.stock,
            READERS[audience],
            (result.sheets or result.pages) * copies,
            {setting: sheets * copies for setting, sheets in result.otherwise.items()},
        )


def print_list(game: Game, files: Sequence[Listed]) -> Printout:
    settings, total = game.event.print, sum(file.sheets for file in files)
    choices = {
        setting: sum(file.otherwise.get(setting, file.sheets) for file in files)
        for setting in dict.fromkeys(setting for file in files for setting in file.otherwise)
    }
    ballots = {}
    if sizes := game.first_lists():
        from printkit.voting.printing.sides import piles_by_style  # A deck has no need of forms.

        ballots = piles_by_style(sizes, settings.sides)
    context = {
        "files": list(files),
        "sheets": total,
        "choices": {setting: sheets for setting, sheets in choices.items() if sheets != total},
        "ballots": ballots,
        "style": settings.ballots,
    }
    return Printout([Item(context)])


def record_print_list(game: Game, files: Sequence[Listed], is_whole: bool) -> None:
    """For the desk's checklist. Papers printed alone update a list that a whole kit has made."""
    records, made = game.event.records, {file.file: file._asdict() for file in files}
    if is_whole:
        records.put(PRINTED, {"basis": game.preparation().fingerprint, "files": made})
    elif before := records.get(PRINTED):
        records.put(PRINTED, {**before, "files": before["files"] | made})
