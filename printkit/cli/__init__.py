"""The commands. They hold no rule."""

import json
from functools import partial
from pathlib import Path

import click

import printkit
from printkit import api
from printkit.cli.terminal import leave, perform, progress, show_problems, tell
from printkit.cli.terminal import say as say
from printkit.cli.watch import keep_watching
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
    epilog=_examples("new kingmaker my-deck", "new ludium my-event --roster people.csv --hours 4")
)
@click.argument("game", type=click.Choice(list(GAMES), case_sensitive=False))
@click.argument("folder", metavar="DIR", type=_PATH)
@click.option("--sample", is_flag=True, help="Fill it in, ready to print and not yet played.")
@click.option("--roster", metavar="FILE", type=_PATH, help="A registration export of names.")
@click.option(
    "--districts", metavar="N", type=click.IntRange(1), help="How many to deal the roster into."
)
@click.option(
    "--hours",
    metavar="H",
    type=click.FloatRange(1.5),
    help="Fit a Ludium to this long, not two days.",
)
@click.option("--start", metavar="TIME", default="", help="When check-in opens, such as 13:30.")
@click.option("--topic", metavar="TEXT", default="", help="What the statements are to be about.")
@click.option(
    "--people", metavar="N", type=click.IntRange(1), help="How many to plan for, with no roster."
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
@click.option("--spread", metavar="HEADING", default="", help="Mix this column's groups.")
@click.option(
    "--together", metavar="HEADING", default="", help="Seat this column's groups together."
)
@click.option("--uneven-regions", is_flag=True, help="Keep the roster's regions, though unfair.")
@click.option(
    "--like", metavar="DIR", type=_PATH, help="Take this event's design, and none of its people."
)
def new(
    game: str,
    folder: Path,
    sample: bool,
    roster: Path | None,
    districts: int | None,
    hours: float | None,
    start: str,
    topic: str,
    people: int | None,
    preset: str,
    column: tuple[str, ...],
    where: tuple[str, ...],
    spread: str,
    together: str,
    uneven_regions: bool,
    like: Path | None,
) -> None:
    """Make an event folder, with its settings and workbook."""
    if sample and roster:
        raise click.UsageError("Use either --sample or --roster.")
    if districts and not roster:
        raise click.UsageError("--districts goes with --roster.")
    if (column or where or spread or together) and not roster:
        raise click.UsageError("--column, --where, --spread and --together go with --roster.")
    if spread and together:
        raise click.UsageError("Use either --spread or --together.")
    if people and (sample or roster):
        raise click.UsageError("--people is for an event with no roster, and not for the sample.")
    given = (
        ("rules", "topic", topic),
        ("rules", "uneven_regions", uneven_regions),
        ("schedule", "start", start),
    )
    settings: dict[str, dict[str, object]] = {}
    for section, name, value in given:
        if value:
            settings.setdefault(section, {})[name] = value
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
            like=like,
            spread=spread,
            together=together,
            hours=hours,
            people=people,
            settings=settings,
        )
        plan.messages.append("To go on in a browser, run: printkit desk")
        return plan

    leave(perform(folder, make))


@main.command(epilog=_examples("desk", "desk my-event --room"))
@click.argument("folder", metavar="[DIR]", type=_PATH, required=False)
@click.option("--room", is_flag=True, help="Let other computers and phones on the network in.")
@click.option(
    "--port", metavar="N", type=click.IntRange(0, 65535), help="Instead of 8400. 0 is any free one."
)
@click.option("--no-open", is_flag=True, help="Do not open a browser.")
@click.option("--address", metavar="URL", help="How the room reaches it, such as a TLS proxy.")
def desk(
    folder: Path | None, room: bool, port: int | None, no_open: bool, address: str | None
) -> None:
    """Run the event from a browser, with several people at once.

    With no DIR, outside an event, it opens Your events.
    """
    from printkit.cli.desk import run_desk  # No other command should wait for Flask.

    run_desk(folder, room, port, not no_open, address or "")


