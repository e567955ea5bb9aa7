"""The one function that writes a plan."""

import errno
import os
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from printkit import lazy
from printkit.event.appending import append_entries
from printkit.event.plan import REPRINTS, Changes, Plan
from printkit.event.records import digest, wrap
from printkit.problems import JOURNAL, Message, Place, Refusal, Remedy
from printkit.retrying import HELD, retried

LEDGER = "outputs"
_UNFINISHED = ".printkit-unfinished"

Ledger = dict[str, list[str]]
"""The ledger lists each output's group, and then a digest of each content that it may have."""


@dataclass
class Written:
    new: list[Path] = field(default_factory=list)
    unchanged: list[Path] = field(default_factory=list)
    removed: list[Path] = field(default_factory=list)
    discreet: list[Path] = field(default_factory=list)
    """It may be a secret whether these files changed, so messages must not say."""


@contextmanager
def exclusive(folder: Path) -> Iterator[None]:
    """Wait for any other printkit command on this folder. The lock dies with its process."""
    name = f"printkit-{digest(os.fsencode(folder.resolve()))[:24]}.lock"
    with ExitStack() as held:
        with suppress(OSError):  # With no lock to be had, `write` still notices a changed record.
            path = Path(tempfile.gettempdir(), name)
            held.enter_context(lazy.filelock.FileLock(path, is_singleton=True))
        yield


def write(plan: Plan) -> Written:
    """Save records, then everything else, each file atomically. Failures join the plan's problems.

    Every file is first written out beside its place, so a full disk changes nothing.
    """
    written = Written()
    if not plan.ok:
        return written
    staged: dict[Path, Path] = {}
    with exclusive(plan.folder):
        try:
            _write(plan, staged, written)
            if plan.ok and plan.changes.entries:
                append_entries(plan.folder, plan.changes.entries, plan.changes.journal_length)
                written.new.append(plan.folder / JOURNAL)
        except Refusal as refusal:
            plan.problems.extend(refusal.problems)
        except OSError as error:
            _report(plan, Path(error.filename or plan.folder), error)
        finally:
            for temporary in staged.values():
                with suppress(OSError):
                    temporary.unlink(missing_ok=True)
    return written


def replace(path: Path, data: bytes) -> None:
    """Replace a user's file atomically. Raise `OSError` on failure."""
    path, staged = path.resolve(), dict[Path, Path]()
    try:
        _stage({path: data}, staged, durable=True)
        _put_in_place(staged[path], path)
    finally:
        for temporary in staged.values():
            temporary.unlink(missing_ok=True)


def _write(plan: Plan, staged: dict[Path, Path], written: Written) -> None:
    changes, records = plan.changes, plan.changes.records
    if records and not records.are_as_read():
        found = "another printkit command has changed this event meanwhile. Run this one again."
        message = Message(Remedy(found, "the event has changed meanwhile. Try again."))
        plan.problems.error(Place("records"), message)
        return
    before: Ledger = (records.get(LEDGER) if records else None) or {}
    made = {name: [out.group, digest(out.data)] for name, out in changes.outputs.items()}
    # Until the last file is in place, either content may be found there.
    during = before | {
        name: list(dict.fromkeys(entry + before.get(name, [])[1:])) for name, entry in made.items()
    }
    essential = {path: data for path, data in changes.once.items() if not path.exists()}
    essential |= changes.replaced
    if records:
        records.put(LEDGER, during or records.get(LEDGER))
        essential = {records.path(name): data for name, data in records.changed.items()} | essential
    outputs = {changes.path(name): output.data for name, output in changes.outputs.items()}
    written.unchanged = [path for path, data in outputs.items() if _has_content(path, data)]
    secret_roots = [root for name, root in changes.roots.items() if name in ("private", "control")]
    written.discreet = [
        path for path in outputs if path.exists() and any(map(path.is_relative_to, secret_roots))
    ]
    for path in written.unchanged:
        del outputs[path]
    _stage(essential, staged, durable=True)
    _stage(outputs, staged, durable=False)
    for path in essential:
        _put_in_place(staged[path], path)
    written.new += [path for path in essential if path in changes.once]
    for path in outputs:
        try:
            _put_in_place(staged[path], path)
            written.new.append(path)
        except OSError as error:
            _report(plan, path, error)
    stale = _stale(before, made, changes)
    _remove(plan, {changes.path(name): entry for name, entry in stale.items()}, written)
    _remove(plan, _left_behind(plan, before), written)
    ledger = {name: entry for name, entry in before.items() if name not in stale} | made
    if records and plan.ok and ledger != during:
        replace(records.path(LEDGER), wrap(ledger))


