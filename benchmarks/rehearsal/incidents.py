"""What happens in the middle of each round's vote. Each tells the count what it should mean."""

import re
import uuid
from html import unescape

from benchmarks.browser import hidden_fields, words
from benchmarks.rehearsal import voting
from benchmarks.rehearsal.checks import insist
from benchmarks.rehearsal.room import MOVER


def sponsorship(room):
    count, code = room.count, _favourite(room)
    taken = [count.creators[code], *(d for _, d, held in count.sponsorships if held == code)]
    district = room.chance.choice([name for name in count.regions if name not in taken])
    room.slip("sponsor", District=district, Statement=code)
    count.sponsorships.append((room.number, district, code))


def slip_entered_twice(room):
    award = {"District": "District 3", "Amount": 7, "Text": "Best banner", "Slip": "41"}
    room.slip("ip", **award)
    room.slip("ip", statuses=(422,), **award)
    room.count.awards["District 3"] += 7


def amendment(room):
    code, text = _favourite(room), f"Ring the bells {room.number} times"
    room.slip("amend", Statement=code, Text=text)
    room.count.wording[code] = text


def late_arrival(room):
    """They vote at once, with the card that the desk prints for them."""
    chair, district = room.chair, "District 2"
    chair.ask("/check-in/late", {"id": uuid.uuid4().hex, "Name": "Lee Late", "District": district})
    page = chair.when_idle(chair.address)
    card = re.search(r'href="(/check-in/paper/[^"]*)">(?:(?!</a>).)*pack-', page)
    insist(card, f"the late arrival got no voting card: {words(page)}")
    [(delegate, key)] = voting.keys_on(chair.send(card[1])).items()
    room.keys[delegate] = key
    room.count.homes[delegate] = room.count.rounds[room.number].homes[delegate] = district
    room.vote_by_phone(delegate, room.mind_of(delegate))


def changed_district(room):
    """To another region, from the next round."""
    count, district = room.count, "District 4"
    table = room.chair.ask(f"/setup/table?table=Delegates&q={MOVER}")
    address = unescape(re.search(r'href="(/setup/row\?[^"]*row=[^"]*)"', table)[1])
    cells = {"was-District": count.homes[MOVER], "cell-District": district}
    cells |= {"was-Code": MOVER, "cell-Code": MOVER}
    room.chair.ask(address, {"id": uuid.uuid4().hex, **cells})
    count.homes[MOVER] = district


def correction(room):
    """A ballot of the round before was typed wrongly."""
    path, pile = _largest_workbook(room)
    delegate = next(iter(pile))
    while set(votes := room.mind_of(delegate, room.number - 1)) == set(pile[delegate]):
        pass
    voting.by_spreadsheet(path, {delegate: votes})
    preview = words(room.publish())
    insist("Corrections" in preview and delegate in preview, f"no correction: {preview}")


def lost_file(room):
    """Neither the desk nor the command may publish without it."""
    path, _ = _largest_workbook(room)
    screen, content = room.chair.ask("/screen/published"), path.read_bytes()
    path.unlink()
    preview = room.chair.ask("/publish")
    insist("until this is answered" in preview and path.name in preview, words(preview))
    room.chair.ask("/publish", hidden_fields(preview), statuses=(422,))
    scored = room.server.command("score")
    insist(scored.returncode and path.name in scored.stderr, "score ignored a lost file")
    insist(room.chair.ask("/screen/published") == screen, "a lost file changed the screen")
    path.write_bytes(content)


def killed_server(room):
    room.server.kill_and_restart()
    room.chair.ask("/round")  # The Chair looks at who has handed in.


BY_ROUND = {
    1: (sponsorship, slip_entered_twice),
    2: (late_arrival, changed_district, amendment),
    3: (sponsorship, killed_server),
    4: (correction, amendment),
    5: (lost_file, sponsorship),
    6: (sponsorship,),
}


def _favourite(room):
    """Of this round, and so likely to be on the next ballot."""
    return room.count.votes(room.number, room.count.scope(room.number, MOVER)).most_common(1)[0][0]


def _largest_workbook(room):
    return max(room.workbooks[room.number - 1].items(), key=lambda pile: len(pile[1]))
