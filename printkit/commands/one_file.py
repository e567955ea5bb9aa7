"""Joining several papers into one PDF: a person's pack, or everybody's that are out of date."""

import io
import re
from collections.abc import Sequence
from contextlib import closing
from typing import NamedTuple

from printkit import lazy
from printkit.commands.press_setup import press_for
from printkit.commands.print_list import PrintListEntry
from printkit.commands.printing import JOINED, papers_for
from printkit.event.plan import PRINTED, Output, Plan
from printkit.event.print_marks import PrintMarks
from printkit.event.records import digest
from printkit.games.base import Game
from printkit.matching import slug
from printkit.papers.layouts.document import Document
from printkit.papers.paper import READERS, Item, Paper, Printout

OUTDATED_FILE = "control/reprints/out-of-date.pdf"
_COVER: Paper[object] = Paper(
    "out-of-date", "Papers to replace", "kit", "control", Document(), lambda _: ()
)
_FILE_ID = re.compile(rb"/ID\s*\[[^\]]*\](?=[^\[]*$)")


class _Pdf(NamedTuple):
    data: bytes
    sides: str


def join_pack(
    plan: Plan, game: Game, files: Sequence[PrintListEntry], only: Sequence[str], who: Sequence[str]
) -> None:
    """Replace a plan's reprints with one file, which is as private as the most private of them."""
    outputs = plan.changes.outputs
    files = [file for file in files if file.file in outputs and not file.stands_in]
    if len(files) == 1 and not files[0].file.startswith("public/"):
        # The terminal must not show, by removing it or not, whether a secret paper has changed.
        outputs[files[0].file] = outputs[files[0].file]._replace(group=JOINED)
    if len(files) < 2:
        return
    audiences = {file.file.partition("/")[0] for file in files}
    audience = next(one for one in reversed(list(READERS)) if one in audiences)
    whose = slug(" ".join(who))
    if not all(whose in file.file for file in files):  # The name rests on a secret table.
        whose = "reprint"
    parts = [_Pdf(outputs.pop(file.file).data, file.sides) for file in files]
    name = f"{audience}/reprints/{slug(' '.join(only) or 'pack')}-{whose}.pdf"
    outputs[name] = Output(_joined(parts, game.event.print.sides), JOINED)


def outdated_papers(game: Game) -> bytes:
    """Print every marked part of the kit, after a page that says whose they are."""
    event = game.event
    marks = PrintMarks(event, event.entries)
    listed = (event.records.get(PRINTED) or {"files": {}})["files"]
    parts, contents = [], []
    with event.voice.speaking():
        press = press_for(game)
        for paper in papers_for(game, "kit", game.kit()):
            for printout in paper.printouts(None) if not paper.on_request else ():
                marked = marks.parts.get(f"{paper.audience}/{printout.name or paper.name}.pdf", ())
                items = [item for item in printout.items if item.names and item.names[0] in marked]
                if not items:
                    continue
                chosen = printout._replace(items=items, whole=printout.items)
                for result in paper.layout.render(press.in_colour(printout.colour), paper, chosen):
                    parts.append(_Pdf(result.data, result.sides))
                    contents.append(PrintListEntry.of("", paper, chosen, result, paper.audience))
        context = {
            "holders": marks.holders,
            "titles": {file: details["title"] for file, details in listed.items()},
            "contents": contents,
            "whole_files": marks.whole_files,
            "sides": event.print.sides,
        }
        [cover] = _COVER.layout.render(press, _COVER, Printout([Item(context)]))
    event.problems.stop_on_errors()
    return _joined([_Pdf(cover.data, cover.sides), *parts], event.print.sides)


def _joined(parts: Sequence[_Pdf], sides: int) -> bytes:
    """For a printer that uses both sides, add blank backs so that no two papers share a sheet."""
    with closing(lazy.pypdfium2.PdfDocument(parts[0].data)) as whole:
        fronts: list[int] = []
        for number, part in enumerate(parts):
            start = len(whole) if number else 0
            if number:
                with closing(lazy.pypdfium2.PdfDocument(part.data)) as document:
                    whole.import_pages(document)
            if part.sides.startswith("One"):
                fronts += range(start, len(whole))
            elif (len(whole) - start) % 2:
                fronts.append(len(whole) - 1)
        if sides == 2:
            for front in reversed([front for front in fronts if front < len(whole) - 1]):
                whole.new_page(*whole.get_page_size(front), index=front + 1)
        file = io.BytesIO()
        whole.save(file)
    # PDFium gives each file a random ID, and the same folder must give the same bytes.
    own_id = digest(b"".join(part.data for part in parts))[:32]
    return _FILE_ID.sub(f"/ID[<{own_id}><{own_id}>]".encode(), file.getvalue())
