"""Each district's IP as it was last published, which is all that its phones may show."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from printkit.event.folder import Event
from printkit.event.inputs import stamp_of
from printkit.event.records import Records
from printkit.games.ludium.rules.play import Play
from printkit.games.ludium.rules.setup import Delegate
from printkit.lifecycle.migration import migrate
from printkit.matching import normalise
from printkit.problems import Problems

RECORD = "published-accounts"


class AccountLine(NamedTuple):
    reason: str
    amount: int


Rounds = Sequence[tuple[int | None, Sequence[AccountLine]]]
"""The latest first. None stands for the end."""


class Account(NamedTuple):
    after: int = 0
    """The last round that was final."""
    ip: int = 0
    rounds: Rounds = ()


def save_accounts(event: Event, play: Play) -> None:
    """The reasons are kept in the words that the published sheets have."""
    districts: dict[str, Any] = {}
    for district in play.setup.districts:
        members = [normalise(person.code) for person in district.members]
        districts[normalise(district.name)] = {"members": members, "items": [], "ip": 0}
    with event.voice.speaking():
        for posting in play.postings:
            own = districts.get(normalise(posting.holder))
            if own and posting.unit == "ip" and not play.is_provisional(posting):
                number = None if posting.round == play.setup.rules.end else posting.round
                own["items"].append([number, posting.reason, posting.amount])
                own["ip"] += posting.amount
    after = sum(past.final for past in play.rounds)
    event.records.put(RECORD, {"after": after, "districts": districts})


def account_of(person: Delegate, records_folder: Path) -> Account:
    """Read from the disk, so that it changes with the screen and not when the desk next scores."""
    stored = _accounts(records_folder, stamp_of(records_folder / f"{RECORD}.json"))
    if stored is None:
        return Account()
    districts = stored["districts"]
    # A district that has been renamed since is found by its members.
    renamed = (own for own in districts.values() if normalise(person.code) in own["members"])
    own: Any = districts.get(normalise(person.district)) or next(renamed, {"items": [], "ip": 0})
    rounds: dict[int | None, list[AccountLine]] = {}
    for number, reason, amount in own["items"]:
        rounds.setdefault(number, []).append(AccountLine(reason, amount))
    return Account(stored["after"], own["ip"], list(rounds.items())[::-1])


@lru_cache(maxsize=1)
def _accounts(folder: Path, stamp: Hashable) -> Any:
    migrate(records := Records(folder, Problems()))
    return records.get(RECORD)
