"""The coloured block that opens a report."""

from collections.abc import Sequence
from dataclasses import dataclass

from printkit.contrast import WHITE
from printkit.pdf.blocks import Paragraph, Setter, Slice
from printkit.pdf.colour import mixed
from printkit.pdf.flow import stack
from printkit.pdf.geometry import MM, Box
from printkit.pdf.look import Role
from printkit.pdf.pen import Pen
from printkit.pdf.text import Span

_LONG_TITLE = 55


@dataclass(frozen=True)
class Cover:
    eyebrow: str
    title: str
    lead: str = ""
    emblem: str = ""

    @property
    def paragraphs(self) -> list[Paragraph]:
        texts: dict[Role, str] = {"eyebrow": self.eyebrow, "title": self.title, "lead": self.lead}
        return [Paragraph((Span(str(text)),), role) for role, text in texts.items() if text]

    def slices(self, setter: Setter, width: float) -> Sequence[Slice]:
        accent, padding = setter.look.accent, width / 15
        scale = 2.0 if len(self.title) > _LONG_TITLE else 2.6
        look = setter.look._replace(accent=WHITE, ink=WHITE, size=12.5, title_scale=scale)
        words = stack(self.paragraphs, width - 2 * padding, Setter(setter.fonts, look))
        height = max(0.55 * width, words.height + 2 * padding + 20 * MM)

        def draw(pen: Pen, x: float, y: float) -> None:
            box = Box(x, y, width, height)
            pen.rect(box, fill=accent)
            if self.emblem:
                centre = box.right - 0.17 * width, y + 0.17 * width
                with pen.clipped(box):
                    pen.circle(centre, 0.26 * width, fill=mixed(accent, WHITE, 0.06))
                pen.icon(self.emblem, centre, 0.17 * width, mixed(accent, WHITE, 0.2))
            pen.rect(Box(x + padding, y + padding, 16 * MM, 1.2 * MM), fill=WHITE)
            words.draw(pen, x + padding, box.bottom - padding - words.height)

        return [Slice(height, draw, 0, 1.6 * setter.look.unit)]
