"""Deals delegates into districts, and districts into regions, as evenly as what is given allows."""

import heapq
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain, count, product
from typing import NamedTuple

from printkit.games.ludium.rules.playable import FEWEST_DISTRICTS
from printkit.games.ludium.rules.setup import Seat
from printkit.matching import normalise

REGIONS = ("Thalo", "Palvi", "Sysland", "Aroland")
DISTRICT_SIZE = 4

_SMALLEST_DISTRICT = 2

# Each starts with its own letter, so that a few keys find a district.
_STEMS = (
    "Alder Birch Clover Dun Elder Fern Gorse Hazel Iris Juniper Kestrel Lark Marl Nettle Otter "
    "Pine Quill Rowan Sedge Thorn Umber Vetch Wren"
)
_ENDINGS = "ford wick mere stead holm gate combe leigh"


class Seating(NamedTuple):
    regions: dict[str, str]
    """Each district's region."""
    districts: list[str]
    """Each delegate's district, in the roster's order."""

    @property
    def region_sizes(self) -> Mapping[str, int]:
        return Counter(self.regions.values())


class Grouping(NamedTuple):
    """A column such as School, whose groups are spread across the districts or kept together."""

    groups: Sequence[str]
    """Each delegate's, in the roster's order. Blank is no group."""
    together: bool


def district_range(seats: Sequence[Seat]) -> range:
    """Return the numbers of districts that keep what is given and leave no district empty."""
    named = {seat.district for seat in seats if seat.district}
    served = {seat.region for seat in seats if seat.district}
    unserved = {seat.region for seat in seats if seat.region} - served
    unseated = sum(not seat.district for seat in seats)
    return range(max(len(named) + len(unserved), 1), len(named) + unseated + 1)


def usual_districts(seats: Sequence[Seat], has_regions: bool = True) -> int:
    """Return a number of districts of about the usual size, which the regions can share equally."""
    possible = district_range(seats)
    size = max([DISTRICT_SIZE, *Counter(s.district for s in seats if s.district).values()])
    given = Counter(seat.region for seat in seats if seat.region)
    regions = len(given) or (_usual_regions(len(seats)) if has_regions else 1)
    each = max(FEWEST_DISTRICTS, round(len(seats) / size / regions))
    if all(seat.region for seat in seats):
        # The smallest region may have too few people for as many districts as the others.
        each = max(FEWEST_DISTRICTS, min(each, min(given.values()) // _SMALLEST_DISTRICT))
        return _nearest(sum(min(each, people) for people in given.values()), possible)
    while regions * each < possible[0]:
        each += 1
    return _nearest(regions * each, possible)


def _usual_regions(people: int) -> int:
    """Three regions come as soon as they can be filled, since two can tie the race for Speaker."""
    if people >= len(REGIONS) * FEWEST_DISTRICTS * DISTRICT_SIZE:
        return len(REGIONS)
    return max(1, min(3, people // (FEWEST_DISTRICTS * (DISTRICT_SIZE - 1))))


def _nearest(wanted: int, possible: range) -> int:
    return min(max(wanted, possible[0]), possible[-1])


def _equal_regions(districts: int) -> int:
    """Return the most regions that can each have the same number of districts, and enough."""
    counts = range(2, len(REGIONS) + 1)
    fitting = (n for n in counts if districts % n == 0 and districts // n >= FEWEST_DISTRICTS)
    return max(fitting, default=1)


def deal(
    seats: Sequence[Seat], total: int, grouping: Grouping | None = None, has_regions: bool = True
) -> Seating:
    """`total` is within `district_range`. A district's delegates all give the same region."""
    names = list(dict.fromkeys(seat.region for seat in seats if seat.region))
    names = names or list(REGIONS[: _equal_regions(total) if has_regions else 1])
    regions = {seat.district: seat.region for seat in seats if seat.district}
    held = Counter(regions.values())
    for district in [district for district, region in regions.items() if not region]:
        regions[district] = min(names, key=held.__getitem__)
        held[regions[district]] += 1
    new_regions = _regions_of_new(seats, regions, names, total - len(regions))
    fresh = _district_names({normalise(name) for name in regions})
    regions.update(zip(fresh, sorted(new_regions, key=names.index), strict=False))
    by_region = dict(sorted(regions.items(), key=lambda pair: names.index(pair[1])))
    return Seating(by_region, _fill(seats, by_region, grouping))


def _regions_of_new(
    seats: Sequence[Seat], regions: Mapping[str, str], names: Sequence[str], new: int
) -> Iterator[str]:
    """Each new district goes to the region with the fewest, of those that have somebody for it."""
    waiting = Counter(seat.region for seat in seats if not seat.district)
    held = Counter(regions.values())
    for _ in range(new):
        open_regions = (name for name in names if waiting[name] or waiting[""])
        region = min(open_regions, key=lambda name: (held[name], -waiting[name]))
        waiting[region if waiting[region] else ""] -= 1
        held[region] += 1
        yield region


def _district_names(taken: Collection[str]) -> Iterator[str]:
    stems, endings = _STEMS.split(), _ENDINGS.split()
    for lap in count(1):
        for shift, (at, stem) in product(range(len(endings)), enumerate(stems)):
            name = stem + endings[(at + shift) % len(endings)] + (f" {lap}" if lap > 1 else "")
            if normalise(name) not in taken:
                yield name


def _fill(
    seats: Sequence[Seat], regions: Mapping[str, str], grouping: Grouping | None
) -> list[str]:
    """Each delegate joins the smallest district open to them. Those bound to a region go first."""
    districts = [seat.district for seat in seats]
    sizes = Counter(districts)
    waiting: dict[str, list[int]] = {}
    for index, seat in enumerate(seats):
        if not seat.district:
            waiting.setdefault(seat.region, []).append(index)
    # Taking the regions in turn spreads the odd delegates over them.
    turns: Counter[str] = Counter()
    order: dict[str, tuple[int, int]] = {}
    for district, region in regions.items():
        order[district] = (turns[region], len(order))
        turns[region] += 1
    for region in sorted(waiting, key=lambda name: not name):
        smallest = sorted((sizes[d], order[d], d) for d in regions if region in ("", regions[d]))
        places = []
        for _ in waiting[region]:
            size, turn, district = smallest[0]
            heapq.heapreplace(smallest, (size + 1, turn, district))
            places.append(district)
            sizes[district] += 1
        for index, district in _take_places(waiting[region], places, grouping):
            districts[index] = district
    return districts


def _take_places(
    people: Sequence[int], places: Sequence[str], grouping: Grouping | None
) -> Iterator[tuple[int, str]]:
    """`places` goes round the districts, so people who take them in turn are spread out."""
    groups: dict[str, list[int]] = {}
    for index in people:
        groups.setdefault(grouping.groups[index] if grouping else "", []).append(index)
    if not (grouping and grouping.together):
        yield from zip(chain(*groups.values()), places, strict=True)
        return
    ungrouped, room = groups.pop("", []), Counter(places)
    piles = list(groups.values())
    while piles:
        # A group that exactly fills a district is seated before a larger one can split it.
        sizes = set(room.values())
        pile = max(piles, key=lambda pile: (len(pile) in sizes, len(pile)))
        holding = [district for district in room if room[district] >= len(pile)]
        district = min(holding, key=room.__getitem__) if holding else room.most_common(1)[0][0]
        while pile and room[district]:
            room[district] -= 1
            yield pile.pop(0), district
        piles = [pile for pile in piles if pile]
    yield from zip(ungrouped, room.elements(), strict=True)
