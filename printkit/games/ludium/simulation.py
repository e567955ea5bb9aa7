"""What simulated delegates do in a practice game. Each function gives rows for the desk to save."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count, cycle
from random import Random
from typing import NamedTuple

from printkit.event.folder import Event
from printkit.games.ludium import tables
from printkit.games.ludium.create.preparation import LudiumPreparation
from printkit.games.ludium.load.play import Scored
from printkit.games.ludium.rules.play import Play
from printkit.games.ludium.rules.setup import NATIONAL
from printkit.games.ludium.views.ending import ending_guide
from printkit.games.ludium.views.roll_call import roll_call
from printkit.matching import normalise
from printkit.papers.builtin import sample_rows
from printkit.sheets.table import Row, TableSpec
from printkit.voting.voters import Voter

_KOITHUO_AIMS = 3
_LOYALTY, _WHIM = 0.5, 1.0


class SimulatedEdit(NamedTuple):
    spec: TableSpec
    cells: Mapping[str, object]
    row: tuple[str, Row] | None = None
    """A change names its row and that row's key. Without one, a row is added."""


class SimulationStep(NamedTuple):
    name: str
    edits: Callable[[Event, Scored, Random], Iterator[SimulatedEdit]] | None = None
    """Voting has no edits, since `ballots` gives its votes."""


def possible_steps(event: Event, scored: Scored) -> list[SimulationStep]:
    """List what the delegates could do now."""
    play = scored.play
    current, rules = play.open_round, play.setup.rules
    is_unbegun = current and current.number == 1 and not (current.issued or current.has_ballot)
    if is_unbegun and next(_write(event, scored, Random(0)), None):
        return [SimulationStep("write", _write)]
    steps = []
    if current and any(current.lists.values()):
        steps += [SimulationStep("deal", _deal), SimulationStep("vote")]
    if rules.speaker_race and next(_answer_roll_call(event, scored, Random(0)), None):
        steps.append(SimulationStep("roll-call", _answer_roll_call))
    if not current and next(_finish(event, scored, Random(0)), None):
        steps.append(SimulationStep("finish", _finish))
    return steps


def ballots(play: Play, voters: Sequence[Voter], random: Random) -> Iterator[tuple[str, list[str]]]:
    """Yield each voter's code and valid votes. Statements have merits, so the counts spread."""
    assert play.open_round
    poll = play.open_round.poll
    merit = {o.code: Random(o.code).random() for options in poll.lists.values() for o in options}
    for voter in voters:
        liking = {
            option: merit[option.code] + _WHIM * random.random()
            for option in poll.lists[voter.scope]
        }
        own = [option for option in liking if option.group == voter.group]
        liking |= {option: liking[option] + _LOYALTY for option in own}
        ranked = sorted(liking, key=liking.__getitem__, reverse=True)
        surplus = [option for option in ranked if option.group == voter.group][poll.most_own :]
        barred = set(surplus) if poll.most_own is not None else set()
        yield voter.code, [o.code for o in ranked if o not in barred][: poll.most_votes]


def _write(event: Event, scored: Scored, random: Random) -> Iterator[SimulatedEdit]:
    """Fill in the statements, nominees and Koithuo's aims that are still lacking."""
    setup, table = scored.play.setup, event.tables.table
    sample = [row["Text"] for row in sample_rows("ludium", "statements")]
    random.shuffle(sample)
    texts = (f"{text} ({turn})" if turn > 1 else text for turn in count(1) for text in sample)
    codes = LudiumPreparation(event, tables.TABLES).statement_codes()
    rows: dict[str, list[tuple[str, Row]]] = {}
    for row_key, row in table(tables.STATEMENTS).keyed().items():
        rows.setdefault(normalise(row["District"]), []).append((row_key, row))
    districts = {
        normalise(r["District"]): (k, r) for k, r in table(tables.DISTRICTS).keyed().items()
    }
    for district in setup.districts:
        own = rows.get(normalise(district.name), [])
        blank = [(row_key, row) for row_key, row in own if not row["Text"]]
        category = next((row["Category"] for _, row in own if row["Category"]), "Our town")
        for _ in range(setup.rules.statements_per_district - len(own) + len(blank)):
            cells = {"Text": next(texts), "Category": category}
            if blank:
                yield SimulatedEdit(tables.STATEMENTS, cells, blank.pop(0))
            else:
                new = {"Code": next(codes), "District": district.name}
                yield SimulatedEdit(tables.STATEMENTS, {**new, **cells})
        if setup.rules.speaker_race and not district.nominee and district.members:
            nominee = {"Nominee": random.choice(district.members).code}
            yield SimulatedEdit(tables.DISTRICTS, nominee, districts[normalise(district.name)])
    if setup.rules.agents and not table(tables.KOITHUO).rows:
        for aim in sample_rows("ludium", "koithuo")[:_KOITHUO_AIMS]:
            yield SimulatedEdit(tables.KOITHUO, aim)


