"""The table that a card's Each column names. Cards are handed round, so never a secret one."""

from collections.abc import Sequence
from pathlib import PurePosixPath

from printkit.event.folder import Event
from printkit.language import quoted
from printkit.matching import heading_key
from printkit.problems import Place, did_you_mean
from printkit.sheets.catalogue import SECRET_FOLDER
from printkit.sheets.table import Row, TableSpec


def rows_for_each(event: Event, card: Row, game_tables: Sequence[TableSpec]) -> Sequence[Row]:
    """Empty when the table cannot be used, which is reported."""
    name, place = card["Each"], card.place("Each")
    secrets = {heading_key(spec.name) for spec in game_tables if spec.secret}
    declared = {heading_key(spec.name): spec for spec in game_tables}
    refusal = (
        f"Each names {quoted(name)}, which is secret. Cards are printed only from open tables."
    )
    if heading_key(name) in secrets:
        event.problems.error(place, refusal)
        return ()
    table = event.tables.table(declared.get(heading_key(name), TableSpec(name, "")))
    if table.place is None:
        known = [other for other in event.tables.names() if heading_key(other) not in secrets]
        remedy = did_you_mean(name, known) or " Add a sheet of that name, or clear this cell."
        event.problems.error(place, f"Each names {quoted(name)}, but no table does.{remedy}")
        return ()
    for source in {table.place, *(row.header.place for row in table)}:
        # A secret table can also be reached by its file's name, or by the name of its only sheet.
        aliases = {heading_key(source.sheet), heading_key(PurePosixPath(source.file).stem)}
        if is_in_secret_folder(event, source) or aliases & secrets:
            event.problems.error(place, refusal)
            return ()
    if not table.rows:
        remedy = "Fill it in under its header, or set Count to 0."
        event.problems.error(place, f"{quoted(name)} has no rows, so makes no cards. {remedy}")
    return table.rows


def is_in_secret_folder(event: Event, place: Place) -> bool:
    """Whether the file is there, or is a link to one that is."""
    folder = event.folder.resolve()
    paths = (folder / place.file, (folder / place.file).resolve())
    inside = (path.relative_to(folder).parts for path in paths if path.is_relative_to(folder))
    return any(len(parts) > 1 and heading_key(parts[0]) == SECRET_FOLDER for parts in inside)
