"""The papers of the Chair, the Judges and the scorekeepers."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from printkit.games.ludium.papers.kit_room import estimate_bank
from printkit.games.ludium.papers.kit_view import ChairsKit, Kit
from printkit.games.ludium.rules.setup import Delegate, District, Statement
from printkit.games.ludium.rules.speaker import districts_needed
from printkit.games.ludium.wording import say
from printkit.matching import normalise, unaccented
from printkit.papers.layouts.document import Document
from printkit.papers.paper import Item, Paper, Printout, single
from printkit.voting.codes import starter_codes

_SPARE_CODES_PER_DISTRICT = 3
_FEWEST_SPARE_CODES = 40


def _check_in(kit: Kit) -> list[Printout]:
    return single({**kit.values, "people": sorted(kit.setup.people, key=_alphabetical)})


def _alphabetical(person: Delegate) -> str:
    return unaccented(person.name)


def _each_election(kit: Kit) -> Iterator[Printout]:
    """Make a sheet for each region, and then one for the nation, whose region is empty."""

    def sheet(region: str, districts: Sequence[District]) -> Item:
        needed = [districts_needed(len(districts), not region, ballot) for ballot in (1, 2)]
        values = {"region": region, "districts": districts, "needed": needed}
        return Item({**kit.values, **values}, region or str(say("national")))

    if kit.setup.rules.speaker_race:
        regional = [sheet(region, districts) for region, districts in kit.setup.regions.items()]
        yield Printout([*regional, sheet("", kit.setup.districts)])


def _straw_polls(kit: Kit) -> Iterable[Printout]:
    return _each_election(kit) if kit.setup.rules.side_contests else ()


def _token_count(kit: Kit) -> list[Printout]:
    values = {**kit.values, "districts": kit.setup.districts}
    return single(values) if kit.setup.rules.crowns else []


def _running_order(kit: Kit) -> list[Printout]:
    values = {"bank": estimate_bank(kit.setup), "codes": _spare_codes(kit)}
    return single({**kit.values, **values})


def _spare_codes(kit: Kit) -> list[str]:
    """Return enough codes for the forms' rows that have none, and for later statements."""
    setup = kit.setup
    taken = {normalise(statement.code) for statement in (*setup.statements, *setup.reserved)}
    wanted = sum(
        _SPARE_CODES_PER_DISTRICT
        + max(0, setup.rules.statements_per_district - len(kit.opening(d)))
        for d in setup.districts
    )
    unused = (code for code in starter_codes() if code not in taken)
    return list(islice(unused, max(_FEWEST_SPARE_CODES, wanted)))


def _key(kit: ChairsKit) -> list[Printout]:
    agents = sorted(kit.secrets.agents, key=_alphabetical)
    values = {"agents": agents, "aims": kit.secrets.aims}
    return single({**kit.values, **values}) if kit.secrets.agents or kit.secrets.aims else []


def _hand_tally(kit: Kit) -> Iterator[Printout]:
    setup, rules = kit.setup, kit.setup.rules

    def sheet(region: str, districts: Sequence[District]) -> Item:
        known: list[Statement] = []
        if region or not rules.regional_rounds:
            known = [statement for d in districts for statement in kit.opening(d)]
            rows = max(len(known), len(districts) * rules.statements_per_district)
        else:
            rows = len(setup.regions) * rules.regional_platform
            rows = min(rows, len(districts) * rules.statements_per_district)
        # A further row for each district, for replacements and Speaker Additions.
        blanks = rows - len(known) + len(districts)
        values = {"region": region, "districts": districts, "statements": known, "blanks": blanks}
        return Item({**kit.values, **values}, region or str(say("national")))

    regions = setup.regions if rules.regional_rounds else {}
    sheets = [sheet(region, districts) for region, districts in regions.items()]
    copies = max(rules.regional_rounds, rules.national_rounds)
    yield Printout([*sheets, sheet("", setup.districts)], copies=copies)


_LOOSE_SHEETS = Document(single_sided=True)

PAPERS = (
    Paper("running-order", "Running order", "kit", "control", Document(), _running_order),
    Paper("key", "The Chair’s secret key", "kit", "control", Document(), _key),
    Paper("check-in", "Check-in list", "kit", "control", Document(), _check_in),
    Paper("straw-polls", "Straw-poll sheets", "kit", "control", _LOOSE_SHEETS, _straw_polls),
    Paper("roll-call-sheets", "Roll-call sheets", "kit", "control", _LOOSE_SHEETS, _each_election),
    Paper("token-count", "Token count", "kit", "control", Document(), _token_count),
    Paper("hand-tally", "Hand-tally sheets", "kit", "control", _LOOSE_SHEETS, _hand_tally),
)
