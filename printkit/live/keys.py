"""The keys by which the Chair and the scorekeepers are known."""

import hmac
import json
import os
import secrets
import threading
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from printkit.live.roles import CHAIR, SCOREKEEPER, Person
from printkit.problems import Place, Refusal
from printkit.retrying import retried

FILE = "secret/desk-keys.json"
FORMAT = 1


class Scorekeeper(NamedTuple):
    name: str
    key: str


class Keys:
    def __init__(self, folder: Path) -> None:
        self._folder, self._path = folder, folder / FILE
        self._lock = threading.Lock()
        self.chair = _new_key()
        self.scorekeepers: Sequence[Scorekeeper] = []
        if self._path.exists():
            self._read()
        else:
            self._save([])

    def holder(self, key: str) -> Person | None:
        known = [(self.chair, Person(CHAIR, "Chair"))]
        known += [(one.key, Person(SCOREKEEPER, one.name)) for one in self.scorekeepers]
        typed = key.encode(errors="replace")
        found = [person for own, person in known if hmac.compare_digest(own.encode(), typed)]
        return found[0] if found else None

    def hand_out(self, name: str) -> Scorekeeper:
        """Give a scorekeeper a key. One who has a key already keeps it."""
        with self._lock:
            if all(one.name != name for one in self.scorekeepers):
                self._save([*self.scorekeepers, Scorekeeper(name, _new_key())])
            return next(one for one in self.scorekeepers if one.name == name)

    def withdraw(self, name: str) -> None:
        with self._lock:
            self._save([one for one in self.scorekeepers if one.name != name])

    def _read(self) -> None:
        try:
            stored = json.loads(self._path.read_bytes())
            self.chair = stored["chair"]
            self.scorekeepers = [Scorekeeper(*pair) for pair in stored["scorekeepers"].items()]
            keys = [self.chair, *stored["scorekeepers"].values()]
            if stored["format"] == FORMAT and all(len(key.strip()) >= 16 for key in keys):
                return
        except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
            pass
        message = "the desk cannot read its keys. Delete this file, and hand out the new links."
        raise Refusal(Place(FILE), message)

    def _save(self, scorekeepers: Sequence[Scorekeeper]) -> None:
        stored = {"format": FORMAT, "chair": self.chair, "scorekeepers": dict(scorekeepers)}
        save_secret(self._folder, FILE, json.dumps(stored, indent=1).encode())
        self.scorekeepers = scorekeepers


_saving = threading.Lock()


def save_secret(folder: Path, name: str, content: bytes) -> None:
    path = folder / name
    staged = path.with_name(f".{path.name}")
    try:
        with _saving:
            path.parent.mkdir(parents=True, exist_ok=True)
            staged.touch(0o600)
            with staged.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            retried(partial(staged.replace, path))
    except OSError as error:
        message = f"this could not be written ({error.strerror}). Check the disk and folder."
        raise Refusal(Place(name), message) from None


def _new_key() -> str:
    return secrets.token_hex(16)
