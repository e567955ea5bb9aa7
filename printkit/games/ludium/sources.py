"""Which edits can change which of Ludium's figures, and what people call each of them."""

from functools import partial

from printkit.event.folder import Event
from printkit.games.ludium import tables
from printkit.games.ludium.rules.actions import ACTIONS
from printkit.games.ludium.rules.play import Play
from printkit.games.ludium.rules.prizes import Ending
from printkit.games.ludium.rules.setup import Setup
from printkit.games.ludium.settings import UNSCORED
from printkit.language.wording import wording
from printkit.lifecycle.corrections import Corrections
from printkit.lifecycle.revisions import Figures
from printkit.lifecycle.sources import SETTINGS, Cause, Facts, Label, setting_facts, table_facts
from printkit.matching import normalise_heading
from printkit.sheets.table import Row
from printkit.voting.postings import totals

OF_THE_ENDING = (tables.WAR_CHESTS.name, tables.AGENTS.name, tables.KOITHUO.name)
_NO_IP = "news early debate misseddebate strawpoll presentation bribe crowns reveal"


def corrections_of(event: Event, play: Play, rounds: int | None = None) -> Corrections:
    """With `rounds`, only the ballots of so many are compared."""
    facts = partial(_facts, event, play.setup)
    return Corrections(event, facts, play.rounds[:rounds], partial(_bears_on, play))


def other_figures(play: Play, shown: Ending, rounds: int) -> Figures:
    """List the elections, revealed prizes and past crowns, which no round's sheet has."""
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


def _bears_on(play: Play, cause: Cause, name: str) -> bool:
    """Whether an edit could change the votes or IP up to this round. A secret one never does."""
    number, end = int(name), play.setup.rules.end
    if cause.group == tables.LOG.name:
        dated, _, action = cause.tag.partition("|")
        is_earlier = (int(dated) if dated.isdigit() else end) <= number
        return is_earlier and normalise_heading(action) not in _NO_IP.split()
    if cause.poll:
        return int(cause.poll) <= number
    if cause.group == tables.DELEGATES.name and cause.how != "gone":
        return not all(past.issued and past.issued.is_frozen for past in play.rounds[:number])
    if cause.group == tables.ROLL_CALLS.name:
        return number == end
    return cause.group not in OF_THE_ENDING


def _facts(event: Event, setup: Setup) -> dict[str, Facts]:
    settings = setting_facts(event, rules=setup.rules, prices=setup.prices)
    facts: dict[str, Facts] = {
        SETTINGS: {name: fact for name, fact in settings.items() if name not in UNSCORED}
    }
    for spec in tables.TABLES:
        tags = ("Round", "Action") if spec is tables.LOG else ()
        facts[spec.name] = table_facts(event.tables.table(spec), tags, partial(_label, setup))
    return facts


def _label(setup: Setup, row: Row) -> Label:
    """The room is not told a delegate's name, since the changed figures may show their votes."""
    known, table = setup.district(row["District"]), row.header.spec.name
    district = known.name if known else row["District"]
    if action := ACTIONS.get(row["Action"]) if table == tables.LOG.name else None:
        if action.name in wording("ludium")["rows"]:
            cells = {"code": row["Statement"], "other": row["With"], "amount": row["Amount"]}
            cells |= {"district": district, "round": row["Round"]}
            return Label(f"ludium.rows.{action.name}", cells)
        whose = f"{district}'s" if district and action.name != "bribe" else "The"
        return Label(for_chair=f"{whose} slip “{action.label('title')}”")
    return {
        "Statements": Label("ludium.rows.statement", {"code": row["Code"]}),
        "Districts": Label("ludium.rows.district", {"name": district}),
        "Delegates": Label("ludium.rows.delegate", {}, f"{row['Name']}'s registration"),
        "Roll calls": Label(for_chair=f"{district or 'The Chair'}'s word in a roll call"),
        "War chests": Label(for_chair=f"The count of {row['Holder']}'s war chest"),
    }.get(table, Label())
