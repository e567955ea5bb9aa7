"""`printkit explain`: every line behind a total, with the cell that it came from."""

from collections.abc import Iterator, Sequence

from printkit.games.ludium.rules.play import Play
from printkit.games.ludium.rules.prizes import Ending
from printkit.games.ludium.rules.setup import KOITHUO, REPORTERS, Delegate, Posting, Statement
from printkit.language import counted, listed, quoted
from printkit.matching import key
from printkit.problems import NOWHERE, Refusal, did_you_mean


def explain(play: Play, ending: Ending, what: str) -> list[str]:
    """Everything that `what` names: a statement may share its code with a delegate."""
    setup = play.setup
    sections = []
    if district := setup.district(what):
        own = [posting for posting in play.postings if posting.holder == district.name]
        sections.append([f"{district.name}, in {district.region}", *_ledger(play, own)])
    if key(what) == key(KOITHUO) and ending.koithuo_ip is not None:
        sections.append([f"{KOITHUO} (secret)", *_ledger(play, ending.koithuo, ["ip"])])
    if key(what) == key(REPORTERS):
        own = [posting for posting in play.postings if posting.holder == REPORTERS]
        sections.append([REPORTERS, *_ledger(play, own, ["crowns"])])
    sections += [list(_statement(play, s)) for s in play.statements if key(s.code) == key(what)]
    people = [p for p in setup.people if key(what) in (key(p.code), key(p.name))]
    sections += [list(_delegate(play, person)) for person in people]
    if sections:
        return [line for section in sections for line in ("", *section)][1:]
    if any(key(what) == key(district.name) for district in setup.left_out):
        return [f"{what} is left out of everything, since all its delegates are marked Absent."]
    names = [d.name for d in setup.districts] + [s.code for s in play.statements]
    names += [text for person in setup.people for text in (person.code, person.name)]
    remedy = did_you_mean(what, names) or " Give a district's name, or a code."
    raise Refusal(NOWHERE, f"no district, statement or delegate is named {quoted(what)}.{remedy}")


def _ledger(
    play: Play, postings: Sequence[Posting], units: Sequence[str] = ("ip", "crowns")
) -> Iterator[str]:
    for unit in units:
        name = "IP" if unit == "ip" else "crowns"
        lines = [posting for posting in postings if posting.unit == unit]
        yield ""
        yield "Influence points" if unit == "ip" else "Crowns"
        for posting in lines:
            when = play.setup.rules.round_name(posting.round)
            note = ", provisional" if play.is_provisional(posting) else ""
            yield f"  {when:8} {posting.amount:+5}  {posting.reason}{note}  [{posting.place}]"
        total = sum(posting.amount for posting in lines)
        firm = sum(posting.amount for posting in lines if not play.is_provisional(posting))
        published = f", of which {firm} published and the rest provisional" if firm != total else ""
        yield f"  {'Total':8} {total:5} {name}{published}"


def _statement(play: Play, statement: Statement) -> Iterator[str]:
    yield f"Statement {statement.code}, by {statement.district or 'the Chair'}  [{statement.place}]"
    yield statement.text
    yield ""
    rules, code, total = play.setup.rules, statement.code, 0
    story = [
        (h.round, f"It {h.what}" + (f"  [{h.place}]" if h.place.file else ""))
        for h in play.history
        if h.statement == code
    ]
    for past in play.counted_rounds:
        for tally, result in ((t, r) for t in past.tallies for r in t.results):
            if result.statement.code != code:
                continue
            total += result.ip + result.bonus
            earned = f"{result.ip} IP" + (
                f" + {result.bonus} for its power" if result.bonus else ""
            )
            paid = listed([result.statement.district, *result.sponsors])
            files = listed(
                dict.fromkeys(b.place.file for b in tally.valid if code in b.votes), most=3
            )
            line = f"{result.votes} of {tally.votes} votes, rank {result.rank}: {earned}, to {paid}"
            line += ("" if past.final else ", provisional") + (f"  [{files}]" if files else "")
            removed = any(gone.code == code for gone in past.removed)
            # A removal is the only thing that follows its round's tally.
            story.insert(
                sum(number <= past.number for number, _ in story) - removed, (past.number, line)
            )
    for number, line in story:
        yield f"  {rules.round_name(number):8} {line}"
    yield f"  {'Total':8} {total} IP"


def _delegate(play: Play, person: Delegate) -> Iterator[str]:
    seat = f" of {person.district}, in {person.region}" if person.district else ""
    yield f"{person}, {person.role}{seat}{', absent' if person.absent else ''}  [{person.place}]"
    if person.role != "delegate":
        return
    yield ""
    for past in play.counted_rounds:
        ballots = (b for tally in past.tallies for b in (*tally.valid, *tally.void))
        ballot = next((ballot for ballot in ballots if ballot.delegate is person), None)
        if ballot is None:
            line = "No ballot entered" if person.attends(past.number) else "Not present"
        elif ballot.void:
            line = f"Void, {ballot.void}  [{ballot.place}]"
        else:
            votes = ", ".join(sorted(ballot.votes))
            line = f"Valid, {counted(len(ballot.votes), 'vote')}: {votes}  [{ballot.place}]"
        yield f"  Round {past.number:<2} {line}"
    earned = [posting for posting in play.postings if posting.delegate == person.code]
    yield from _ledger(play, earned, list(dict.fromkeys(posting.unit for posting in earned)))
