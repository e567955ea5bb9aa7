"""Playing the convention through, a round at a time, from its Log and ballots."""

from collections.abc import Mapping, Sequence

from printkit.games.ludium.rules import platforms, standing_lists
from printkit.games.ludium.rules.actions import ACTIONS, NEW_CODE_COLUMN
from printkit.games.ludium.rules.entry import Entry
from printkit.games.ludium.rules.floor import Floor, Orphaned, Standing, Waits
from printkit.games.ludium.rules.judging import judge
from printkit.games.ludium.rules.model import NATIONAL, Posting, Setup, Statement
from printkit.games.ludium.rules.play import Issued, Lists, Play, Round
from printkit.games.ludium.rules.speaker import Election
from printkit.games.ludium.rules.tally import Tally, count
from printkit.log import Line
from printkit.problems import NOWHERE, Place, Problems
from printkit.words import key

Log = Sequence[tuple[int, Line]]
"""Each line with its round."""

_FOR_A_BALLOT = ("sponsor", "unsponsor", "amend", "resubmit", "merge", "replace", "power", "add")


class Halted(Exception):
    """An error leaves the rest of the game unknown. Ballots from `round` on were not judged."""

    def __init__(self, round_number: int) -> None:
        self.round = round_number


def replay(
    setup: Setup,
    log: Log,
    piles: Mapping[int, Sequence[Entry]],
    issued: Mapping[int, Issued],
    elections: Mapping[str, Election],
    problems: Problems,
) -> Play:
    return _Replay(Floor(setup, elections), log, piles, issued, problems).play()


