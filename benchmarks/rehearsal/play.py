"""The day, from the kit to the national platform, with a Chair who never pauses."""

import json
import random
import time

from benchmarks.rehearsal import checks, incidents
from benchmarks.rehearsal.checks import insist
from benchmarks.rehearsal.count import ROUNDS
from benchmarks.rehearsal.event import set_up
from benchmarks.rehearsal.room import LAST_VOTER, Room
from benchmarks.rehearsal.server import Server
from tests.support import pdf

_CLOSED_BY_THE_CHAIR = 5
"""In this round the last voter never hands in."""


def rehearse(folder, size, printkit, seed=1):
    """Gives the final results and the plain count, which agree. Any fault ends the program."""
    chance = random.Random(seed)
    count = set_up(folder, size, chance)
    with Server(printkit, folder) as server:
        room = Room(server, count, size, chance)
        room.open_voting()
        room.print_ballots()
        print("Seconds from the last vote to:\nRound  results on screen  next on phones  on paper")
        for number in range(1, ROUNDS + 1):
            waits = zip(_play_round(room), (19, 16, 10), strict=False)
            print(f"{number:5}" + "".join(f"{s:{width}.1f}" for s, width in waits), flush=True)
        _check_the_end(room)
    published = _public_files(folder)
    insist(server.command("score").returncode == 0, "score fails on what the desk left")
    stale = [path for path, data in _public_files(folder).items() if published.get(path) != data]
    insist(not stale, f"the desk left these out of date: {stale}")
    results = json.loads(server.command("score", "--json").stdout)
    checks.compare(results, count)
    return results, count


def _play_round(room):
    """The seconds until each thing that the room waits for."""
    number = room.number
    room.vote(midway=lambda: [incident(room) for incident in incidents.BY_ROUND[number]])
    title = f"Votes in round {number}"
    insist(title not in room.chair.ask("/screen/published"), "an open round is on the screen")
    if number == _CLOSED_BY_THE_CHAIR:
        start = time.perf_counter()
        room.chair.ask("/round/close", {"round": number})
    else:
        room.vote_by_phone(LAST_VOTER, room.mind_of(LAST_VOTER))
        start = time.perf_counter()
    room.publish()
    if title not in room.chair.ask("/screen/published"):  # It was queued behind other work.
        room.chair.when_idle("/round")
        insist(title in room.chair.ask("/screen/published"), f"round {number} is not on screen")
    waits = [time.perf_counter() - start]
    if number < ROUNDS:
        for step in (room.open_voting, room.print_ballots):
            step()
            waits.append(time.perf_counter() - start)
    return waits


def _check_the_end(room):
    count = room.count
    room.chair.when_idle("/round")
    checks.compare(json.loads(room.chair.ask("/api/results")), count)
    printed = pdf.text(room.chair.send("/files/public/platform-national.pdf"))
    on_paper = [code for code, text in count.wording.items() if text in printed]
    insist(on_paper == sorted(count.national_platform()), f"the platform says: {printed}")


def _public_files(folder):
    return {path: path.read_bytes() for path in (folder / "output/public").rglob("*.*")}
