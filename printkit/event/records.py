"""What printkit must remember, as JSON files that carry a format number and a checksum."""

import hashlib
import json
import os
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from printkit.problems import Place, Problems, Refusal

FORMAT = 1


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _checksum(data: Any) -> str:
    return digest(json.dumps(data, sort_keys=True, separators=(",", ":")).encode())[:16]


class Records:
    """Everything in records/, and the changes that a command means to make to it."""

    def __init__(self, folder: Path, problems: Problems) -> None:
        self.folder = folder
        self.changed: dict[str, bytes] = {}
        self._data: dict[str, Any] = {}
        self._as_read: dict[str, bytes] = {}
        for path in self._files():
            try:
                self._as_read[path.stem] = path.read_bytes()
                self._data[path.stem] = _unwrap(path.name, self._as_read[path.stem])
            except OSError as error:
                place = Place(f"records/{path.name}")
                problems.error(place, f"this record cannot be read: {error.strerror}.")
            except Refusal as refusal:
                problems.extend(refusal.problems)

    def get(self, name: str) -> Any:
        """None when there is no such record."""
        return self._data.get(name)

    def put(self, name: str, data: Any) -> None:
        """Nothing is saved until the plan is written."""
        data = json.loads(json.dumps(data))
        if data != self._data.get(name):
            self._data[name] = data
            self.changed[name] = wrap(data)

    def path(self, name: str) -> Path:
        return self.folder / f"{name}.json"

    def are_as_read(self) -> bool:
        """False when another command has saved a record since."""
        return {path.stem: path.read_bytes() for path in self._files()} == self._as_read

    def _files(self) -> list[Path]:
        # Not glob, which takes a folder that may not be read for an empty one.
        paths = self.folder.iterdir() if self.folder.is_dir() else ()
        return sorted(p for p in paths if p.suffix == ".json" and not p.name.startswith("."))


def wrap(data: Any) -> bytes:
    record = {"format": FORMAT, "checksum": _checksum(data), "data": data}
    return json.dumps(record, separators=(",", ":")).encode() + b"\n"


def _unwrap(name: str, stored: bytes) -> Any:
    place = Place(f"records/{name}")
    try:
        record = json.loads(stored)
        if record["format"] > FORMAT:
            found = f"this record has format {record['format']}, from a newer printkit."
            raise Refusal(place, f"{found} Upgrade printkit.")
        if record["format"] == FORMAT and record["checksum"] == _checksum(record["data"]):
            return record["data"]
    except (ValueError, KeyError, TypeError, RecursionError):
        pass
    remedy = "Restore it from a copy. Failing that delete it, and printkit forgets what it held."
    raise Refusal(place, f"this record is damaged or has been edited. {remedy}")


def now() -> str:
    """The local time as sheets print it, or SOURCE_DATE_EPOCH in UTC."""
    fixed = os.environ.get("SOURCE_DATE_EPOCH", "").strip()
    try:
        moment = datetime.fromtimestamp(int(fixed), UTC) if fixed else datetime.now()
    except (ValueError, OverflowError, OSError):
        raise Refusal(Place("SOURCE_DATE_EPOCH"), "it must be a count of seconds.") from None
    return moment.strftime("%Y-%m-%d %H:%M")


class Revision(NamedTuple):
    number: int
    time: str
    previous: Any
    """The figures of the revision before; None for the first."""
    is_new: bool

    def stamp(self, subject: str) -> str:
        return f"{subject} · Revision {self.number} · {self.time}"


def revise(records: Records, name: str, figures: Any) -> Revision:
    """The revision that publishes `figures`. It rises only when they change."""
    last = records.get(name)
    figures = json.loads(json.dumps(figures))
    if last and last["figures"] == figures:
        return Revision(last["revision"], last["time"], last["previous"], is_new=False)
    number, previous = (last["revision"] + 1, last["figures"]) if last else (1, None)
    time = now()
    records.put(name, {"revision": number, "time": time, "figures": figures, "previous": previous})
    return Revision(number, time, previous, is_new=True)
