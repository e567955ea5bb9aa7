"""The scanned ballots that nobody has settled, at the desk or in their workbook."""

from collections.abc import Mapping, Sequence
from weakref import WeakKeyDictionary

from printkit.desk.reading import Snapshot
from printkit.desk.state import desk
from printkit.event.journal import BALLOTS, SCANS, standing
from printkit.papers.layouts.form_map import FormMap
from printkit.voting.scan.batches import MARK, SET_ASIDE
from printkit.voting.scan.waiting import Doubtful, doubtful, maps_in

_found: WeakKeyDictionary[Snapshot, tuple[Mapping[str, FormMap], Sequence[Doubtful]]]
_found = WeakKeyDictionary()


def dealt_with() -> set[str]:
    """Without those set aside, which stand again once they are scanned again."""
    entries = (entry for entry in standing(desk.store.entries[:]) if SET_ASIDE not in entry.row)
    return {e.row[MARK] for e in entries if e.table in (BALLOTS, SCANS) and MARK in e.row}


def waiting(latest: Snapshot) -> list[Doubtful]:
    gone, boxes = dealt_with(), {box.poll.name: box for box in desk.store.boxes()}
    scanned = {n: [b for b in box.ballots if b.came_by == "scan"] for n, box in boxes.items()}
    return [
        one
        for one in _from_records(latest)[1]
        if one.mark not in gone
        and not any(map(one.is_confirmed_by, scanned.get(one.poll.name, ())))
    ]


def maps(latest: Snapshot) -> Mapping[str, FormMap]:
    return _from_records(latest)[0]


def _from_records(latest: Snapshot) -> tuple[Mapping[str, FormMap], Sequence[Doubtful]]:
    if latest.game is None:
        return {}, ()
    if latest not in _found:
        event = latest.game.event
        forms, boxes = maps_in(event.records), desk.store.boxes()
        _found[latest] = forms, [one for box in boxes for one in doubtful(event, box.poll, forms)]
    return _found[latest]
