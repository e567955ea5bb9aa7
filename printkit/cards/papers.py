"""The papers that any event may have."""

from collections.abc import Sequence

from printkit.event.folder import Event
from printkit.papers.paper import Paper
from printkit.sheets.table import TableSpec


def common_papers(event: Event, game_tables: Sequence[TableSpec]) -> list[Paper]:
    return []
