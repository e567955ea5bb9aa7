"""The scan command."""

from pathlib import Path

import click

from printkit.cli.terminal import leave, perform, progress


@click.command(epilog="\b\nExample:\n  printkit scan my-event pile.pdf photos")
@click.argument(
    "paths", metavar="[DIR] FILE...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
def scan(paths: tuple[Path, ...]) -> None:
    """Read scanned or photographed ballots into a ballot spreadsheet.

    Each FILE is a PDF, TIFF, JPEG or PNG file, or a folder of them. Pages may be in any order and
    any way up.
    """
    from printkit import api

    # Without DIR, the first path is a scan and the event is the folder that one is in.
    is_event = (paths[0] / "event.toml").is_file()
    has_folder = is_event or (len(paths) > 1 and not Path("event.toml").is_file())
    folder, *files = paths if has_folder else (Path(), *paths)
    if not files:
        raise click.UsageError("Name the scans, or their folder, after the event folder.")
    leave(perform(folder, lambda: api.scan(folder, files, progress=progress)))
