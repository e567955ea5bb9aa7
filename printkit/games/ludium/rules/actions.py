"""Every action of the Log. Each checks its rules first, and only then changes the floor."""

from dataclasses import replace

from printkit.games.ludium.rules.floor import Advisor, Floor, Standing
from printkit.games.ludium.rules.model import KOITHUO, NATIONAL, REPORTERS, Statement
from printkit.log import Actions, Line
from printkit.problems import did_you_mean
from printkit.words import counted, key, listed, ordinal, quoted

ACTIONS: Actions[Floor] = Actions("District", "Statement", "With", "Amount")
NEW_CODE_COLUMN = {"resubmit": "With", "replace": "With", "add": "Statement", "veto": "With"}
ENDING_PARTS = ("agents", "star", "chalice", "sacks")
MOST_ADVISORS = 2


@ACTIONS.add("sponsor", "District", "Statement")
def _sponsor(floor: Floor, line: Line) -> None:
    district, standing = floor.district(line), floor.living(line)
    if district == standing.statement.district or district in standing.sponsors:
        role = "already sponsors" if district in standing.sponsors else "created"
        found = f"{district} {role} statement {standing.statement.code}"
        line.refuse("Statement", f"{found}, and cannot be paid for it twice. Remove the line.")
    _check_room(floor, line, district)
    _begin_sponsoring(floor, line, district, standing)


@ACTIONS.add("unsponsor", "District", "Statement")
def _unsponsor(floor: Floor, line: Line) -> None:
    district, standing = floor.district(line), floor.living(line)
    if district not in standing.sponsors:
        floor.check_merging(standing)
    breach = f"{district} is not a sponsor of statement {standing.statement.code}."
    line.rule(district in standing.sponsors, breach, "District")
    if standing.sponsors.pop(district, None):
        floor.note(standing, f"lost {district} as a sponsor", line.place())


@ACTIONS.add("amend", "Statement", "Text", may_use=["District"])
def _amend(floor: Floor, line: Line) -> None:
    standing = floor.living(line)
    floor.check_merging(standing)
    _check_creator(floor, line, standing)
    _reword(floor, line, standing)


@ACTIONS.add("resubmit", "Statement", "With", "Text", may_use=["District"])
def _resubmit(floor: Floor, line: Line) -> None:
    old = floor.living(line)
    code, district = old.statement.code, old.statement.district
    _check_creator(floor, line, old)
    floor.check_new_code(line, "With")
    floor.check_printed(creates=line["With"], retires=old)
    floor.retire(old, f"was resubmitted as {line['With']}", line.place())
    floor.create(line, "With", district, f"was resubmitted from {code}")
    floor.pay(district, -floor.setup.prices.resubmit, f"Resubmitted {code} as {line['With']}", line)


@ACTIONS.add("merge", "Statement", "With")
def _merge(floor: Floor, line: Line) -> None:
    kept, retired = floor.living(line), floor.living(line, "With")
    if kept is retired:
        line.refuse("With", "a statement cannot merge with itself. Give the other one's code.")
    partner = retired.statement.district
    joins = partner != kept.statement.district and partner not in kept.sponsors
    if joins:
        _check_room(floor, line, partner)
    floor.check_printed(retires=retired)
    floor.check_merging(kept)
    floor.retire(retired, f"was merged into {kept.statement.code}", line.place())
    floor.note(kept, f"took in {retired.statement.code}", line.place())
    if line["Text"]:
        _reword(floor, line, kept)
    if joins:
        _begin_sponsoring(floor, line, partner, kept)


@ACTIONS.add("replace", "Statement", "With", "Text", may_use=["District"])
def _replace(floor: Floor, line: Line) -> None:
    old, rules = floor.known(line), floor.setup.rules
    code, district = old.statement.code, old.statement.district
    _check_creator(floor, line, old)
    floor.check_new_code(line, "With")
    if not floor.setup.district(district):
        line.refuse("Statement", floor.setup.why_no_district(district))
    if old.removed_in is None:
        line.rule(False, f"statement {code} was not removed for having no votes.", "Statement")
    else:
        same_day = rules.is_national(old.removed_in) == rules.is_national(floor.round)
        breach = f"statement {code} was removed on Day One, and can be replaced only that day."
        line.rule(same_day, breach, "Statement")
    line.rule(not old.replaced, f"statement {code} has already been replaced.", "Statement")
    floor.check_printed(creates=line["With"])
    old.replaced = True
    floor.note(old, f"was replaced by {line['With']}", line.place())
    floor.create(line, "With", district, f"replaced {code}")
    floor.pay(district, -floor.setup.prices.replace, f"Replaced {code} with {line['With']}", line)


@ACTIONS.add("power", "District", "Statement")
def _power(floor: Floor, line: Line) -> None:
    district, standing = floor.district(line), floor.living(line)
    statement = standing.statement
    whose = f"{statement.code} is {statement.district}'s"
    breach = f"a power is for a district's own statement, and {whose}."
    line.rule(statement.district == district, breach, "Statement")
    floor.once(line, district, f"{district} has already used its power.")
    floor.used.add((line.action, district))
    standing.power = line.place()
    floor.note(standing, f"was given {district}'s regional power", line.place())


