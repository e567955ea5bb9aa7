"""Which edits lie behind a change to what was published."""

from printkit.event.changes import Cause, Loss, ask_about_loss, telling
from printkit.event.folder import Event
from printkit.games.ludium import tables
from printkit.games.ludium.load.published import RECORD, Published
from printkit.games.ludium.results.reports import Change, Figures, differences
from printkit.games.ludium.rules.play import Play
from printkit.games.ludium.rules.prizes import Ending
from printkit.language import listed
from printkit.matching import normalise_heading
from printkit.problems import Place
from printkit.voting.answers import Deadline
from printkit.voting.postings import totals

_NO_IP = (
    "news",
    "early",
    "debate",
    "misseddebate",
    "strawpoll",
    "presentation",
    "bribe",
    "crowns",
    "reveal",
)
_OF_THE_ENDING = (tables.WAR_CHESTS.name, tables.AGENTS.name, tables.KOITHUO.name)


def ask_about_reopening(event: Event, play: Play) -> None:
    """Before a published round is withdrawn by an edit that may not have been meant to do so."""
    reopened = Published(event).deadlines.keys() - {r.number for r in play.rounds if r.final}
    if not reopened:
        return
    number = min(reopened)  # The later rounds open with it.
    causes = Corrections(event, play, Ending()).of_round(number)
    found = (
        f"round {number} was published as final and is now open again, which withdraws its"
        f" sheets. Since then: {listed(causes, most=8) or 'a record has gone'}."
    )
    # What has gone is asked about as a loss already, unless it was undone at the desk.
    if any(cause.how == "gone" for cause in causes):
        event.problems.warning(Place(), found, "known loss")
    else:
        ask_about_loss(event.problems, Loss(Place(), f"{found} To keep it final, close it."))


class Corrections:
    """Compares the event with what was last published, and then takes its place."""

    def __init__(self, event: Event, play: Play, shown: Ending) -> None:
        self._event, self._play, self._shown = event, play, shown
        self._before = before = Published(event)
        rounds = [past for past in play.rounds if past.final or before.has_had(past.number)]
        self._facts = before.facts(play, rounds)
        self._causes = [
            cause
            for group, now in self._facts.items()
            for cause in before.sources.causes(group, now)
        ]

    def of_round(self, number: int) -> list[Cause]:
        """What could have changed the votes or IP up to this round. Never a secret table."""
        rounds = self._play.rounds[:number]
        seats_stand = all(past.issued and past.issued.sealed for past in rounds)

        def matters(cause: Cause) -> bool:
            if cause.group == tables.LOG.name:
                dated, _, action = cause.tag.partition("|")
                dated = dated if dated.isdigit() else str(self._play.setup.rules.end)
                return int(dated) <= number and normalise_heading(action) not in _NO_IP
            if cause.group.startswith("ballots "):
                return int(cause.group.split()[1]) <= number
            if cause.group == tables.DELEGATES.name and seats_stand:
                return cause.how == "gone"
            if cause.group == tables.ROLL_CALLS.name:
                return number == self._play.setup.rules.end
            return cause.group not in _OF_THE_ENDING

        earlier = [c for n, causes in self._before.withdrawn.items() if n <= number for c in causes]
        found = telling([*earlier, *filter(matters, self._causes)])
        return list({cause[:4]: cause for cause in found}.values())

    def of_the_rest(self) -> tuple[list[Change], list[Cause]]:
        """Changes to elections, revealed prizes and past crowns, which no round's sheet has."""
        before = self._before.figures
        now = self._figures(max(self._before.deadlines, default=0))
        # What is decided or revealed for the first time is no change.
        kept = {kind: {n: now[kind].get(n) for n in before[kind]} for kind in before}
        changes = differences(before, kept)
        about_prizes = any(change.kind in ("prize", "chest", "sack") for change in changes)
        causes = [c for c in self._causes if about_prizes or c.group not in _OF_THE_ENDING]
        return changes, list({cause[:4]: cause for cause in telling(causes)}.values())

    def save(self) -> None:
        before, final = self._before, [past for past in self._play.rounds if past.final]
        deadlines = {
            past.number: before.deadlines.get(past.number)
            or Deadline.after([ballot for verdict in past.verdicts for ballot in verdict.ballots])
            for past in final
        }
        open_again = sorted({*before.deadlines, *before.withdrawn} - deadlines.keys())
        withdrawn = {number: self.of_round(number) for number in open_again}
        before.sources.save(self._facts)
        figures = self._figures(len(final))
        self._event.records.put(
            RECORD, {"final": deadlines, "withdrawn": withdrawn, "figures": figures}
        )

    def _figures(self, rounds: int) -> Figures:
        play, shown = self._play, self._shown
        # A Regional Nominee's crowns are dated before the roll call that awards them.
        past = (p for p in play.postings if p.round <= rounds and not p.voter)
        districts = [district.name for district in play.setup.districts] if rounds else []
        prizes = {"Star": shown.star, "Chalice": shown.chalice, "Koithuo's IP": shown.koithuo_ip}
        return {
            "crowns": totals(past, "crowns", districts),
            "election": {scope: e.winner.code for scope, e in play.elections.items() if e.winner},
            "roll-call": {
                f"{nominee.code} in {scope} {call.number}": districts
                for scope, election in play.elections.items()
                for call in election.ballots
                for nominee, districts in call.support
                if not call.awaited
            },
            "prize": {prize: holder for prize, holder in prizes.items() if holder is not None},
            "chest": {pick.holder: pick.crowns for pick in shown.sacks or ()},
            "sack": {pick.holder: pick.pick for pick in shown.sacks or ()},
        }
