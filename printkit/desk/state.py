"""One running desk, and how a route finds it."""

from pathlib import Path
from typing import cast

from flask import current_app, g
from werkzeug.local import LocalProxy

from printkit.desk.jobs import Jobs
from printkit.desk.keys import Keys, Person
from printkit.desk.reach import AllowedHosts
from printkit.desk.store import Store


class Desk:
    def __init__(self, folder: Path, reach: AllowedHosts) -> None:
        self.folder, self.reach = folder, reach
        self.keys = Keys(folder)
        self.store = Store(folder)
        self.jobs = Jobs(folder)

    def close(self) -> None:
        self.store.close()
        self.jobs.close()


desk = cast(Desk, LocalProxy(lambda: current_app.extensions["desk"]))


def who() -> Person:
    return cast(Person, g.get("who") or Person())
