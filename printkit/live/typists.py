"""Who typed a ballot at the desk, which double entry and the keypad's undo go by."""

from printkit.event.journal import Entry
from printkit.live.snapshot import Snapshot
from printkit.problems import JOURNAL
from printkit.voting.ballot import Ballot
from printkit.voting.differences import agree
from printkit.voting.poll import Poll
from printkit.voting.read.entries import ballot_of


def typist_of(snapshot: Snapshot, ballot: Ballot) -> str | None:
    """Return None for a ballot from a file, a scanner or a phone."""
    is_typed_here = ballot.place.file == JOURNAL and ballot.came_by == "typist"
    return snapshot.entries[ballot.place.row - 1].who if is_typed_here else None


def repeats_own_typing(snapshot: Snapshot, poll: Poll, entry: Entry, typist: str) -> bool:
    """Under double entry a repeat proves nothing, since a typist may misread a paper twice."""
    new = ballot_of(entry, poll.nouns)
    earlier = snapshot.ballots_of(poll.name, new.voter) if poll.double_entry else ()
    return any(
        typist_of(snapshot, ballot) == typist and agree(poll, ballot, new) for ballot in earlier
    )


def with_its_copies(snapshot: Snapshot, poll: Poll, entry: Entry) -> list[Ballot]:
    """What still stands of a typed ballot. Picking it in a difference may have copied it."""
    own, entries = ballot_of(entry, poll.nouns), snapshot.entries

    def is_copy(ballot: Ballot) -> bool:
        if ballot.place.file != JOURNAL or ballot.place.row < entry.number:
            return False
        first_of_batch = entries[entries[ballot.place.row - 1].batch - 1]
        return first_of_batch.kind == "strike" and agree(poll, own, ballot)

    standing = snapshot.ballots_of(poll.name, own.voter)
    if all(ballot.place != own.place for ballot in standing):
        return []
    return [own, *filter(is_copy, standing if own.voter else ())]