@main.command(epilog=_examples("check my-event"))
@_folder
def check(folder: Path) -> None:
    """Report every problem, and write nothing."""
    plan = api.check(folder, progress=progress)
    plan.messages.append("No errors found. Nothing was written.")
    tell(plan)


@main.command(epilog=_examples("roster my-event newer.csv", "roster my-event newer.csv --yes"))
@click.argument("folder", metavar="DIR", type=_PATH)
@click.argument("file", type=_PATH)
@click.option("--yes", is_flag=True, help="Make the changes. Without it they are only shown.")
@click.option("--column", metavar="NAME=HEADING", multiple=True, help="As for new.")
@click.option("--where", metavar="HEADING=VALUE", multiple=True, help="As for new.")
@click.option(
    "--same",
    metavar="WHO=NAME",
    multiple=True,
    help="This person is listed under that name, or with no NAME has gone. May be repeated.",
)
@click.option(
    "--keep", metavar="WHO", multiple=True, help="They stay, although not listed. May be repeated."
)
@click.option("--partial", "is_partial", is_flag=True, help="The list only adds people.")
@click.option("--whole", is_flag=True, help="It is the whole list, although it lacks most people.")
def roster(
    folder: Path,
    file: Path,
    yes: bool,
    column: tuple[str, ...],
    where: tuple[str, ...],
    same: tuple[str, ...],
    keep: tuple[str, ...],
    is_partial: bool,
    whole: bool,
) -> None:
    """Bring in a newer registration list, and show who is new, gone and respelt."""
    if is_partial and whole:
        raise click.UsageError("Use either --partial or --whole.")
    if not all(pair.find("=") > 0 for pair in (*column, *same)):
        raise click.UsageError('Write --column and --same with an =, as in --same "D101=Ann Lee".')
    make = partial(
        api.roster,
        folder,
        file,
        columns={name: heading for name, _, heading in (pair.partition("=") for pair in column)},
        where=where,
        same={who: name for who, _, name in (pair.partition("=") for pair in same)},
        keep=keep,
        whole=whole if whole or is_partial else None,
    )
    if yes:
        leave(perform(folder, make))
        return
    plan = make()
    if plan.changes.entries:
        plan.next_step = "nothing has been changed. To make these changes, add --yes."
    tell(plan)


@main.command(epilog=_examples("draw my-event"))
@_folder
@click.option("--replace", is_flag=True, help="Replace any Agent who is absent or has left.")
def draw(folder: Path, replace: bool) -> None:
    """Make the game's secret random draw, once."""
    leave(perform(folder, lambda: api.draw(folder, replace=replace)))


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
@click.option("--outdated", is_flag=True, help="Also put people's changed papers into one file.")
@click.option("--printed", is_flag=True, help="Tick the kit as printed, and make nothing.")
@click.option("--watch", "watching", is_flag=True, help="Print again whenever a file is saved.")
def kit(
    folder: Path,
    only: tuple[str, ...],
    who: tuple[str, ...],
    listing: bool,
    export: str | None,
    guides: bool,
    outdated: bool,
    printed: bool,
    watching: bool,
) -> None:
    """Print the kit, or one paper of it."""
    if (outdated or printed) and (only or who or export or guides or (outdated and printed)):
        raise click.UsageError("--outdated and --printed each go alone, and cover the whole kit.")
    make = partial(
        api.kit,
        folder,
        only=only,
        who=who,
        export=export or "",
        guides=guides,
        outdated=outdated,
        progress=progress,
    )
    if listing:
        tell(api.papers(folder))
    elif printed:
        leave(perform(folder, lambda: api.printed(folder)))
    elif watching:
        keep_watching(folder, make, partial(kit_inputs, folder), "papers")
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
        keep_watching(folder, make, Inputs(folder).state, "results")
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


@main.command(epilog=_examples("archive my-event my-event-archive"))
@click.argument("folder", metavar="DIR", type=_PATH)
@click.argument("new", type=_PATH)
def archive(folder: Path, new: Path) -> None:
    """Copy an event to the folder NEW, with its results and without its people's names."""
    leave(perform(folder, lambda: api.archive(folder, new)))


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
