"""Who and what a convention starts with."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from printkit.games.ludium.rules.colours import Colours, colours_of
from printkit.games.ludium.schedule import Schedule
from printkit.games.ludium.settings import Prices, Rules
from printkit.games.ludium.timetable import Timetable, build_timetable
from printkit.language import Worded, quoted
from printkit.matching import normalise
from printkit.pdf.colour import parse_colour
from printkit.problems import Place, did_you_mean
from printkit.sheets.fields import FromRow
from printkit.sheets.table import Row
from printkit.voting.voters import Directory

NATIONAL = "national"
KOITHUO: str = Worded("Koithuo")
REPORTERS: str = Worded("Reporters")


class Seat(NamedTuple):
    """Where a delegate sits. A roster may leave either blank."""

    district: str
    region: str


@dataclass(frozen=True, eq=False)
class Delegate(FromRow):
    """Anyone in Delegates. Reporters and judges have no district or region."""

    code: str
    name: str
    role: str
    district: str
    region: str
    absent: bool
    first_round: int | None
    last_round: int | None
    place: Place
    _row: Row | None = field(repr=False)

    def attends(self, round_number: int) -> bool:
        first, last = self.first_round or 1, self.last_round or round_number
        return not self.absent and first <= round_number <= last

    def __str__(self) -> str:
        return f"{self.name} ({self.code})"


@dataclass(frozen=True, eq=False)
class District(FromRow):
    name: str
    region: str
    members: Sequence[Delegate]
    """No-shows are not among them."""
    nominee: Delegate | None
    place: Place
    _row: Row | None = field(repr=False)

    @property
    def typed_colour(self) -> str:
        return self._row["Colour"] if self._row else ""


@dataclass(frozen=True)
class Statement(FromRow):
    code: str
    district: str
    text: str
    place: Place = field(compare=False)
    """Where it was created."""
    category: str = ""
    _row: Row | None = field(default=None, repr=False, compare=False)


@dataclass(frozen=True)
class Setup:
    """The public tables, checked. Districts that never came are in `left_out` and nowhere else."""

    rules: Rules
    prices: Prices
    people: Sequence[Delegate]
    districts: Sequence[District]
    left_out: Sequence[District]
    statements: Sequence[Statement]
    """The opening ones, including those of districts that are left out."""
    reserved: Sequence[Statement] = ()
    """Rows of Statements that have a code and no text yet. The district is as typed."""
    schedule: Schedule = field(default_factory=Schedule)
    name_changes: Sequence[tuple[str, str]] = ()

    @cached_property
    def directory(self) -> Directory[Delegate]:
        return Directory(self.people, "Delegates", self.name_changes)

    @cached_property
    def colours(self) -> Colours:
        every = (*self.districts, *self.left_out)
        return colours_of([(d.name, d.region, parse_colour(d.typed_colour) or "") for d in every])

    @cached_property
    def regions(self) -> Mapping[str, Sequence[District]]:
        found: dict[str, list[District]] = {}
        for district in self.districts:
            found.setdefault(district.region, []).append(district)
        return found

    @cached_property
    def region_sizes(self) -> Mapping[str, int]:
        """Each region's number of districts, with those that never came."""
        return Counter(district.region for district in (*self.districts, *self.left_out))

    @cached_property
    def winnable_sacks(self) -> int:
        """The sacks that papers promise, which are no more than could be won."""
        rules = self.rules
        rivals = sum(self.region_sizes.values()) + rules.agents + bool(self.with_role("reporter"))
        grand_prizes = 2 if rules.speaker_race else 1
        return max(0, min(rules.sacks, rivals - grand_prizes))

    @cached_property
    def timetable(self) -> Timetable:
        return build_timetable(self.schedule, self.rules, list(self.region_sizes.values()))

    @cached_property
    def delegates(self) -> Sequence[Delegate]:
        """Everyone with a vote who is not a no-show, by region and district."""
        districts = (district for region in self.regions.values() for district in region)
        return [member for district in districts for member in district.members]

    @cached_property
    def seating_order(self) -> Sequence[Delegate]:
        """Everyone, by region and district, and then those who are in none that is in play."""
        districts = (district.name for region in self.regions.values() for district in region)
        order = {name: at for at, name in enumerate(districts)}
        return sorted(self.people, key=lambda person: order.get(person.district, len(order)))

    def with_role(self, role: str) -> list[Delegate]:
        return [person for person in self.people if person.role == role and not person.absent]

    def district(self, typed: str) -> District | None:
        return self._districts.get(normalise(typed))

    def why_no_district(self, typed: str) -> str:
        if any(normalise(district.name) == normalise(typed) for district in self.left_out):
            return (
                f"{typed} is left out, since all its delegates are marked Absent."
                " If they took part and then left, use Until instead. If not, remove this row."
            )
        guess = did_you_mean(typed, (district.name for district in self.districts))
        return f"{quoted(typed)} is not in Districts.{guess or ' Retype it, or add it there.'}"

    def seated(self, person: Delegate, seats: Mapping[str, Seat]) -> Delegate:
        """Seat a person as a round's record has them. An unlisted district has been renamed."""
        seat = seats.get(normalise(person.code))
        if seat is None or seat == (person.district, person.region):
            return person
        district = self.district(seat.district)
        return replace(
            person, district=district.name if district else person.district, region=seat.region
        )

    def scopes(self, round_number: int) -> Sequence[str]:
        return [NATIONAL] if self.rules.is_national(round_number) else list(self.regions)

    def scope_of(self, round_number: int) -> Callable[[Delegate | District], str]:
        national = self.rules.is_national(round_number)
        return lambda member: NATIONAL if national else member.region

    @cached_property
    def _districts(self) -> Mapping[str, District]:
        return {normalise(district.name): district for district in self.districts}
