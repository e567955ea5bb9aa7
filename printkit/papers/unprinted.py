"""Layouts for files that are not PDFs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from printkit.papers.paper import Item, Paper, Printout, Rendered
from printkit.papers.press import Press


@dataclass(frozen=True)
class PlainText:
    """A text or HTML template. The file takes the template's suffix."""

    def render(self, press: Press, paper: Paper, printout: Printout) -> Sequence[Rendered]:
        text = "".join(press.templates.text(paper.template, i.context) for i in printout.items)
        return [Rendered(text.encode(errors="replace"), PurePosixPath(paper.template).suffix)]


@dataclass(frozen=True)
class Made:
    """A file that a function makes, such as a workbook."""

    suffix: str
    make: Callable[[Press, Item], bytes]

    def render(self, press: Press, paper: Paper, printout: Printout) -> Sequence[Rendered]:
        [item] = printout.items
        return [Rendered(self.make(press, item), self.suffix)]
