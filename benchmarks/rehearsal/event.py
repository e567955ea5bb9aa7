"""The folder that the day starts with."""

from typing import NamedTuple

from benchmarks.conventions import REGIONS, WORDS, save
from benchmarks.rehearsal.count import OWN_VOTES, Count


class Size(NamedTuple):
    people: int
    districts: int
    regions: int
    scans: int
    """In each round."""


FULL, SMALL = Size(400, 100, 4, 5), Size(16, 8, 2, 2)

# Compact ballots have one side to scan. A low limit on own votes makes a voter's district matter.
_SETTINGS = f"""game = "ludium"
[rules]
phones = true
speaker_race = false
max_own_votes = {OWN_VOTES}
[print]
ballots = "compact"
"""


def set_up(folder, size, chance):
    """Write the event, and give a count that knows the same."""
    regions = {f"District {n + 1}": REGIONS[n % size.regions] for n in range(size.districts)}
    names = list(regions)
    homes = {f"D{n + 1}": names[n % size.districts] for n in range(size.people)}
    creators = {str(101 + n): names[n // 7] for n in range(7 * size.districts)}
    wording = {code: " ".join(chance.choices(WORDS.split(), k=10)) for code in creators}
    save(
        folder / "event.xlsx",
        Districts=[("District", "Region"), *regions.items()],
        Delegates=[("Code", "Name", "District"), *((c, f"Zoë {c}", d) for c, d in homes.items())],
        Statements=[
            ("Code", "District", "Text", "Category"),
            *((int(code), district, wording[code], "Town") for code, district in creators.items()),
        ],
    )
    (folder / "event.toml").write_text(_SETTINGS, encoding="utf-8")
    return Count(regions, homes, creators, wording)
