"""The commands. They hold no rule."""

import json
from functools import partial
from pathlib import Path

import click

import printkit
from printkit import api
from printkit.cli.terminal import leave, perform, progress, show_problems, tell
from printkit.cli.terminal import say as say
from printkit.cli.watch import watch
from printkit.event.inputs import Inputs, kit_inputs
from printkit.event.plan import Plan
from printkit.games import DEMOS, GAMES
from printkit.games.base import Publishing
from printkit.live.publishing import publish

_PATH = click.Path(path_type=Path)
_folder = click.argument("folder", metavar="[DIR]", type=_PATH, default=".")
_who = click.option(
    "--for",
    "who",
    metavar="WHO",
    multiple=True,
    help="Reprint one person or card, by code, name or title, into reprints/. May be repeated.",
)


def _examples(*lines: str) -> str:
    return "\b\nExample:\n" + "\n".join(f"  printkit {line}" for line in lines)


@click.group(
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog=_examples("demo", "new ludium my-event --sample", "kit my-event"),
)
@click.version_option(printkit.__version__, prog_name="printkit")
def main() -> None:
    """Print everything a live political game needs, then score it.

    DIR is an event folder, by default the one that you are in.
    """


@main.command(epilog=_examples("demo", "demo ludium --out trial"))
@click.argument("game", type=click.Choice(DEMOS, case_sensitive=False), required=False)
@click.option("--out", metavar="DIR", type=_PATH, default="output", help="Instead of output/.")
def demo(game: str | None, out: Path) -> None:
    """Play the sample events through, to see what printkit makes."""
    leave(perform(out, lambda: api.demo(game, out=out, progress=progress)))


@main.command(
    epilog=_examples("new kingmaker my-deck", "new ludium my-event --roster registrations.csv")
)
@click.argument("game", type=click.Choice(list(GAMES), case_sensitive=False))
@click.argument("folder", metavar="DIR", type=_PATH)
@click.option("--sample", is_flag=True, help="Fill it in, ready to print and not yet played.")
@click.option("--roster", metavar="FILE", type=_PATH, help="A registration export of names.")
@click.option(
    "--districts", metavar="N", type=click.IntRange(1), help="How many to deal the roster into."
)
@click.option("--preset", metavar="NAME", default="", help="workshop: a Ludium of two hours.")
@click.option(
    "--column",
    metavar="NAME=HEADING",
    multiple=True,
    help='Which roster column gives what, such as Name="Vorname+Nachname". May be repeated.',
)
@click.option(
    "--where",
    metavar="HEADING=VALUE",
    multiple=True,
    help='Keep only these roster rows, such as "Status=Attending". May be repeated.',
)
def new(
    game: str,
    folder: Path,
    sample: bool,
    roster: Path | None,
    districts: int | None,
    preset: str,
    column: tuple[str, ...],
    where: tuple[str, ...],
) -> None:
    """Make an event folder, with its settings and workbook."""
    if sample and roster:
        raise click.UsageError("Use either --sample or --roster.")
    if districts and not roster:
        raise click.UsageError("--districts goes with --roster.")
    if (column or where) and not roster:
        raise click.UsageError("--column and --where go with --roster.")
    columns = {name: heading for name, _, heading in (pair.partition("=") for pair in column)}
    if len(columns) < len(column) or not all(pair.find("=") > 0 for pair in column):
        raise click.UsageError('Give each --column once, as in --column Name="Vorname+Nachname".')

    def make() -> Plan:
        plan = api.new(
            game,
            folder,
            sample=sample,
            roster=roster,
            districts=districts,
            preset=preset,
            columns=columns,
            where=where,
        )
        plan.messages.append("To go on in a browser, run: printkit desk")
        return plan

    leave(perform(folder, make))


@main.command(epilog=_examples("desk my-event", "desk my-event --room"))
@_folder
@click.option("--room", is_flag=True, help="Let other computers and phones on the network in.")
@click.option(
    "--port", metavar="N", type=click.IntRange(0, 65535), help="Instead of 8400. 0 is any free one."
)
@click.option("--no-open", is_flag=True, help="Do not open a browser.")
@click.option("--address", metavar="URL", help="How the room reaches it, such as a TLS proxy.")
def desk(folder: Path, room: bool, port: int | None, no_open: bool, address: str | None) -> None:
    """Run the event from a browser, with several people at once."""
    from printkit.cli.desk import run_desk  # No other command should wait for Flask.

    run_desk(folder, room, port, not no_open, address or "")


@main.command(epilog=_examples("check my-event"))
@_folder
def check(folder: Path) -> None:
    """Report every problem, and write nothing."""
    plan = api.check(folder, progress=progress)
    plan.messages.append("No errors found. Nothing was written.")
    tell(plan)


@main.command(epilog=_examples("draw my-event"))
@_folder
def draw(folder: Path) -> None:
    """Make the game's secret random draw, once."""
    leave(perform(folder, lambda: api.draw(folder)))


