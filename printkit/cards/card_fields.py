"""A card's fields as its layout sees them. The Cards table's own cells may hold fields too."""

from collections.abc import Sequence
from dataclasses import dataclass

from printkit.cards.table import CARDS
from printkit.matching import normalise_heading
from printkit.merge.field_syntax import Field, split
from printkit.merge.fields import Fields, FieldValue
from printkit.papers import markdown
from printkit.pdf.blocks import Block
from printkit.problems import Place

_OWN = {normalise_heading(column.name): column.name for column in CARDS.columns}


@dataclass(eq=False, repr=False)
class CardFields(Fields):
    parsed_text: Sequence[Block] = ()
    """The card's Text is parsed already, so that its faults are reported at its cell."""

    def find(self, field: Field, place: Place, within: str = "") -> FieldValue:
        found = super().find(field, place, within)
        if "{" not in found.text or within or found.row is not self.row:
            return found
        if _OWN.get(normalise_heading(found.column)) in (None, "Title"):
            return found
        return found._replace(text=self.filled(found.column, text=found.text))

    def blocks(
        self, typed: str, place: Place, hooks: markdown.Hooks, column: str = ""
    ) -> list[Block]:
        """Text is Markdown wherever it is printed."""
        parts = split(typed)
        if len(parts) == 1 and self._is_text(parts[0]):
            return list(self.parsed_text)
        if not any(map(self._is_text, parts)):
            return super().blocks(typed, place, hooks, column)
        source = (self.row["Text"] if self._is_text(part) else _as_typed(part) for part in parts)
        return super().blocks("".join(source), place, hooks, column)

    def _is_text(self, part: str | Field) -> bool:
        named = isinstance(part, Field) and normalise_heading(part.name) == "text"
        return named and bool(self.row["Text"]) and not (self.each and self.each.has_column("Text"))


def _as_typed(part: str | Field) -> str:
    return f"{part}{part}" if part in ("{", "}") else str(part)
