"""What a newer registration list changes. Nobody who stays is moved, and no past round changes."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from random import Random

from printkit.event.folder import Event
from printkit.event.journal import ARRIVALS
from printkit.games.ludium import tables
from printkit.games.ludium.create.roster import CODE_LETTERS, Entrant, entrants_of
from printkit.games.ludium.entry_workbooks import spare_codes
from printkit.games.ludium.references import noted_name_change, repointed
from printkit.games.ludium.roster.agents import is_away, next_round, successors
from printkit.games.ludium.roster.matching import Matching, match_people
from printkit.games.ludium.rules.play import Play
from printkit.games.ludium.rules.playable import regional_advantage
from printkit.games.ludium.rules.setup import NATIONAL, Delegate, District
from printkit.games.preparation import RowEdit
from printkit.games.roster import PersonChange, RosterRequest, RosterUpdate
from printkit.language import counted, listed, quoted
from printkit.matching import normalise, normalise_heading, unaccented
from printkit.problems import Answer, Message, Place, Problems, Refusal, Remedy, did_you_mean
from printkit.sheets.registrations.people import read_registrations
from printkit.voting.people import NAME_CHANGES, People
from printkit.voting.voters import Voter

_MOST_NAMED = 12


def update_roster(
    event: Event,
    play: Play,
    people: People,
    request: RosterRequest,
    random: Random,
    problems: Problems,
) -> RosterUpdate:
    """Raise `Refusal` if the list cannot be used."""
    found = read_registrations(
        request.path, tables.ROSTER_COLUMNS, tables.DELEGATES, request.choices, problems
    )
    if not 0 < len(found.people) <= tables.MOST_PEOPLE:
        count = counted(len(found.people), "person", "people") if found.people else "nobody"
        raise Refusal(
            found.place, f"this list has {count} to seat. Check that it is the right one."
        )
    report = [found.report[0], *found.rows_left]
    entrants = entrants_of(found.people, report, problems)
    problems.stop_on_errors()
    update = _Update(event, play, problems)
    matching = update.match(entrants, request)
    problems.stop_on_errors()
    update.part_with(matching, request, found.place)
    update.seat(matching.new)
    problems.stop_on_errors()
    update.take_leave()
    update.respell(matching.pairs)
    leavers = [person.code for person in update.leavers]
    seated = [newcomer for newcomer in update.newcomers if newcomer.group]
    names = {form(name) for name in update.names_touched for form in (normalise, unaccented)}
    secret = successors(event, play, people, random, leavers, seated, names)
    notes = [*update.notes, *update.unchanged(matching.pairs), *update.balance()]
    if leavers and people.is_drawn:
        notes.append("If an Agent has gone, another takes their place in secret.")
    changes = update.new, update.gone, update.respelt, update.kept
    return RosterUpdate(*changes, notes, update.edits, list(secret) if update.edits else (), report)


class _Update:
    def __init__(self, event: Event, play: Play, problems: Problems) -> None:
        self._event, self._play, self._setup, self._problems = event, play, play.setup, problems
        keyed = event.tables.table(tables.DELEGATES).keyed()
        by_code = {row["Code"]: key for key, row in keyed.items()}
        self._keys = {person: by_code[person.code] for person in play.setup.people}
        self._rows = {person: keyed[key] for person, key in self._keys.items()}
        by_key = {key: person for person, key in self._keys.items()}
        self._old_names = [
            (by_key[entry.target], entry.was["Name"])
            for entry in event.overlay.entries_of(tables.DELEGATES.name)
            if entry.kind == "change" and entry.target in by_key and entry.was.get("Name")
        ]
        """A list that still has a name as it was before it was mended does not undo that."""
        self._has_begun = any(past.has_ballot or past.issued for past in play.rounds) or any(
            event.tables.table(spec).rows for spec in (tables.LOG, tables.ROLL_CALLS)
        )
        self._districts = [*self._setup.districts]
        if not self._has_begun:  # Later, a district that came back would change past standings.
            self._districts += self._setup.left_out
        self._sizes = Counter(d.district for d in self._setup.delegates if not is_away(d, play))
        self.leavers: list[Delegate] = []
        self.newcomers: list[Voter] = []
        self.names_touched: list[str] = []
        self.new: list[PersonChange] = []
        self.gone: list[PersonChange] = []
        self.respelt: list[PersonChange] = []
        self.kept: list[PersonChange] = []
        self.notes: list[str] = []
        self.edits: list[RowEdit] = []

    def match(self, entrants: Sequence[Entrant], request: RosterRequest) -> Matching:
        names = {normalise(entrant.name) for entrant in entrants}
        taken = {normalise(person.name) for person in self._rows}
        said = {
            person: other
            for person, other in (*self._old_names, *self._new_names())
            if normalise(other) in names - taken and normalise(person.name) not in names
        }
        said |= {self._person(typed, "--same"): name for typed, name in request.same.items()}
        return match_people(self._rows, entrants, said, self._problems)

    def part_with(self, matching: Matching, request: RosterRequest, place: Place) -> None:
        """Decide who of those that the list lacks has gone."""
        asked = {self._person(typed, "--keep") for typed in request.keep}
        roles = {entrant.role for entrant in (*matching.pairs.values(), *matching.new)}
        walk_ins = self._walk_ins()
        for person in matching.unlisted:
            if is_away(person, self._play):
                continue
            if person in asked:
                self._keep(person, "as you asked")
            elif normalise(person.code) in walk_ins:
                self._keep(person, "added at the door")
            elif person.role not in roles:
                self._keep(person, f"the list has no {person.role}s")
            else:
                self.leavers.append(person)
        is_doubtful = request.whole is None and len(self.leavers) > len(matching.pairs)
        if request.whole is False or (is_doubtful and self._only_adds(len(matching.pairs), place)):
            for person in self.leavers:
                self._keep(person, "the list only adds people")
            self.leavers = []
        self._sizes.subtract(person.district for person in self.leavers)

    def seat(self, entrants: Sequence[Entrant]) -> None:
        """Those whom the list itself places go first, so that the others can even things out."""
        codes, first = spare_codes(self._event), next_round(self._play)
        kept_columns = {key for row in self._rows.values() for key in row.header.columns}
        for entrant in sorted(
            entrants, key=lambda one: (not one.seat.district, not one.seat.region)
        ):
            code = CODE_LETTERS[entrant.role] + next(codes).removeprefix("D")
            district = self._district_for(entrant) if entrant.role == "delegate" else ""
            cells = {"Code": code, "Name": entrant.name, "District": district, "Role": entrant.role}
            for title, text in entrant.extras.items():
                if normalise_heading(title) in kept_columns:
                    cells[title] = text
            detail = district or entrant.role
            if district and first > 1:
                cells["From"] = str(first)
                is_late = first > self._setup.rules.rounds
                detail += ", too late to vote" if is_late else f", from round {first}"
            self._sizes[district] += 1
            self.newcomers.append(Voter(code, entrant.name, district))
            self.names_touched.append(entrant.name)
            self.new.append(PersonChange(code, entrant.name, detail))
            self.edits.append(RowEdit(tables.DELEGATES, "", cells))
        if self.new and first == self._play.rounds[-1].number and self._play.rounds[-1].issued:
            self.notes.append(f"Round {first} is issued, so print its ballot for each newcomer.")

    def take_leave(self) -> None:
        over = sum(past.final for past in self._play.rounds)
        voted = {
            verdict.voter.code: past.number
            for past in self._play.rounds
            for verdict in past.verdicts
        }
        for person in self.leavers:
            last, detail = max(over, voted.get(person.code, 0)), person.district or person.role
            cells: dict[str, str] | None = None
            if last >= (person.first_round or 1) or person.code in voted:
                cells = {"Until": str(max(last, person.first_round or 1))}
                detail += f", after round {last}"
            elif self._has_begun or (person.district and not self._sizes[person.district]):
                cells = {"Absent": "x"}  # A district whose delegates are all absent is left out.
            self.gone.append(PersonChange(person.code, person.name, detail))
            self.edits.append(RowEdit(tables.DELEGATES, self._keys[person], cells))
        for key, row in self._event.tables.table(tables.DISTRICTS).keyed().items():
            nominee = self._setup.directory.find(row["Nominee"])
            if nominee and nominee in self.leavers and not self._has_roll_calls(nominee.region):
                self.edits.append(RowEdit(tables.DISTRICTS, key, {"Nominee": ""}))
                self.notes.append(f"{row['District']} needs a new nominee, for {nominee.name}.")

    def respell(self, pairs: Mapping[Delegate, Entrant]) -> None:
        changed, mended = {}, {(person, normalise(name)) for person, name in self._old_names}
        for person, entrant in pairs.items():
            is_respelt = _is_respelt(person.name, entrant.name)
            if is_respelt and (person, normalise(entrant.name)) in mended:
                old = quoted(entrant.name)
                self.notes.append(f"{person.name} keeps that name, which was mended from {old}.")
            elif is_respelt:
                changed[person.code] = Voter(person.code, entrant.name)
                self.names_touched += person.name, entrant.name
                self.respelt.append(PersonChange(person.code, person.name, entrant.name))
                cells = {"Name": entrant.name}
                self.edits.append(RowEdit(tables.DELEGATES, self._keys[person], cells))
                self.edits += noted_name_change(self._event, person.name, entrant.name)
        edited = {(edit.spec, edit.key) for edit in self.edits}
        following = repointed(self._event, changed, self.newcomers)
        self.edits += (edit for edit in following if (edit.spec, edit.key) not in edited)

    def unchanged(self, pairs: Mapping[Delegate, Entrant]) -> Iterator[str]:
        """Name those of whom the list says something that is not taken over."""
        moved = [
            person.name
            for person, entrant in pairs.items()
            if entrant.role not in (person.role, "delegate")
            or normalise(entrant.seat.district) not in ("", normalise(person.district))
        ]
        if moved:
            names = listed(moved, most=_MOST_NAMED)
            yield f"The list's other district or role is not taken for {names}. Nobody is moved."
        if away := [person.name for person in pairs if is_away(person, self._play)]:
            names = listed(away, most=_MOST_NAMED)
            yield Message(
                f"On the list, but still marked as absent or left: {names}. ",
                Remedy("If they come, clear that in Delegates.", "If they come, check them in."),
            )

    def balance(self) -> Iterator[str]:
        """Say what no seating of newcomers could make fair."""
        if not (self.new or self.gone):
            return
        sizes = {d.name: self._sizes[d.name] for d in self._districts if self._sizes[d.name]}
        left = dict.fromkeys(person.district for person in self.leavers if person.district)
        if empty := [name for name in left if name not in sizes]:
            yield f"Nobody is left in {listed(empty)}."
            regions = Counter(d.region for d in self._districts if d.name in sizes)
            if regions and self._setup.rules.regional_rounds and not self._has_begun:
                yield from filter(None, [regional_advantage(regions)])
        if sizes and max(sizes.values()) - min(sizes.values()) > 1:
            most, fewest = (pick(sizes, key=sizes.__getitem__) for pick in (max, min))
            yield (
                f"{most} will have {sizes[most]} delegates and {fewest} {sizes[fewest]}, since "
                "nobody is moved. To even them out, change somebody's district in Delegates."
            )

    def _person(self, typed: str, flag: str) -> Delegate:
        person = self._setup.directory.find(typed)
        if person is None:
            names = [one.name for one in self._setup.people]
            remedy = did_you_mean(typed, names) or " Give their code."
            raise Refusal(Place(flag), f"{quoted(typed)} is no one person in the event.{remedy}")
        return person

    def _new_names(self) -> Iterator[tuple[Delegate, str]]:
        for row in self._event.tables.table(NAME_CHANGES):
            if person := self._setup.directory.find(row["Was"]):
                yield person, row["Now"]

    def _keep(self, person: Delegate, why: str) -> None:
        self.kept.append(PersonChange(person.code, person.name, why))

    def _walk_ins(self) -> set[str]:
        """Return the codes of those who were added and checked in at once."""
        overlay = self._event.overlay
        ticked = {entry.batch for entry in overlay.entries_of(ARRIVALS)}
        added = (e for e in overlay.entries_of(tables.DELEGATES.name) if e.kind == "add")
        return {normalise(entry.row.get("Code", "")) for entry in added if entry.batch in ticked}

    def _only_adds(self, staying: int, place: Place) -> bool:
        everyone = staying + len(self.leavers)
        answer = self._problems.ask(
            place,
            f"this list lacks {len(self.leavers)} of the event's {everyone} people. Is it the "
            "right file, and the whole list?",
            "list without most people",
            Answer("add", "It only adds people", "add --partial."),
            Answer("whole", "They have gone", "add --whole."),
            about=[person.code for person in self.leavers],
        )
        return answer == "add"

    def _district_for(self, entrant: Entrant) -> str:
        """Return the list's own district, or else the smallest, in the emptiest region."""
        if typed := entrant.seat.district:
            names = [district.name for district in self._districts]
            found = next((name for name in names if normalise(name) == normalise(typed)), "")
            if not found:
                remedy = did_you_mean(typed, names) or " Clear that cell to have them seated."
                message = f"{entrant.name} is listed in {quoted(typed)}, which is not in play."
                self._problems.error(entrant.place, message + remedy)
            return found
        in_region: Counter[str] = Counter()
        for district in self._districts:
            in_region[district.region] += self._sizes[district.name]

        def crowding(district: District) -> tuple[int, int]:
            return self._sizes[district.name], in_region[district.region]

        own = [d for d in self._districts if normalise(d.region) == normalise(entrant.seat.region)]
        return min(own or self._districts, key=crowding).name

    def _has_roll_calls(self, region: str) -> bool:
        elections = (self._play.elections.get(scope) for scope in (region, NATIONAL))
        return any(election and (election.ballots or election.winner) for election in elections)


def _is_respelt(old: str, new: str) -> bool:
    """Other capitals count only if they tidy a name that has none, or nothing else."""
    is_tidied = (old.isupper() or old.islower()) and not (new.isupper() or new.islower())
    return normalise(old) != normalise(new) or is_tidied
