"""Running a command's plan, and telling the person at the terminal how it went."""

import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

import click

from printkit.event import writing
from printkit.event.plan import Plan
from printkit.event.writing import Written
from printkit.language import counted
from printkit.problems import describe

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_PLAIN = str.maketrans({"→": "->", "−": "-", "–": "-", "·": "-", "’": "'", "×": "x"})
_COMMAND = re.compile(
    r"\b(printkit (?:ballots|calibrate|check|desk|draw|kit|scan|score|template))\b(?: DIR\b)?"
)
_NAMED_IN_FULL = 6
_BAR_WIDTH = 24


def say(line: str, err: bool = False) -> None:
    """People's text stays text: it cannot move the cursor, or fail on a narrow encoding."""
    line = _CONTROL.sub(" ", line)
    encoding = getattr(sys.stderr if err else sys.stdout, "encoding", None) or "ascii"
    if not encoding.lower().startswith("utf"):
        line = line.translate(_PLAIN)
    click.echo(line.encode(encoding, "backslashreplace").decode(encoding), err=err)


def progress(doing: str, done: int, total: int) -> None:
    if not sys.stderr.isatty():
        return
    filled = _BAR_WIDTH * done // max(1, total)
    label = doing.encode("ascii", "replace").decode()[:34]
    line = f"[{'#' * filled:-<{_BAR_WIDTH}}] {done}/{total} {label}" if done < total else ""
    click.echo(f"\r{line:76}\r", err=True, nl=False)


def perform(folder: Path, make: Callable[[], Plan]) -> bool:
    """Make a plan, write it and report on it. Return whether all went well."""
    return report(*carry_out(folder, make))


def carry_out(folder: Path, make: Callable[[], Plan]) -> tuple[Plan, Written | None]:
    """Make a plan and write it, with no other command in between. A faulty one is not written."""
    with writing.exclusive(folder):
        plan = make()
        return plan, writing.write(plan) if plan.ok else None


def report(plan: Plan, written: Written | None) -> bool:
    show_problems(plan)
    if plan.ok:
        show_messages(plan)
    if written and (plan.ok or written.new):
        _show_written(written, complete=plan.ok)
    if plan.ok:
        show_next_step(plan)
    elif not (written and written.new):
        say("Nothing was written.", err=True)
    return plan.ok


def show_problems(plan: Plan) -> None:
    for line in describe(plan.problems):
        say(_with_folder(line, plan.folder), err=True)


def tell(plan: Plan) -> None:
    """Report on a command that writes nothing."""
    show_problems(plan)
    leave(plan.ok)
    show_messages(plan)
    show_next_step(plan)


def show_messages(plan: Plan) -> None:
    for line in plan.messages:
        say(_with_folder(line, plan.folder))


def show_next_step(plan: Plan) -> None:
    if plan.next_step:
        step = _with_folder(plan.next_step, plan.folder)
        say(f"Next: {step.replace('DIR/', f'{plan.folder}/')}")


def _with_folder(line: str, folder: Path) -> str:
    """Make each suggested command one that can be pasted."""
    typed = f'"{folder}"' if re.search(r"[\s&();']", str(folder)) else str(folder)
    return _COMMAND.sub(lambda match: match[1] if typed == "." else f"{match[1]} {typed}", line)


def leave(ok: bool) -> None:
    if not ok:
        raise click.exceptions.Exit(1)


def _show_written(written: Written, complete: bool) -> None:
    discreet = set(written.discreet)
    for verb, paths in (
        ("Wrote", [path for path in written.new if path not in discreet]),
        ("Brought up to date:", written.discreet if complete else []),
        ("Removed, as out of date:", written.removed),
    ):
        if len(paths) <= _NAMED_IN_FULL:
            for path in paths:
                say(f"{verb} {path}")
        else:
            for parent, count in _by_folder(paths):
                say(f"{verb} {counted(count, 'file')} in {parent}")
    if unchanged := set(written.unchanged) - discreet:
        say(f"Unchanged: {counted(len(unchanged), 'file')}.")
    elif not written.new and not written.unchanged:
        say("There was nothing to write.")


def _by_folder(paths: Sequence[Path]) -> list[tuple[Path, int]]:
    """Count files by folder, merging the deepest folders upwards until there are few."""
    parents = [path.parent for path in paths]
    while len(set(parents)) > _NAMED_IN_FULL:
        deepest = max(len(parent.parts) for parent in parents)
        parents = [parent.parent if len(parent.parts) == deepest else parent for parent in parents]
    return [(parent, parents.count(parent)) for parent in sorted(set(parents))]
