"""Keeping a short section on one page."""

from collections.abc import Sequence
from dataclasses import dataclass

from printkit.pdf.blocks import Block, Break, Paragraph, Setter, Slice
from printkit.pdf.geometry import MM

_TALLEST = 80 * MM


@dataclass(frozen=True)
class _Section:
    blocks: list[Block]

    def slices(self, setter: Setter, width: float) -> Sequence[Slice]:
        pieces = setter.slices(self.blocks, width)
        if sum(piece.height for piece in pieces) > _TALLEST:
            return pieces
        return [*(piece._replace(keep=True) for piece in pieces[:-1]), *pieces[-1:]]


def with_short_sections_whole(blocks: Sequence[Block]) -> list[Block]:
    found: list[Block] = []
    for block in blocks:
        role = block.role if isinstance(block, Paragraph) else "body"
        if role in ("title", "section", "subsection"):
            found.append(_Section([block]))
        elif found and isinstance(found[-1], _Section) and not isinstance(block, Break):
            found[-1].blocks.append(block)
        else:
            found.append(block)
    return found