@ACTIONS.add("add", "District", "Statement", "Text")
def _add(floor: Floor, line: Line) -> None:
    district, first = floor.district(line), floor.setup.rules.regional_rounds + 1
    floor.check_new_code(line, "Statement")
    breach = f"a Speaker Addition belongs in the first national round, which is round {first}."
    line.rule(floor.written_round == first, breach, "Round")
    floor.once(line, district, f"{district} has already made its Speaker Addition.")
    floor.check_printed(creates=line["Statement"])
    floor.used.add((line.action, district))
    floor.create(line, "Statement", district, "was made as a Speaker Addition")


@ACTIONS.add("veto", "Statement", "With", "Text")
def _veto(floor: Floor, line: Line) -> None:
    line.rule(floor.written_round == floor.setup.rules.end, "a veto's Round is end.", "Round")
    platform = floor.platform
    if platform is None:  # It is judged after all tiebreaks, when the replay brings it back.
        floor.vetoes.append((floor.written_round, line))
        return
    floor.orphan_codes.clear()  # To a veto, a statement whose line lapsed is simply unknown.
    old, speaker = floor.known(line), floor.elections[NATIONAL].winner
    floor.check_new_code(line, "With")
    if platform.tied:
        tied = listed(statement.code for statement in platform.tied)
        remedy = "Add a tiebreak line for each one that goes through."
        line.refuse("Action", f"the platform is not settled: {tied} tie at its cut. {remedy}")
    codes = [statement.code for statement in platform.statements]
    if old.statement.code not in codes:
        found = f"statement {old.statement.code} is not on the national platform"
        line.refuse("Statement", f"{found}, which holds {listed(codes)}.")
    line.rule(speaker, "only a Speaker may veto, and Roll calls has not elected one.")
    line.rule(not platform.vetoed, "the Speaker has only one veto.")
    at = codes.index(old.statement.code)
    floor.retire(old, "was vetoed by the Speaker", line.place())
    new = floor.create(line, "With", speaker.district if speaker else "", "came in by the veto")
    statements: list[Statement] = list(platform.statements)
    vetoed, statements[at] = statements[at], new.statement
    floor.platform = replace(platform, statements=statements, vetoed=(*platform.vetoed, vetoed))


@ACTIONS.add("advisor", "District", "With")
def _advisor(floor: Floor, line: Line) -> None:
    setup = floor.setup
    district, person = floor.district(line), setup.directory.find(line["With"])
    if person is None:
        line.refuse("With", setup.directory.why_not(line["With"]))
    if not setup.district(person.district):
        line.refuse("With", f"{person} has no district in play to receive the IP. Name another.")
    winners = [e.winner for e in floor.elections.values() if e.winner and e.scope != NATIONAL]
    breach = f"only a Regional Nominee has Advisors, and Roll calls has not made {district}'s one."
    line.rule(any(winner.district == district for winner in winners), breach, "District")
    cabinet = [a.delegate for a in floor.advisors if a.nominee_district == district]
    line.rule(person not in cabinet, f"{person} already advises {district}'s nominee.", "With")
    breach = f"{district}'s nominee already has {MOST_ADVISORS} Advisors."
    line.rule(len(cabinet) < MOST_ADVISORS, breach, "District")
    breach = f"an Advisor comes from another district, and {person} is from {district}."
    line.rule(person.district != district, breach, "With")
    floor.advisors.append(Advisor(district, person, line.place()))
    reason = f"{person.name} advises {district}'s nominee"
    floor.award(person.district, setup.prices.advisor_ip, reason, line, person.code)


@ACTIONS.add("press", "District", may_use=["Amount"])
def _press(floor: Floor, line: Line) -> None:
    district = floor.district(line)
    floor.pay(district, -floor.setup.prices.press, "Press conference", line)
    if line.amount:
        floor.award(district, line.amount, "Press conference", line)
    floor.report(line, "press", district)


@ACTIONS.add("ip", "District", "Amount", "Text")
def _ip(floor: Floor, line: Line) -> None:
    floor.award(floor.district(line), line.amount or 0, line["Text"], line)


@ACTIONS.add("early", "District")
def _early(floor: Floor, line: Line) -> None:
    district = floor.district(line)
    floor.once(line, district, f"{district} has already been paid for handing in early.")
    floor.used.add((line.action, district))
    floor.pay(district, floor.setup.prices.early, "Statements handed in early", line)


@ACTIONS.add("debate", "District", "With", may_use=["Statement"])
def _debate(floor: Floor, line: Line) -> None:
    winner, loser = floor.district(line), floor.district(line, "With")
    floor.pay(winner, floor.setup.prices.debate_winner, f"Won a debate against {loser}", line)
    floor.pay(loser, floor.setup.prices.debate_loser, f"Lost a debate to {winner}", line)
    floor.report(line, "debate", winner, loser)