def _put_in_place(temporary: Path, path: Path) -> None:
    try:
        retried(partial(temporary.replace, path))
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error


def _stage(files: Mapping[Path, bytes], staged: dict[Path, Path], durable: bool) -> None:
    for folder in dict.fromkeys(path.parent for path in files):
        folder.mkdir(parents=True, exist_ok=True)
        for left_over in folder.glob(f"{_UNFINISHED}-*"):
            if left_over not in staged.values():
                with suppress(OSError):
                    left_over.unlink()
    for path, data in files.items():
        staged[path] = path.with_name(f"{_UNFINISHED}-{os.getpid()}-{len(staged)}")
        try:
            with staged[path].open("wb") as file:
                file.write(data)
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(path)) from error


def _has_content(path: Path, data: bytes) -> bool:
    with suppress(OSError):
        return path.stat().st_size == len(data) and retried(path.read_bytes) == data
    return False


def _stale(before: Ledger, made: Ledger, changes: Changes) -> Ledger:
    """Return the files that a remade group no longer has, and reprints of changed papers."""
    gone = {n: e for n, e in before.items() if n not in made and _is_remade(e[0], changes)}
    changed = [e for n, e in made.items() if n in before and e[1] not in before[n][1:]]
    outdated = {f"{REPRINTS}/{group}" for group, *_ in (*gone.values(), *changed)}
    return gone | {n: e for n, e in before.items() if e[0] in outdated}


def _is_remade(group: str, changes: Changes) -> bool:
    return any(f"{group}/".startswith(f"{remade}/") for remade in changes.remade)


def _left_behind(plan: Plan, before: Ledger) -> dict[Path, list[str]]:
    """Return the files left in output/public/ after [folders] has moved it."""
    usual, public = plan.folder / "output" / "public", plan.changes.roots.get("public")
    if public is None or public.resolve() == usual.resolve():
        return {}
    return {
        usual.parent / name: entry
        for name, entry in before.items()
        if name.startswith("public/") and _is_remade(entry[0], plan.changes)
    }


def _remove(plan: Plan, stale: Mapping[Path, list[str]], written: Written) -> None:
    for path, (_, *digests) in stale.items():
        try:
            if not path.is_file():
                continue
            if digest(retried(path.read_bytes)) not in digests:
                message = "this file is out of date, but someone has edited it, so it stays."
                plan.problems.warning(_place(plan, path), message, "edited output")
                continue
            retried(path.unlink)
            written.removed.append(path)
        except OSError as error:
            _report(plan, path, error, "removed")
        if path.parent not in plan.changes.roots.values():
            with suppress(OSError):
                path.parent.rmdir()


def _place(plan: Plan, path: Path) -> Place:
    inside = path != plan.folder and path.is_relative_to(plan.folder)
    return Place((path.relative_to(plan.folder) if inside else path).as_posix())


def _report(plan: Plan, path: Path, error: OSError, verb: str = "written") -> None:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        remedy = "Make room on the disk"
    else:
        remedy = "Close it in any other program, check that its folder may be changed"
    again = Remedy("run the command again.", "try again.")
    message = Message(f"this could not be {verb} ({error.strerror}). {remedy}, and ", again)
    plan.problems.error(_place(plan, path), message, HELD)
