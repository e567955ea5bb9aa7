"""Which entry workbooks a round gets, and who has a row in each."""

from collections.abc import Iterator
from itertools import islice

from printkit.event.folder import Event
from printkit.games.ludium.rules.setup import NATIONAL, Setup
from printkit.games.ludium.tables import DELEGATES
from printkit.lifecycle.issuing import EntryPile
from printkit.matching import slugs
from printkit.voting.codes import starter_codes
from printkit.voting.people import used_codes
from printkit.voting.poll import Poll
from printkit.voting.voters import Voter

_SPARE_CODES = 3


def spare_codes(event: Event) -> Iterator[str]:
    """Offer delegate codes for late arrivals. Not even their digits have been anybody's."""
    taken = {code.lstrip("drj") for code in used_codes(event, DELEGATES)}
    return (f"D{number}" for number in starter_codes() if number not in taken)


def piles(event: Event, setup: Setup, poll: Poll) -> Iterator[EntryPile]:
    """Each region has a pile of its own, also in a national round."""
    spares = spare_codes(event)
    for region, stem in slugs(setup.regions).items():
        scope = region if poll.is_split else NATIONAL
        districts = {district.name for district in setup.regions[region]}
        here = [v for v in poll.expected(scope) if poll.is_split or v.group in districts]
        rows = [Voter(code, "", expected=False) for code in islice(spares, _SPARE_CODES)]
        yield EntryPile(
            stem, region, scope, [*(voter for voter in here if not voter.absence), *rows]
        )