@ACTIONS.add("missed-debate", "District")
def _missed_debate(floor: Floor, line: Line) -> None:
    floor.pay(floor.district(line), -floor.setup.prices.missed_debate, "Missed a debate", line)


@ACTIONS.add("straw-poll", "District", "Amount")
def _straw_poll(floor: Floor, line: Line) -> None:
    _pay_place(floor, line, floor.setup.prices.straw_poll, "a straw poll")


@ACTIONS.add("presentation", "District", "Amount")
def _presentation(floor: Floor, line: Line) -> None:
    _pay_place(floor, line, floor.setup.prices.presentation, "the Cabinet presentations")


@ACTIONS.add("bribe", "District")
def _bribe(floor: Floor, line: Line) -> None:
    district, price = floor.district(line), floor.setup.prices.bribe
    floor.pay(district, -price, "Paid the Reporters", line)
    floor.pay(REPORTERS, price, f"Paid by {district}", line)
    if line["Text"]:
        floor.report(line, "news")  # The same as any other item, so it cannot be told apart.


@ACTIONS.add("crowns", "District", "Amount", may_use=["With"])
def _crowns(floor: Floor, line: Line) -> None:
    district, amount = floor.district(line), line.amount or 0
    payer = floor.district(line, "With") if line["With"] else ""
    note = f": {line['Text']}" if line["Text"] else ""
    floor.pay(district, amount, f"With {payer or 'the bank'}{note}", line)
    if payer:
        floor.pay(payer, -amount, f"With {district}{note}", line)


@ACTIONS.add("news", "Text")
def _news(floor: Floor, line: Line) -> None:
    floor.report(line, "news")


@ACTIONS.add("close")
def _close(floor: Floor, line: Line) -> None:
    if floor.round == floor.setup.rules.end:
        line.refuse("Round", "close needs the number of the round that it makes final.")
    line.rule(floor.has_ballot, f"round {floor.round} cannot close with no ballot entered.")
    floor.closed = True


@ACTIONS.add("tiebreak", may_use=["Statement", "District"])
def _tiebreak(floor: Floor, line: Line) -> None:
    if bool(line["Statement"]) == bool(line["District"]):
        wanted = "a Statement, for the platform, or a District, for the Chalice"
        line.refuse("Statement", f"tiebreak needs either {wanted}. Fill in one of them.")
    if line["Statement"]:
        # One removed in the last round is allowed, so that a correction cannot break this line.
        standing = floor.known(line)
        if standing.removed_in != floor.setup.rules.rounds:
            floor.living(line)
        floor.statement_tiebreaks.append(standing.statement.code)
    else:
        is_koithuo = key(line["District"]) == key(KOITHUO)
        floor.chalice_tiebreaks.append(KOITHUO if is_koithuo else floor.district(line))


@ACTIONS.add("reveal", may_use=["With"])
def _reveal(floor: Floor, line: Line) -> None:
    part = key(line["With"])
    if part and part not in ENDING_PARTS:
        wanted = f"{listed(ENDING_PARTS, 'or')}, or blank for all"
        guess = did_you_mean(part, ENDING_PARTS)
        line.refuse("With", f"With must be {wanted}, not {quoted(line['With'])}.{guess}")
    # A part in the wrong column would otherwise give the whole ending away.
    for column in ("District", "Statement", "Amount", "Text") if not part else ():
        if key(line[column]) in ENDING_PARTS:
            line.refuse(column, f"a blank With reveals everything. Move {line[column]} to With.")
    line.rule(floor.round == floor.setup.rules.end, "a reveal's Round is end.", "Round")
    floor.revealed.update([part] if part else ENDING_PARTS)


def _check_creator(floor: Floor, line: Line, standing: Standing) -> None:
    """District is not needed here, but one that disagrees means a mistyped code."""
    if line["District"]:
        district, statement = floor.district(line), standing.statement
        breach = f"statement {statement.code} is {statement.district}'s, not {district}'s."
        involved = district == statement.district or district in standing.sponsors
        line.rule(involved, breach, "District")


def _check_room(floor: Floor, line: Line, district: str) -> None:
    most = floor.setup.rules.max_sponsorships
    breach = f"{district} may hold at most {counted(most, 'sponsorship')} at one time."
    line.rule(floor.sponsorships(district) < most, breach)


def _begin_sponsoring(floor: Floor, line: Line, district: str, standing: Standing) -> None:
    standing.sponsors[district] = line.place()
    floor.note(standing, f"gained {district} as a sponsor", line.place())


def _reword(floor: Floor, line: Line, standing: Standing) -> None:
    standing.statement = replace(standing.statement, text=line["Text"])
    floor.note(standing, f"was reworded: {line['Text']}", line.place())


def _pay_place(floor: Floor, line: Line, prizes: tuple[int, ...], contest: str) -> None:
    district, place = floor.district(line), line.amount or 0
    paid = 1 <= place <= len(prizes)
    breach = f"Amount is the place in {contest}, from 1 to {len(prizes)}, not {place}."
    line.rule(paid, breach, "Amount")
    floor.pay(district, prizes[place - 1] if paid else 0, f"{ordinal(place)} in {contest}", line)
