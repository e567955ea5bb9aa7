"""The pages and files that gave no ballot, kept until the count that may lack them is final."""

from collections.abc import Sequence
from typing import NamedTuple

from printkit.event.records import Records, digest


class Unread(NamedTuple):
    place: str
    message: str
    holder: str = ""
    """This is the token of the page's voter, if it could be read."""

    @property
    def mark(self) -> str:
        """Return the digest by which an entry says that the page has been dealt with."""
        return digest(ascii([self.place, self.message]).encode())[:12]


def record_name(poll: int) -> str:
    return f"unread-{poll}"


def unread_in(records: Records, poll: int) -> list[Unread]:
    return [Unread(*page) for page in records.get(record_name(poll)) or ()]


def note_unread(records: Records, poll: int, pages: Sequence[Unread]) -> None:
    if pages:
        records.put(record_name(poll), list(dict.fromkeys([*unread_in(records, poll), *pages])))
