"""Layouts for files that are not PDFs."""

import base64
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from printkit.papers.paper import Item, Paper, Printout, Rendered
from printkit.papers.press import Press
from printkit.pdf.colour import WHITE, mixed


@dataclass(frozen=True)
class PlainText:
    """This layout renders a text template. The file takes the template's suffix."""

    def render(self, press: Press, paper: Paper, printout: Printout) -> Sequence[Rendered]:
        text = "".join(press.templates.text(paper.template, i.context) for i in printout.items)
        return [Rendered(text.encode(errors="replace"), PurePosixPath(paper.template).suffix)]


@dataclass(frozen=True)
class WebPage:
    """A web page needs no other file. Its template gets `fonts`, CSS that embeds the typefaces.

    An event's own fonts go under the usual names, so that a copied template has them too.
    """

    def render(self, press: Press, paper: Paper, printout: Printout) -> Sequence[Rendered]:
        [item] = printout.items
        theme, logo = press.theme, press.logo
        look = {
            "fill": theme.fill,
            "on_fill": theme.on_fill,
            "night": mixed(theme.accent, "#030303", 0.72),
            "logo": logo and logo.data_uri,
            "behind_logo": (logo and logo.plate) or WHITE,
        }
        context = {"look": look, **item.context}
        bare = press.templates.text(paper.template, {**context, "fonts": ""})
        fonts = "".join(
            f"@font-face {{ font-family: '{family}'; font-weight: {weight}; src: url(data:font/ttf;"
            f"base64,{base64.b64encode(face.subset(bare)).decode()}); }}\n"
            for family, weight, face in (
                ("Spectral", 600, press.fonts.face("title", True, False)),
                ("FiraGO", 400, press.fonts.face("sans", False, False)),
                ("FiraGO", 700, press.fonts.face("sans", True, False)),
            )
        )
        page = press.templates.text(paper.template, {**context, "fonts": fonts})
        return [Rendered(page.encode(errors="replace"), ".html")]


@dataclass(frozen=True)
class Made:
    suffix: str
    make: Callable[[Press, Item], bytes]

    def render(self, press: Press, paper: Paper, printout: Printout) -> Sequence[Rendered]:
        [item] = printout.items
        return [Rendered(self.make(press, item), self.suffix)]
