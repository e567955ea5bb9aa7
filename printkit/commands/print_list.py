"""The print list: every file of a kit, the paper that it takes, and what would save some."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from printkit.event.plan import PRINTED
from printkit.event.records import digest
from printkit.games.base import Game
from printkit.papers.layouts.document import Document
from printkit.papers.paper import READERS, Audience, Item, Paper, Printout, Rendered
from printkit.voting.printing.sides import piles_by_style

PRINT_LIST: Paper[object] = Paper(
    "print-list", "Print list", "kit", "control", Document(), lambda _: ()
)


class PrintListEntry(NamedTuple):
    file: str
    title: str
    pages: int
    copies: int
    sides: str
    stock: str
    readers: str
    sheets: int
    """This counts all the copies."""
    otherwise: Mapping[str, int]
    stands_in: bool
    digest: str

    @classmethod
    def of(
        cls, file: str, paper: Paper, printout: Printout, result: Rendered, audience: Audience
    ) -> "PrintListEntry":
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
            result.stands_in,
            digest(result.data)[:16],
        )


def print_list(game: Game, files: Sequence[PrintListEntry]) -> Printout:
    needed = [file for file in files if not file.stands_in]
    settings, total = game.event.print, sum(file.sheets for file in needed)
    choices = {
        setting: sum(file.otherwise.get(setting, file.sheets) for file in needed)
        for setting in dict.fromkeys(setting for file in files for setting in file.otherwise)
    }
    ballots = {}
    if sizes := game.first_lists():
        ballots = piles_by_style(sizes, settings.sides)
    context = {
        "files": list(files),
        "sheets": total,
        "choices": {setting: sheets for setting, sheets in choices.items() if sheets != total},
        "ballots": ballots,
        "style": settings.ballots,
    }
    return Printout([Item(context)])


def record_print_list(game: Game, files: Sequence[PrintListEntry], is_whole: bool) -> None:
    """Store the list for the desk's checklist. Papers printed alone update a whole kit's list."""
    records, made = game.event.records, {file.file: file._asdict() for file in files}
    before = records.get(PRINTED)
    old = before["files"] if before else made
    changed = [file.file for file in files if old.get(file.file, {}).get("digest") != file.digest]
    earlier = before.get("changed", []) if before else []
    if is_whole:
        sources = game.preparation().sources()
        records.put(PRINTED, {"sources": sources, "files": made, "changed": changed or earlier})
    elif before:
        changed = sorted({*earlier, *changed})
        records.put(PRINTED, {**before, "files": old | made, "changed": changed})
