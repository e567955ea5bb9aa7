"""Deals delegates into districts, and districts into regions, as evenly as what is given allows."""

import heapq
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import count, product
from typing import NamedTuple

from printkit.games.ludium.rules.setup import Seat
from printkit.matching import normalise

REGIONS = ("Thalo", "Palvi", "Sysland", "Aroland")
DISTRICT_SIZE = 4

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


def district_range(seats: Sequence[Seat]) -> range:
    """Return the numbers of districts that keep what is given and leave no district empty."""
    named = {seat.district for seat in seats if seat.district}
    served = {seat.region for seat in seats if seat.district}
    unserved = {seat.region for seat in seats if seat.region} - served
    unseated = sum(not seat.district for seat in seats)
    return range(max(len(named) + len(unserved), 1), len(named) + unseated + 1)


def usual_districts(seats: Sequence[Seat]) -> int:
    sizes = Counter(seat.district for seat in seats if seat.district)
    wanted = round(len(seats) / max([DISTRICT_SIZE, *sizes.values()]))
    possible = district_range(seats)
    return min(max(wanted, possible[0]), possible[-1])


def deal(seats: Sequence[Seat], total: int) -> Seating:
    """`total` is within `district_range`. A district's delegates all give the same region."""
    # A region of one district could not vote: its delegates must also back others' statements.
    names = list(dict.fromkeys(seat.region for seat in seats if seat.region))
    names = names or list(REGIONS[: max(total // 2, 1)])
    regions = {seat.district: seat.region for seat in seats if seat.district}
    held = Counter(regions.values())
    for district in [district for district, region in regions.items() if not region]:
        regions[district] = min(names, key=held.__getitem__)
        held[regions[district]] += 1
    new_regions = _regions_of_new(seats, regions, names, total - len(regions))
    fresh = _district_names({normalise(name) for name in regions})
    regions.update(zip(fresh, sorted(new_regions, key=names.index), strict=False))
    by_region = dict(sorted(regions.items(), key=lambda pair: names.index(pair[1])))
    return Seating(by_region, _fill(seats, by_region))


def _regions_of_new(
    seats: Sequence[Seat], regions: Mapping[str, str], names: Sequence[str], new: int
) -> Iterator[str]:
    """Each new district goes to the most crowded region that has somebody to put in it."""
    waiting = Counter(seat.region for seat in seats if not seat.district)
    people = Counter(regions.get(seat.district, seat.region) for seat in seats)
    held = Counter(regions.values())
    share = people[""] / len(names)

    def need(region: str) -> tuple[bool, float]:
        must = not held[region] and waiting[region] > 0
        return must, (people[region] + share) / (held[region] + 0.5)

    for _ in range(new):
        region = max((name for name in names if waiting[name] or waiting[""]), key=need)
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


def _fill(seats: Sequence[Seat], regions: Mapping[str, str]) -> list[str]:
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
        for index in waiting[region]:
            size, turn, district = smallest[0]
            heapq.heapreplace(smallest, (size + 1, turn, district))
            districts[index] = district
            sizes[district] += 1
    return districts
