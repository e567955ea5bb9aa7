"""Everything that a layout prints with."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from printkit.language.voice import current_voice
from printkit.papers import markdown
from printkit.papers.logo import Logo
from printkit.papers.settings import PrintSettings
from printkit.papers.template_helpers import template_helpers
from printkit.papers.theme import Theme
from printkit.pdf.blocks import Block, Drawing
from printkit.pdf.fingerprints import FingerprintingPen, Fingerprints
from printkit.pdf.fonts import Fonts
from printkit.pdf.geometry import Box
from printkit.pdf.pen import Pen
from printkit.pdf.pictures import LEAST_DPI, Pictures
from printkit.problems import Place, Problems

if TYPE_CHECKING:
    from printkit.papers.templates import Templates


@dataclass(frozen=True)
class Press:
    title: str
    theme: Theme
    settings: PrintSettings
    overrides: Path
    builtin: Sequence[str]
    """These folders of built-in templates are searched after the event's `overrides`."""
    fonts: Fonts
    pictures: Pictures
    problems: Problems
    drafts: Mapping[str, str] = field(default_factory=dict)
    watermark: str = ""
    export: str = ""
    guides: bool = False
    """Whether `kit --guides` asked for boxes, trim and safe area to be drawn."""
    logo: Logo | None = None
    event_press: "Press | None" = None
    """This is the event's own press, when this one prints in a region's or team's colour."""
    fingerprints: Fingerprints = field(default_factory=Fingerprints)

    def in_colour(self, colour: str) -> "Press":
        """Return a press for a team's colour. Page heads keep the event's, over a band of it."""
        if not colour:
            return self
        theme = self.theme.in_colour(colour)
        return replace(self, theme=theme, event_press=self.event_press or self)

    @property
    def head_accent(self) -> str:
        return (self.event_press or self).theme.accent

    @cached_property
    def templates(self) -> "Templates":
        if self.event_press:
            return self.event_press.templates
        from printkit.papers.templates import Templates  # Cards alone have no need of Jinja.

        shared = {
            "event_title": self.title,
            "language": current_voice().language,
            "accent": self.theme.accent,
        }
        return Templates(
            self.overrides, self.builtin, self.theme.fill, shared, self.problems, self.drafts
        )

    @property
    def english_uses(self) -> int:
        return 0 if current_voice().is_english else self.templates.english_uses

    def pen(self, title: str) -> Pen:
        if self.fingerprints.is_on:
            return FingerprintingPen(
                self.fonts, f"{title} · {self.title}", self.watermark, self.fingerprints
            )
        return Pen(self.fonts, f"{title} · {self.title}", self.watermark)

    def drawing(self, item: object) -> AbstractContextManager[None]:
        """Say which item is being drawn."""
        return self.fingerprints.item(item) if self.fingerprints.is_on else nullcontext()

    def blocks(self, template: str, context: Mapping[str, Any]) -> list[Block]:
        if self.event_press:
            context = {"bar": template_helpers(self.theme.fill)["bar"], **context}
        return self.templates.blocks(template, context, self.hooks(Place(f"templates/{template}")))

    def hooks(self, place: Place) -> markdown.Hooks:
        """Return hooks that let the Markdown at `place` show pictures from the event folder."""
        return markdown.Hooks(
            lambda name: self._picture(name, place), own_icons=self.pictures.icons
        )

    def _picture(self, name: str, place: Place) -> Block | None:
        picture = self.pictures.load(name, place)
        if picture is None:
            return None
        # Never so large as to blur, or to fill more than half a page.
        natural = picture.height * (1 if picture.svg else 72 / LEAST_DPI)
        tallest = min(natural, min(self.settings.paper) / 2)
        ratio = picture.width / picture.height

        def draw(pen: Pen, box: Box) -> None:
            pen.picture(picture, picture.inside(box))

        return Drawing(lambda width: min(tallest, width / ratio), draw)
