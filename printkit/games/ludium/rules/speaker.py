"""Roll calls: the Regional Nominees, and then the Speaker."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from printkit.games.ludium.rules.setup import NATIONAL, Delegate, District, Setup
from printkit.games.ludium.settings import is_off
from printkit.language import listed, quoted
from printkit.matching import normalise
from printkit.problems import NOWHERE, Answer, Message, Place, Problems, did_you_mean
from printkit.sheets.table import Row, whole_number

DECLARED = "declared"
PASS, WITHDRAWS = "pass", "withdraws"
WORDS = (PASS, "abstain", WITHDRAWS)
REGIONAL_PERCENT = 30


@dataclass(frozen=True)
class RollCall:
    number: int
    needed: int
    answers: Mapping[str, Delegate | None]
    """Each district's answer. None is an abstention."""
    support: Sequence[tuple[Delegate, int]]
    """Everyone standing, most supported first."""
    awaited: Sequence[str]
    withdrawn: Sequence[Delegate]
    passed: Sequence[str] = ()
    """The districts that are still to be called again."""

    @property
    def winner(self) -> Delegate | None:
        counts = [districts for _, districts in self.support]
        leads = bool(counts) and counts[0] >= self.needed and counts.count(counts[0]) == 1
        return self.support[0][0] if leads and not self.awaited else None


@dataclass(frozen=True)
class Election:
    scope: str
    districts: Sequence[District]
    ballots: Sequence[RollCall] = ()
    winner: Delegate | None = None
    declared: bool = False
    place: Place = NOWHERE
    """The row that decided it."""
    nominees: Sequence[Delegate] = ()