def _deal(event: Event, scored: Scored, random: Random) -> Iterator[SimulatedEdit]:
    """Propose a few slips. The desk drops any that the rules refuse."""
    play = scored.play
    assert play.open_round
    number, rules = play.open_round.number, play.setup.rules
    statements = random.choice([found for found in play.open_round.lists.values() if found])
    first, second, *rest = random.sample(statements, len(statements)) * 2
    rival = next((one for one in rest if one.district != first.district), second)
    slips: list[dict[str, object]] = [
        {"Action": "sponsor", "District": rival.district, "Statement": first.code},
        {"Action": "debate", "District": first.district, "With": rival.district},
        {"Action": "news", "Text": f"{first.district} and {rival.district} are seen in talks."},
    ]
    if not (play.open_round.issued or play.open_round.has_ballot):
        text = f"{second.text.rstrip('.')}, starting next year."
        slips.append({"Action": "amend", "Statement": second.code, "Text": text})
    for slip in slips:
        if not rules.switched_off(str(slip["Action"])):
            yield SimulatedEdit(tables.LOG, {"Round": number, **slip})


def _answer_roll_call(event: Event, scored: Scored, random: Random) -> Iterator[SimulatedEdit]:
    """Answer every roll call that is due. All but one district back the same nominee."""
    play = scored.play
    final = sum(past.final for past in play.rounds)
    for scope, election in play.elections.items():
        due_after = (
            play.setup.rules.rounds if scope == NATIONAL else play.setup.rules.regional_rounds
        )
        if election.winner or final < due_after:
            continue
        next_ballot = len(election.ballots) + 1
        calling = roll_call(event, scored, scope, next_ballot)
        if calling.undecided or not calling.standing:
            continue
        favourite, *others = random.sample(calling.standing, len(calling.standing))
        for at, district in enumerate(calling.call.awaited):
            vote = others[0] if others and at == 2 else favourite
            answer = {"Ballot": calling.call.number, "District": district, "Vote": vote.code}
            yield SimulatedEdit(tables.ROLL_CALLS, {"Election": scope, **answer})


def _finish(event: Event, scored: Scored, random: Random) -> Iterator[SimulatedEdit]:
    """Count the war chests, and match Koithuo's aims to statements."""
    guide, platform = ending_guide(event, scored), scored.play.platform
    rows = event.tables.table(tables.WAR_CHESTS).keyed()
    if "chests" in guide.steps:
        counts = random.sample(range(5 * len(guide.chests)), len(guide.chests))
        for (holder, row_key, crowns), tokens in zip(guide.chests, counts, strict=True):
            if not crowns:
                row = (row_key, rows[row_key]) if row_key else None
                yield SimulatedEdit(tables.WAR_CHESTS, {"Holder": holder, "Crowns": tokens}, row)
    matches = cycle([*(s.code for s in (platform.statements[:1] if platform else ())), "none"])
    for row_key, aim in guide.aims.items():
        if not aim["Match"]:
            yield SimulatedEdit(tables.KOITHUO, {"Match": next(matches)}, (row_key, aim))
