"""Who typed a ballot at the desk, which double entry and the keypad's undo go by."""

from printkit.desk.state import desk, who
from printkit.event.journal import Entry
from printkit.problems import JOURNAL
from printkit.voting.ballot import Ballot
from printkit.voting.differences import agree
from printkit.voting.poll import Poll
from printkit.voting.read.entries import ballot_of


def typist_of(ballot: Ballot) -> str | None:
    """None for one from a file, a scanner or a phone."""
    is_typed_here = ballot.place.file == JOURNAL and ballot.came_by == "typist"
    return desk.store.entries[ballot.place.row - 1].who if is_typed_here else None


def repeats_own_typing(poll: Poll, entry: Entry) -> bool:
    """Under double entry it proves nothing, since a typist may misread a paper twice."""
    new = ballot_of(entry, poll.nouns)
    earlier = desk.store.ballots_of(poll.name, new.voter) if poll.double_entry else ()
    return any(typist_of(ballot) == who().name and agree(poll, ballot, new) for ballot in earlier)


def with_its_copies(poll: Poll, entry: Entry) -> list[Ballot]:
    """What still stands of a typed ballot. Picking it in a difference may have copied it."""
    own, entries = ballot_of(entry, poll.nouns), desk.store.entries

    def is_copy(ballot: Ballot) -> bool:
        if ballot.place.file != JOURNAL or ballot.place.row < entry.number:
            return False
        first_of_batch = entries[entries[ballot.place.row - 1].batch - 1]
        return first_of_batch.kind == "strike" and agree(poll, own, ballot)

    standing = desk.store.ballots_of(poll.name, own.voter)
    if all(ballot.place != own.place for ballot in standing):
        return []
    return [own, *filter(is_copy, standing if own.voter else ())]