def districts_needed(districts: int, national: bool, ballot: int = 1) -> int:
    """A winner needs over half the nation, or over 30% of a region. Later, 30% is enough."""
    if national:
        return districts // 2 + 1
    if ballot == 1:
        return districts * REGIONAL_PERCENT // 100 + 1
    return max(1, -(-districts * REGIONAL_PERCENT // 100))


def hold_elections(setup: Setup, rows: Sequence[Row], problems: Problems) -> dict[str, Election]:
    """Return every region's election and the national one, decided or not."""
    # A blank Vote is a district not yet called, but a declaration needs its winner.
    rows = [
        row
        for row in rows
        if row["Vote"] or (normalise(row["Ballot"]) == DECLARED and row.filled("Vote", problems))
    ]
    if rows and not setup.rules.speaker_race:
        problems.ask(
            rows[0].place("Election"),
            is_off("speaker_race") + ", so Roll calls is not counted.",
            "switched off",
            Answer("leave", "Leave it out", "clear it, or start its name with _."),
            about=["Roll calls"],
        )
        rows = []
    scopes = {normalise(scope): scope for scope in (*setup.regions, NATIONAL)}
    by_scope: dict[str, list[Row]] = {scope: [] for scope in scopes.values()}
    for row in rows:
        if scope := scopes.get(normalise(row["Election"])):
            by_scope[scope].append(row)
        else:
            wanted = f"{listed(by_scope, 'or')}, not {row.shown('Election')}"
            guess = did_you_mean(row["Election"], by_scope)
            problems.error(row.place("Election"), f"Election must be {wanted}.{guess}")
    elections = {}
    errors = problems.error_count
    for region, districts in setup.regions.items():
        nominees = [district.nominee for district in districts if district.nominee]
        count = _Count(setup, region, districts, nominees, problems)
        elections[region] = count.of(by_scope[region])
    winners = [election.winner for election in elections.values() if election.winner]
    # A slip in a region's rows would make every national vote for its winner look wrong too.
    national_rows = by_scope[NATIONAL] if problems.error_count == errors else []
    undecided = [region for region, one in elections.items() if one.nominees and not one.winner]
    count = _Count(setup, NATIONAL, setup.districts, winners, problems)
    if undecided and national_rows:
        message = f"the nation is voting with no Regional Nominee from {listed(undecided)}."
        count.ask(national_rows, national_rows[0].place("Election"), message)
    return {**elections, NATIONAL: count.of(national_rows)}


@dataclass
class _Count:
    setup: Setup
    scope: str
    districts: Sequence[District]
    nominees: Sequence[Delegate]
    problems: Problems

    def of(self, rows: Sequence[Row]) -> Election:
        numbered: dict[int, list[Row]] = {}
        declarations = []
        for row in rows:
            if normalise(row["Ballot"]) == DECLARED:
                declarations.append(row)
            elif (number := whole_number(row["Ballot"]) or 0) >= 1:
                numbered.setdefault(number, []).append(row)
            else:
                wanted = f"a number from 1, or {DECLARED}, not {row.shown('Ballot')}"
                self.problems.error(row.place("Ballot"), f"Ballot must be {wanted}. Retype it.")
        ballots: list[RollCall] = []
        standing = list(self.nominees)
        winner, place = None, NOWHERE
        for number, found in sorted(numbered.items()):
            cell = found[0].place("Ballot")
            if winner:
                won = f"{winner} won on ballot {ballots[-1].number}"
                self.ask(rows, cell, f"{won}, so ballot {number} is not counted.")
                break
            if number > 1 and number - 1 not in numbered:
                self.ask(rows, cell, f"there is a ballot {number} but no ballot {number - 1}.")
            if ballots and ballots[-1].awaited:
                silent = listed(ballots[-1].awaited, most=6)
                lacking = f"ballot {ballots[-1].number} has no answer from {silent}"
                self.ask(rows, cell, f"{lacking}, so it does not count.")
            ballots.append(self._call(number, found, standing))
            winner, place = ballots[-1].winner, found[-1].place("Vote")
        for row in declarations[1:]:
            found_at = Message("a winner is already declared at ", declarations[0].place())
            self.problems.error(row.place("Ballot"), found_at + ". Keep one row.")
        if declarations:
            counted, winner = winner, self._declared(declarations[0])
            place = declarations[0].place("Vote")
            if counted and winner and counted is not winner:
                message = f"this overrules the count, which {counted} won."
                self.problems.warning(place, message, "override")
        outcome = winner, bool(declarations), place
        return Election(self.scope, self.districts, ballots, *outcome, self.nominees)

    def ask(self, rows: Sequence[Row], place: Place, found: str) -> None:
        """Ask about rows that could change who wins. A declared winner leaves no doubt."""
        if not any(normalise(row["Ballot"]) == DECLARED for row in rows):
            edit = f"add a row with the winner and Ballot {DECLARED}."
            message = f"{found} If that is a slip, mend the roll calls."
            stands, about = Answer("stands", "It is right", edit), [self.scope, found]
            self.problems.ask(place, message, "roll call out of order", stands, about=about)

    def _call(self, number: int, rows: Sequence[Row], standing: list[Delegate]) -> RollCall:
        called = [(row, district) for row in rows if (district := self._district(row))]
        withdrawn = []
        for row, district in called:
            if normalise(row["Vote"]) != WITHDRAWS:
                continue
            if nominee := next((n for n in standing if n.district == district), None):
                standing.remove(nominee)
                withdrawn.append(nominee)
            else:
                message = f"{district} has no nominee standing, to withdraw. Check the district."
                self.problems.error(row.place("Vote"), message)
        answers: dict[str, Delegate | None] = {}
        passed = set()
        for row, district in called:
            vote = normalise(row["Vote"])
            if vote == WITHDRAWS:
                continue
            if district in answers:
                found = f"{district} has already answered on ballot {number}"
                self.problems.error(row.place("District"), f"{found}. Keep one of its rows.")
            elif vote == PASS and district not in passed:
                passed.add(district)
            else:
                answers[district] = None if vote in WORDS else self._nominee(row, standing)
        support = Counter(answers.values())
        return RollCall(
            number,
            districts_needed(len(self.districts), self.scope == NATIONAL, number),
            answers,
            sorted(((nominee, support[nominee]) for nominee in standing), key=lambda n: -n[1]),
            [district.name for district in self.districts if district.name not in answers],
            withdrawn,
            [d.name for d in self.districts if d.name in passed and d.name not in answers],
        )

    def _district(self, row: Row) -> str:
        if not row.filled("District", self.problems):
            return ""
        district = self.setup.district(row["District"])
        if district and self.scope in (NATIONAL, district.region):
            return district.name
        if district:
            found = f"{district.name} votes in {district.region}, not {self.scope}"
            message = f"{found}. Check the row."
        else:
            message = self.setup.why_no_district(row["District"])
        self.problems.error(row.place("District"), message)
        return ""

    def _nominee(self, row: Row, standing: Sequence[Delegate]) -> Delegate | None:
        person, district = self.setup.directory.find(row["Vote"]), self.setup.district(row["Vote"])
        matches = [n for n in standing if n is person or (district and n.district == district.name)]
        if len(matches) == 1:
            return matches[0]
        if matches:
            found, remedy = "is both a nominee and another's district", "Use the nominee's code."
        elif standing:
            found = "is not standing in this ballot"
            names = [f"{n.code} of {n.district}" for n in standing[:8]]
            remedy = f"Write {listed([*names, *WORDS], 'or')}."
        else:
            found = "is not standing, and nobody else is"
            regional = self.scope != NATIONAL
            remedy = "Fill in Nominee in Districts." if regional else "Enter the regions' first."
        self.problems.error(row.place("Vote"), f"{quoted(row['Vote'])} {found}. {remedy}")
        return None

    def _declared(self, row: Row) -> Delegate | None:
        """A Chair who declares a winner may not have typed in the steps that led there."""
        eligible = list(self.nominees)
        person = self.setup.directory.find(row["Vote"])
        decided = {nominee.region for nominee in self.nominees} if self.scope == NATIONAL else ()
        for district in self.districts:
            if district.region not in decided:
                named = person if person in district.members else None
                nominee = district.nominee or named
                if nominee and nominee not in eligible:
                    eligible.append(nominee)
        return self._nominee(row, eligible)
