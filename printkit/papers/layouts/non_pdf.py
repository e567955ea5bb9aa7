"""Layouts for files that are not PDFs."""

import base64
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from printkit.papers.paper import Item, Paper, Printout, Rendered
from printkit.papers.press import Press
from printkit.pdf import typefaces


@dataclass(frozen=True)
class PlainText:
    """A text template. The file takes the template's suffix."""

    def render(self, press: Press, paper: Paper, printout: Printout) -> Sequence[Rendered]:
        text = "".join(press.templates.text(paper.template, i.context) for i in printout.items)
        return [Rendered(text.encode(errors="replace"), PurePosixPath(paper.template).suffix)]


@dataclass(frozen=True)
class WebPage:
    """An HTML template that needs no other file. `fonts` is CSS that embeds the typefaces."""

    def render(self, press: Press, paper: Paper, printout: Printout) -> Sequence[Rendered]:
        [item] = printout.items
        bare = press.templates.text(paper.template, {**item.context, "fonts": ""})
        fonts = "".join(
            f"@font-face {{ font-family: '{family}'; font-weight: {weight}; src: url(data:font/ttf;"
            f"base64,{base64.b64encode(face.subset(bare)).decode()}); }}\n"
            for family, weight, face in (
                ("Spectral", 600, typefaces.serif(True, False)),
                ("FiraGO", 400, typefaces.sans(False, False)),
                ("FiraGO", 700, typefaces.sans(True, False)),
            )
        )
        page = press.templates.text(paper.template, {**item.context, "fonts": fonts})
        return [Rendered(page.encode(errors="replace"), ".html")]


@dataclass(frozen=True)
class Made:
    """A file that a function makes, such as a workbook."""

    suffix: str
    make: Callable[[Press, Item], bytes]

    def render(self, press: Press, paper: Paper, printout: Printout) -> Sequence[Rendered]:
        [item] = printout.items
        return [Rendered(self.make(press, item), self.suffix)]
