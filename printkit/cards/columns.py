"""The [columns] section of event.toml: another tool's headings for the Cards table's."""

from dataclasses import asdict, make_dataclass
from itertools import islice
from typing import Any

from printkit.cards.table import CARDS
from printkit.event.folder import Event
from printkit.language import listed, quoted
from printkit.matching import normalise_heading
from printkit.options import option, text
from printkit.problems import did_you_mean

SECTION = "columns"
CardColumns: type[Any] = make_dataclass(
    "CardColumns",
    [
        (name, str, option(name, f'The heading to read as {name}, or "" for none.', text))
        for name in (column.name for column in CARDS.columns)
    ],
    frozen=True,
)


def map_columns(event: Event) -> None:
    typed = asdict(event.settings.section(SECTION, CardColumns))
    changed = {ours: theirs for ours, theirs in typed.items() if ours != theirs}
    if changed.get("Title") == "":
        message = 'every card needs a Title. Name its heading, such as Title = "Name".'
        event.problems.error(event.settings.place(SECTION, "Title"), message)
    # A column that is read as another is no longer read as itself.
    taken = {normalise_heading(theirs) for theirs in changed.values()}
    freed = {ours: "" for ours in typed if normalise_heading(ours) in taken and ours != "Title"}
    event.tables.headings[CARDS.name] = tuple((freed | changed).items())


def check_columns(event: Event) -> None:
    mapped = (row for row in event.tables.table(CARDS) if row.header.spec.headings)
    for row in islice(mapped, 1):
        titles = row.header.titles.values()
        for ours, theirs in row.header.spec.headings:
            if theirs and not row.has_column(ours):
                remedy = did_you_mean(theirs, titles) or f" It has {listed(titles, most=12)}."
                message = f"{ours} is {quoted(theirs)}, but Cards has no such heading.{remedy}"
                event.problems.error(event.settings.place(SECTION, ours), message)
