"""The calibrate command."""

from pathlib import Path

import click

from printkit.cli.terminal import leave, perform


@click.command(
    epilog="\b\nExample:\n  printkit calibrate my-deck\n  printkit calibrate --paper Letter"
)
@click.argument("folder", metavar="[DIR]", type=click.Path(path_type=Path), default=".")
@click.option("--paper", metavar="SIZE", help="Such as A4 or Letter, instead of the event's.")
def calibrate(folder: Path, paper: str | None) -> None:
    """Print a ruler, and a test of how well backs meet fronts.

    In an event folder it follows the [print] settings. It also works anywhere else.
    """
    from printkit import api

    leave(perform(folder, lambda: api.calibrate(folder, paper=paper)))
