"""The family look: one place for type sizes and spacing."""

from typing import Literal, NamedTuple

from printkit.pdf.colour import INK, MUTED
from printkit.pdf.fonts import Family
from printkit.pdf.overflow import SMALLEST
from printkit.pdf.text import Align, Style

Role = Literal["body", "title", "section", "subsection", "eyebrow", "lead", "fine"]


class RoleStyle(NamedTuple):
    style: Style
    above: float
    below: float


class Look(NamedTuple):
    accent: str
    size: float = 10.5
    """This is the size of prose. Everything else is in proportion to it."""
    family: Family = "serif"
    align: Align = "left"
    leading: float = 1.38
    spacing: float = 1.0
    title_scale: float = 2.6
    ink: str = INK
    bold: bool = False
    italic: bool = False

    def tightened(self) -> "Look":
        """Return a slightly closer look, to pull a few last lines back onto the page before."""
        size = max(min(self.size, 10.0), self.size * 0.95)
        return self._replace(size=size, leading=self.leading * 0.94, spacing=self.spacing * 0.7)

    def setting(self, role: Role) -> RoleStyle:
        scale, above, below = 1.0, 0.0, 0.6
        style = Style(self.family, 0, self.bold, self.italic, self.ink, self.leading, self.align)
        muted = MUTED if self.ink == INK else self.ink
        match role:
            case "title":
                scale, above, below = self.title_scale, 1.6, 0.5
                style = style._replace(family="title", bold=True, leading=1.12)
            case "section":
                scale, above, below = 1.38, 1.55, 0.35
                style = style._replace(family="title", bold=True, colour=self.accent, leading=1.2)
            case "subsection":
                scale, above, below = 0.96, 1.0, 0.2
                style = style._replace(family="sans", bold=True, leading=1.3)
            case "eyebrow":
                scale, above, below = 0.9, 1.4, 0.2
                style = style._replace(family="sans", bold=True, colour=self.accent)
            case "lead":
                scale, below = 1.2, 1.0
                style = style._replace(italic=True, colour=muted, leading=1.3)
            case "fine":
                scale, above = 0.8, 0.6
                style = style._replace(family="sans", colour=muted)
        sized = style._replace(size=max(SMALLEST, round(self.size * scale, 2)))
        return RoleStyle(sized, above * self.unit, below * self.unit)

    @property
    def unit(self) -> float:
        return self.size * self.spacing

    def table_style(self, align: Align, heading: bool = False) -> Style:
        size = max(SMALLEST, round(self.size * (0.76 if heading else 0.88), 2))
        return Style("sans", size, heading, False, self.accent if heading else INK, 1.3, align)
