"""A published sheet's revision and time, which change only when its figures do."""

import json
import os
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

from printkit.event.changes import Cause
from printkit.event.records import Records
from printkit.language import Worded, phrase
from printkit.problems import Place, Refusal

Upgrade = Callable[[Any], Any]
"""Turns figures as format 1 stored them into today's."""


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
    causes: Sequence[Cause] = ()
    """Of the change since the revision before."""

    def stamp(self, subject: object) -> str:
        return Worded.of(
            phrase("papers.stamp", subject=subject, number=self.number, time=self.time)
        )


def revise(
    records: Records,
    name: str,
    figures: Any,
    upgrade: Upgrade | None = None,
    causes: Sequence[Cause] = (),
) -> Revision:
    """The revision that publishes `figures`. It rises only when they change."""
    last = records.get(name)
    figures = json.loads(json.dumps(figures))
    if last and upgrade and records.formats[name] == 1:
        last = last | {part: last[part] and upgrade(last[part]) for part in ("figures", "previous")}
    if last and last["figures"] == figures:
        causes = list(map(Cause.from_record, last.get("causes", ())))
        return Revision(last["revision"], last["time"], last["previous"], False, causes)
    number, previous = (last["revision"] + 1, last["figures"]) if last else (1, None)
    time, causes = now(), causes if last else ()
    stored = {"figures": figures, "previous": previous, "causes": causes}
    records.put(name, {"revision": number, "time": time, **stored})
    return Revision(number, time, previous, True, causes)
