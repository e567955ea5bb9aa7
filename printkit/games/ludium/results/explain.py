"""Every line behind a total, with the cell that it came from."""

from collections.abc import Iterator, Sequence

from printkit.explanation import Section, Step
from printkit.games.ludium.rules.play import Play
from printkit.games.ludium.rules.prizes import Ending
from printkit.games.ludium.rules.setup import KOITHUO, REPORTERS, Delegate, Statement
from printkit.games.ludium.wording import say
from printkit.language import listed, quoted
from printkit.matching import normalise
from printkit.problems import NOWHERE, Refusal, did_you_mean
from printkit.voting.postings import Posting


def explain(play: Play, ending: Ending, what: str) -> list[Section]:
    """Explain everything that `what` names: a statement may share its code with a delegate."""
    setup, wanted, sections = play.setup, normalise(what), []
    if district := setup.district(what):
        own = [posting for posting in play.postings if posting.holder == district.name]
        title = say("explain.district", name=district.name, region=district.region)
        units = ["ip", "crowns"] if setup.rules.crowns else ["ip"]
        sections += [Section(title), *_ledger(play, own, units)]
    if wanted == normalise(KOITHUO) and ending.koithuo_ip is not None:
        sections.append(Section(say("explain.koithuo"), is_secret=True))
        sections += _ledger(play, ending.koithuo, ["ip"])
    if wanted == normalise(REPORTERS):
        own = [posting for posting in play.postings if posting.holder == REPORTERS]
        sections += [Section(REPORTERS), *_ledger(play, own, ["crowns"])]
    sections += [_statement(play, s) for s in play.statements if normalise(s.code) == wanted]
    for person in setup.people:
        if wanted in (normalise(person.code), normalise(person.name)):
            sections += _delegate(play, person)
    if sections:
        return sections
    if any(wanted == normalise(district.name) for district in setup.left_out):
        return [Section(say("explain.left-out", name=what))]
    names = [d.name for d in setup.districts] + [s.code for s in play.statements]
    names += [text for person in setup.people for text in (person.code, person.name)]
    remedy = did_you_mean(what, names) or " Give a district's name, or a code."
    raise Refusal(NOWHERE, f"no district, statement or delegate is named {quoted(what)}.{remedy}")


def _ledger(play: Play, postings: Sequence[Posting], units: Sequence[str]) -> Iterator[Section]:
    for unit in units:
        steps, total, firm = [], 0, 0
        for posting in (posting for posting in postings if posting.unit == unit):
            waits = play.is_provisional(posting)
            what = say("explain.provisional", what=posting.cause) if waits else posting.cause
            when = play.setup.rules.round_name(posting.round)
            steps.append(Step(what, when, [f"{posting.amount:+}"], posting.place))
            total += posting.amount
            firm += 0 if waits else posting.amount
        name = say(f"explain.{unit}", total=total)
        name = name if firm == total else say("explain.published", unit=name, firm=firm)
        steps.append(Step(name, say("explain.total")))
        yield Section(say(f"explain.{unit}-title"), steps)


def _statement(play: Play, statement: Statement) -> Section:
    code, total = statement.code, 0
    story = [
        (h.round, say("explain.happened", what=h.what), str(h.place))
        for h in play.history
        if h.statement == code
    ]
    for past in play.counted_rounds:
        for tally, result in ((t, r) for t in past.tallies for r in t.results):
            if result.statement.code != code:
                continue
            total += result.ip + result.bonus
            kind = "explain.tallied-with-power" if result.bonus else "explain.tallied"
            paid = [result.statement.district, *result.sponsors]
            what = say(kind, result=result, of=tally.votes, paid=paid)
            what = what if past.final else say("explain.provisional", what=what)
            files = dict.fromkeys(b.place.file for b in tally.valid if code in b.votes)
            # A removal is the only thing that follows its round's tally.
            removed = any(gone.code == code for gone in past.removed)
            at = sum(number <= past.number for number, _, _ in story) - removed
            story.insert(at, (past.number, what, listed(files, most=3)))
    steps = [Step(what, play.setup.rules.round_name(n), (), source) for n, what, source in story]
    steps.append(Step(say("explain.ip", total=total), say("explain.total")))
    title = say("explain.statement", code=code, by=statement.district or say("explain.chair"))
    return Section(title, steps, statement.place, statement.text)


def _delegate(play: Play, person: Delegate) -> Iterator[Section]:
    title = say("explain.delegate" if person.district else "explain.guest", person=person)
    steps, rounds = [], play.counted_rounds if person.role == "delegate" else []
    for past in rounds:
        when = play.setup.rules.round_name(past.number)
        ballots = (b for tally in past.tallies for b in (*tally.valid, *tally.void))
        ballot = next((ballot for ballot in ballots if ballot.voter.code == person.code), None)
        if ballot is None:
            kind = "not-entered" if person.attends(past.number) else "not-present"
            steps.append(Step(say(f"explain.{kind}"), when))
        else:
            votes = ", ".join(sorted(ballot.votes))
            valid = say("explain.valid", count=len(ballot.votes), votes=votes)
            what = say("explain.void", why=ballot.void) if ballot.void else valid
            steps.append(Step(what, when, (), ballot.place))
    yield Section(say("explain.absent", who=title) if person.absent else title, steps, person.place)
    earned = [posting for posting in play.postings if posting.voter == person.code]
    yield from _ledger(play, earned, list(dict.fromkeys(posting.unit for posting in earned)))
