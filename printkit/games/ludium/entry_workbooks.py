"""Which entry workbooks a round gets, and who has a row in each."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from printkit.event.folder import Event
from printkit.games.ludium.rules.play import Issued
from printkit.games.ludium.rules.setup import NATIONAL, Setup
from printkit.games.ludium.tables import DELEGATES
from printkit.matching import slug, slugs
from printkit.voting.codes import starter_codes
from printkit.voting.people import used_codes
from printkit.voting.poll import Poll
from printkit.voting.voters import Voter

_SPARE_CODES = 3


def spare_codes(event: Event) -> Iterator[str]:
    """Delegate codes for late arrivals. Not even their digits have been anybody's."""
    taken = {code.lstrip("drj") for code in used_codes(event, DELEGATES)}
    return (f"D{number}" for number in starter_codes() if number not in taken)


def entry_workbooks(
    setup: Setup, poll: Poll, issued: Issued, newcomers: Sequence[Voter], event: Event, accent: str
) -> dict[Path, bytes]:
    """One for each region, or two for double entry.

    One that has been made is a person's, so a reissue and late arrivals get further ones.
    """
    from printkit.voting.entry_workbook import entry_workbook  # Slow to import.

    typings = {"": "", "-second": ", second typing"} if poll.double_entry else {"": ""}
    reissue = f"-reissue-{issued.printing - 1}" if issued.printing > 1 else ""
    files, spares, folder = {}, spare_codes(event), event.ballots / poll.folder
    for region, name in slugs(setup.regions).items():
        scope = region if poll.is_split else NATIONAL
        districts = {district.name for district in setup.regions[region]}
        here = [v for v in poll.expected(scope) if poll.is_split or v.group in districts]
        everyone = [voter for voter in here if not voter.absence]
        everyone += [Voter(code, "", expected=False) for code in islice(spares, _SPARE_CODES)]
        late = [voter for voter in newcomers if voter in here]
        for suffix, note in typings.items():
            path, voters = folder / f"{name}{suffix}{reissue}.xlsx", everyone
            if path.exists() and late:
                path, voters = path.with_stem(f"{path.stem}-late-{slug(late[0].code)}"), late
            if not path.exists():
                files[path] = entry_workbook(poll, region + note, voters, poll.lists[scope], accent)
    return files
