"""Playing the sample events through, with the same commands as any event."""

import tempfile
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from random import Random

from printkit.commands.gallery import INDEX, gallery
from printkit.commands.new import create
from printkit.event.plan import Output, Plan, Progress
from printkit.event.records import Records, digest
from printkit.event.writing import LEDGER, write
from printkit.games import DEMOS, game_class
from printkit.games.base import NewOptions
from printkit.problems import Place, Refusal

Commands = Mapping[str, Callable[[Path], Plan]]

_ROOT = "demo"


def play_demo(plan: Plan, game: str | None, commands: Commands, progress: Progress) -> None:
    names = [game] if game else DEMOS
    records = Records(plan.folder / ".printkit-demo", plan.problems)
    plan.changes.records, plan.changes.roots = records, {_ROOT: plan.folder}
    ledger = records.get(LEDGER) or {}
    for name in names:
        _refuse_to_replace_edits(plan.folder, name, ledger)
    if (plan.folder / INDEX).exists() and f"{_ROOT}/{INDEX}" not in ledger:
        raise Refusal(Place(str(plan.folder / INDEX)), "the demo would replace this. Use --out.")
    played = {}
    for done, name in enumerate(names):
        progress(f"Playing {game_class(name).title}", done, len(names) + 1)
        played[name] = _play(plan, name, commands)
        for file, data in played[name].items():
            plan.changes.outputs[f"{_ROOT}/{name}/{file}"] = Output(data, name)
    progress("Making the index", len(names), len(names) + 1)
    plan.changes.outputs[f"{_ROOT}/{INDEX}"] = Output(gallery(played), "index")
    plan.changes.remade = tuple(names)
    progress("", 1, 1)
    plan.next_step = f"open DIR/{INDEX} in a browser to see every paper."


def _play(plan: Plan, name: str, commands: Commands) -> dict[str, bytes]:
    def run(folder: Path, command: str) -> None:
        save(commands[command](folder))

    def save(step: Plan) -> None:
        write(step)
        plan.problems.extend(problem for problem in step.problems if problem.severity == "error")
        plan.problems.stop_on_errors()

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, name)
        start = Plan(folder)
        create(start, name, NewOptions(Random(name), sample=True))
        save(start)
        game_class(name).play_sample(folder, partial(run, folder))
        files = sorted(path for path in folder.rglob("*") if path.is_file())
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def _refuse_to_replace_edits(out: Path, name: str, ledger: Mapping[str, list[str]]) -> None:
    """Refuse if a file has been edited, since someone may have begun their own event here."""
    for path in sorted((out / name).rglob("[!.]*")):
        inside = path.relative_to(out)
        if not path.is_file() or inside.parts[1] in ("output", "records"):
            continue
        if digest(path.read_bytes()) not in ledger.get(f"{_ROOT}/{inside.as_posix()}", ()):
            remedy = f"Move or delete {out / name}, or choose another folder with --out."
            raise Refusal(Place(str(path)), f"this file is not as the demo left it. {remedy}")