@main.command(epilog=_examples("kit my-event", 'kit my-event --only badges --for "Ada Quill"'))
@_folder
@click.option("--only", metavar="PAPER", multiple=True, help="Just this paper. May be repeated.")
@_who
@click.option("--list", "listing", is_flag=True, help="Name the papers, and print none.")
@click.option(
    "--export",
    type=click.Choice(["png", "single", "tts"]),
    help="Cards as a picture each, a page each for a print shop, or Tabletop Simulator sheets.",
)
@click.option("--guides", is_flag=True, help="Draw layouts' boxes, the trim and the safe area.")
@click.option("--watch", "watching", is_flag=True, help="Print again whenever a file is saved.")
def kit(
    folder: Path,
    only: tuple[str, ...],
    who: tuple[str, ...],
    listing: bool,
    export: str | None,
    guides: bool,
    watching: bool,
) -> None:
    """Print the kit, or one paper of it."""
    make = partial(
        api.kit,
        folder,
        only=only,
        who=who,
        export=export or "",
        guides=guides,
        progress=progress,
    )
    if listing:
        tell(api.papers(folder))
    elif watching:
        watch(folder, make, partial(kit_inputs, folder), "papers")
    else:
        leave(perform(folder, make))


@main.command(epilog=_examples("ballots my-event", "ballots my-event --round 2 --for D264"))
@_folder
@click.option("--round", metavar="N", type=click.IntRange(1), help="Instead of the next round.")
@_who
@click.option("--reissue", is_flag=True, help="Replace a printed list that nobody has voted on.")
def ballots(folder: Path, round: int | None, who: tuple[str, ...], reissue: bool) -> None:
    """Print the next round's ballots and make its entry workbooks."""
    if reissue and who:
        raise click.UsageError("--reissue replaces everyone's ballot, so it cannot go with --for.")
    leave(
        perform(
            folder,
            lambda: api.ballots(folder, round=round, who=who, reissue=reissue, progress=progress),
        )
    )


@main.command(epilog=_examples("score my-event", "score my-event --watch"))
@_folder
@click.option("--json", "as_json", is_flag=True, help="Print the Chair's full results instead.")
@click.option("--watch", "watching", is_flag=True, help="Score again whenever an input is saved.")
@click.option("--accept-loss", is_flag=True, help="Publish although ballots or files have gone.")
def score(folder: Path, as_json: bool, watching: bool, accept_loss: bool) -> None:
    """Score, and write the results sheets."""
    if as_json and watching:
        raise click.UsageError("Use either --json or --watch.")
    if accept_loss and watching:
        raise click.UsageError("Run --accept-loss once, without --watch.")
    if watching:
        make = partial(publish, folder, Publishing(unattended=True), progress)
        watch(folder, make, Inputs(folder).state, "results")
    elif as_json:
        plan = api.results(folder)
        show_problems(plan)
        leave(plan.ok)
        try:
            click.echo(json.dumps(plan.results))
        except OSError as error:
            raise click.ClickException(f"the results could not be written: {error}") from None
    else:
        leave(
            perform(
                folder,
                lambda: api.score(folder, accept_loss=accept_loss, progress=progress),
            )
        )


@main.command(epilog=_examples("explain my-event Oakham", "explain my-event B7"))
@click.argument("words", metavar="[DIR] WHAT", nargs=-1, required=True)
def explain(words: tuple[str, ...]) -> None:
    """Itemise the figures of a district, statement, delegate, vote or card."""
    if len(words) == 1 and Path(words[0], "event.toml").is_file():
        raise click.UsageError("Say what to explain, after the folder.")
    in_event = Path("event.toml").is_file() and not Path(words[0]).is_dir()
    folder, *what = (".", *words) if in_event or len(words) == 1 else words
    tell(api.explain(folder, " ".join(what)))


@main.command(epilog=_examples("scan my-event pile.pdf photos"))
@click.argument("paths", metavar="[DIR] FILE...", nargs=-1, required=True, type=_PATH)
def scan(paths: tuple[Path, ...]) -> None:
    """Read scanned or photographed ballots into a ballot spreadsheet.

    Each FILE is a PDF, TIFF, JPEG or PNG file, or a folder of them. Pages may be in any order and
    any way up.
    """
    # Without DIR, the first path is a scan and the event is the folder that one is in.
    is_event = (paths[0] / "event.toml").is_file()
    has_folder = is_event or (len(paths) > 1 and not Path("event.toml").is_file())
    folder, *files = paths if has_folder else (Path(), *paths)
    if not files:
        raise click.UsageError("Name the scans, or their folder, after the event folder.")
    leave(perform(folder, lambda: api.scan(folder, files, progress=progress)))


@main.command(epilog=_examples("export my-event my-event-plain"))
@click.argument("folder", metavar="DIR", type=_PATH)
@click.argument("new", type=_PATH)
def export(folder: Path, new: Path) -> None:
    """Copy an event to the folder NEW, with the desk's entries written into its spreadsheets."""
    leave(perform(folder, lambda: api.export(folder, new)))


@main.command(epilog=_examples("calibrate my-deck", "calibrate --paper Letter"))
@_folder
@click.option("--paper", metavar="SIZE", help="Such as A4 or Letter, instead of the event's.")
def calibrate(folder: Path, paper: str | None) -> None:
    """Print a ruler, and a test of how well backs meet fronts.

    In an event folder it follows the [print] settings. It also works anywhere else.
    """
    leave(perform(folder, lambda: api.calibrate(folder, paper=paper)))


@main.command(epilog=_examples("template my-event rules", "template my-event phrases"))
@click.argument("words", metavar="[DIR] NAME", nargs=-1, required=True)
def template(words: tuple[str, ...]) -> None:
    """Copy a template into the event to reword it, or with phrases, start the Phrases table."""
    if len(words) > 2 or Path(words[-1], "event.toml").is_file():
        raise click.UsageError("Name one template, after the folder.")
    folder = Path(*words[:-1])
    leave(perform(folder, lambda: api.template(folder, words[-1])))