class _Replay:
    def __init__(
        self,
        floor: Floor,
        log: Log,
        piles: Mapping[int, Sequence[Entry]],
        issued: Mapping[int, Issued],
        problems: Problems,
    ) -> None:
        self.floor, self.setup, self.rules = floor, floor.setup, floor.setup.rules
        self.log, self.piles, self.issued, self.problems = log, piles, issued, problems
        self.rounds: list[Round] = []
        self.regional_platforms: Lists = {}
        self.delayed: list[tuple[int, Line]] = []

    def play(self) -> Play:
        floor = self.floor
        self._open()
        for number in range(1, self.rules.end):
            floor.round = number
            self.rounds.append(self._round())
            if not self.rounds[-1].final:
                break
        else:
            self._end()
        self._reward_elections()
        return Play(
            self.setup,
            tuple(self.rounds),
            self.regional_platforms,
            floor.platform,
            floor.elections,
            tuple(sorted(floor.postings, key=lambda posting: posting.round)),
            tuple(standing.statement for standing in floor.standings.values()),
            tuple(floor.history),
            tuple(floor.news),
            tuple(floor.advisors),
            tuple(floor.chalice_tiebreaks),
            frozenset(floor.revealed),
            len(self.delayed) + sum(number > floor.round for number, _ in self.log),
        )

    def _open(self) -> None:
        for statement in self.setup.statements:
            gone = (
                ""
                if self.setup.district(statement.district)
                else "is from a district that never came"
            )
            self.floor.standings[key(statement.code)] = Standing(statement, gone=gone)
        crowns = self.setup.prices.starting_crowns
        for district in self.setup.districts:
            opening = Posting(district.name, "crowns", crowns, 0, "War chest", district.place)
            self.floor.postings.append(opening)

    def _round(self) -> Round:
        floor, number = self.floor, self.floor.round
        entries, issued = self.piles.get(number, ()), self.issued.get(number)
        if self.regional_platforms and number == self.rules.regional_rounds + 1:
            through = {key(s.code) for found in self.regional_platforms.values() for s in found}
            for standing in floor.live():
                if key(standing.statement.code) not in through:
                    floor.retire(standing, "did not reach its region's platform", NOWHERE)
        floor.has_ballot, floor.closed = bool(entries), False
        floor.printed = standing_lists.printed_codes(issued) if issued else None
        self._apply_log()
        errors = self.problems.error_count
        lists = standing_lists.lists_for(floor, issued, self.problems)
        if self.problems.error_count > errors:
            raise Halted(number)
        tallies = self._tally(lists, entries)
        # A printed next ballot rests on this round, so no correction can open it again.
        final = (
            floor.closed
            or any(later > number and self.piles[later] for later in self.piles)
            or any(later > number for later in self.issued)
            or (bool(entries) and not any(tally.missing for tally in tallies))
        )
        if issued and not final:
            standing_lists.warn_of_unprinted(floor, lists, self.problems)
        removed = self._conclude(tallies) if final else []
        return Round(number, lists, tallies, final, bool(entries), removed)

    def _apply_log(self) -> None:
        floor = self.floor
        due = [*self.delayed, *((n, line) for n, line in self.log if n == floor.round)]
        self.delayed, floor.waiting_codes, floor.waiting_mergers = [], set(), set()
        lists_unknown = False
        for written_round, line in due:
            floor.written_round = written_round
            errors = self.problems.error_count
            if not self._apply(line) and line.action in NEW_CODE_COLUMN:
                floor.orphan_codes.add(key(line[NEW_CODE_COLUMN[line.action]]))
            changes_lists = line.action in (*NEW_CODE_COLUMN, "merge")
            lists_unknown |= changes_lists and self.problems.error_count > errors
        if lists_unknown:
            raise Halted(floor.round)

    def _apply(self, line: Line) -> bool:
        """False if the line is rejected or lapses."""
        floor, problems = self.floor, self.problems
        late = floor.written_round < floor.round
        lapse = "This line had to wait, and now lapses." if late else ""
        if late and floor.round == self.rules.end:
            problems.warning(line.place(), f"there is no ballot left to change. {lapse}")
            return False
        if floor.round == self.rules.end and line.action in _FOR_A_BALLOT:
            message = "after the last vote, this changes no tally and not the platform."
            problems.warning(line.place("Round"), f"{message} Check the Round.")
        try:
            return ACTIONS.apply(line, floor, problems, lapse)
        except Orphaned as code:
            if not problems.error_count:
                message = f"the line that creates statement {code} lapsed, so this one lapses too."
                problems.warning(line.place(), message)
            return False
        except Waits as reason:
            problems.warning(line.place(), f"{reason}, so this line waits a round.")
            self.delayed.append((floor.written_round, line))
            if line.action in NEW_CODE_COLUMN:
                floor.waiting_codes.add(key(line[NEW_CODE_COLUMN[line.action]]))
            elif line.action == "merge":
                floor.waiting_mergers.add(key(line["Statement"]))
            return True

    def _tally(self, lists: Lists, entries: Sequence[Entry]) -> list[Tally]:
        floor, number = self.floor, self.floor.round
        errors = self.problems.error_count
        ballots = judge(self.setup, number, lists, entries, self.problems)
        if self.problems.error_count > errors:
            raise Halted(number + 1)
        scope_of, bonus = self.setup.scope_of(number), self.setup.prices.power_ip
        tallies = []
        for scope, statements in lists.items():
            standings = [(s, floor.standings[key(s.code)]) for s in statements]
            tally = count(
                scope,
                statements,
                [ballot for delegate, ballot in ballots.items() if scope_of(delegate) == scope],
                self.setup.voters(number, scope),
                {s.code: bonus if standing.power else 0 for s, standing in standings},
                {s.code: [d for d in st.sponsors if d != s.district] for s, st in standings},
            )
            self._pay(tally)
            tallies.append(tally)
        return tallies

    def _pay(self, tally: Tally) -> None:
        floor = self.floor
        for result in tally.results:
            code, standing = result.statement.code, floor.standings[key(result.statement.code)]
            earners = [(result.statement.district, f"Statement {code}", standing.statement.place)]
            earners += [(d, f"Sponsor of {code}", standing.sponsors[d]) for d in result.sponsors]
            for holder, role, place in earners:
                parts = (
                    (result.ip, f"{role}: {result.votes} of {tally.votes} votes", place),
                    (result.bonus, f"{role}: regional power", standing.power or place),
                )
                floor.postings += [
                    Posting(holder, "ip", amount, floor.round, reason, source, code)
                    for amount, reason, source in parts
                    if amount
                ]

    def _conclude(self, tallies: Sequence[Tally]) -> list[Statement]:
        """Remove what got no votes, and draw up the regional platforms."""
        floor, number = self.floor, self.floor.round
        following = self.issued.get(number + 1)
        if number == self.rules.regional_rounds:
            if following and following.platforms is not None:
                self.regional_platforms = standing_lists.recorded_platforms(following, tallies)
            else:
                self._require_ballots(tallies)
                size = self.rules.regional_platform
                self.regional_platforms = {
                    t.scope: platforms.regional_platform(t, size) for t in tallies
                }
        elif number == self.rules.rounds:
            self._require_ballots(tallies)
        if following:
            recorded = set(map(key, following.removed))
            removed = [
                r.statement for t in tallies for r in t.results if key(r.statement.code) in recorded
            ]
        else:
            removed = [r.statement for t in tallies if t.valid for r in t.results if not r.votes]
        for statement in removed:
            standing = floor.standings[key(statement.code)]
            standing.removed_in = number
            floor.retire(standing, f"was removed in round {number}, for no votes", NOWHERE)
        return removed

    def _require_ballots(self, tallies: Sequence[Tally]) -> None:
        number = self.floor.round
        empty = [tally.scope for tally in tallies if not tally.valid]
        for scope in empty:
            found = (
                f"the {scope} platform rests on round {number}, which has no valid ballot for it"
            )
            remedy = "Enter its ballots, or if nobody is there to vote, mark its delegates Absent."
            self.problems.error(Place(f"ballots/round-{number}"), f"{found}. {remedy}")
        if empty:
            raise Halted(number + 1)

    def _end(self) -> None:
        floor = self.floor
        floor.round, floor.printed = self.rules.end, None
        self._apply_log()
        tallies = [past.tallies[0] for past in self.rounds[self.rules.regional_rounds :]]
        size = self.rules.national_platform
        floor.platform = platforms.national_platform(tallies, floor.statement_tiebreaks, size)
        for written_round, line in floor.vetoes:
            floor.written_round = written_round
            ACTIONS.apply(line, floor, self.problems)

    def _reward_elections(self) -> None:
        floor, prices = self.floor, self.setup.prices
        for scope, election in floor.elections.items():
            winner = election.winner
            if winner and scope != NATIONAL:
                reason = f"{winner.name} is Regional Nominee"
                paid = prices.regional_nominee, self.rules.regional_rounds, reason, election.place
                floor.postings.append(Posting(winner.district, "crowns", *paid, "", winner.code))
        speaker = floor.elections[NATIONAL].winner
        for district, advisor, place in floor.advisors:
            if speaker and district == speaker.district:
                # Dated at the end, so that an election does not revise the rounds before it.
                reason = f"{advisor.name} advises the Speaker"
                paid = prices.speaker_advisor_ip, self.rules.end, reason, place
                floor.postings.append(Posting(advisor.district, "ip", *paid, "", advisor.code))
