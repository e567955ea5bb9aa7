"""Simulated Ludia of 9 to 400 people and 90 minutes to two days, and the wait for their plan."""

import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import mean

from printkit.desk.app import make_app
from printkit.desk.hosts import AllowedHosts
from printkit.desk.server import Server
from printkit.desk.state import Desk
from printkit.games.base import NewOptions
from printkit.games.ludium.game import Ludium
from printkit.live.practice import discard, make_practice
from printkit.problems import Problems
from tests.support.equal_play import new_event, play_equally

CASES = ((9, 1.5), (16, 4), (20, 3), (20, None), (28, 4), (30, 8), (90, 8), (400, 1.5), (400, None))
PLAN_SECONDS = 1
PRACTICE_SECONDS = 2
MOST_ADVANTAGE = 0.1


def plan_seconds(folder):
    """From a list of 400 names to its deal and its plan."""
    path = folder / "400.csv"
    path.write_text("Name\n" + "".join(f"Person {n}\n" for n in range(400)), encoding="utf-8")
    start = time.perf_counter()
    Ludium.starter(NewOptions(Random(0), roster=path, hours=8), Problems())
    return time.perf_counter() - start


def practice_seconds(folder):
    """Time the press of Vote in a practice for 400 people, until the next page is there."""
    real = Desk(new_event(folder / "real", 400, 8), Server(AllowedHosts()), print)
    own = Desk(make_practice(real.live.refresh()), Server(AllowedHosts()), print)
    chair = make_app(own).test_client()
    chair.get(f"/?key={own.keys.chair}")
    chair.post("/practice/act", data={"step": "write", "back": "/round"}, follow_redirects=True)
    start = time.perf_counter()
    chair.post("/practice/act", data={"step": "vote", "back": "/round"}, follow_redirects=True)
    seconds = time.perf_counter() - start
    assert len(own.live.current.polls["1"].ballots) == 400
    for desk in (real, own):
        desk.close()
    discard(own.folder)
    return seconds


def main(games=12):
    with tempfile.TemporaryDirectory() as name:
        seconds = plan_seconds(Path(name))
        print(f"The plan for 400 people: {seconds:.2f} s")
        is_good = seconds <= PLAN_SECONDS
        seconds = practice_seconds(Path(name))
        print(f"A practice round for 400 people: {seconds:.2f} s")
        is_good &= seconds <= PRACTICE_SECONDS
        print("People Hours Games  Advantage  Statements a vote  Declared  Mean IP by region")
        for people, hours in CASES:
            seeds = range(games if people < 400 else max(1, games // 4))
            folders = (Path(name, f"{people}-{hours}-{seed}") for seed in seeds)
            played = [play_equally(new_event(f, people, hours), n) for n, f in enumerate(folders)]
            ip = [mean(game.ip[region] for game in played) for region in played[0].ip]
            advantage, shortest = max(ip) / mean(ip) - 1, min(g.shortest_ballot for g in played)
            declared = f"{sum(g.declared for g in played)} of {sum(g.elections for g in played)}"
            print(
                f"{people:6} {hours or 16:5} {len(played):5} {advantage:10.1%} {shortest:18.1f}"
                f" {declared:>9}  {' '.join(f'{value:.0f}' for value in ip)}",
                flush=True,
            )
            is_good &= advantage <= MOST_ADVANTAGE and shortest >= 2
    return 0 if is_good else 1


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
