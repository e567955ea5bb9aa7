"""Plays a new Ludium with simulated delegates, none of whom plays better than another."""

import tomllib
from collections import Counter
from random import Random
from statistics import mean
from typing import NamedTuple

from openpyxl import load_workbook

from printkit.games.ludium.rules.speaker import districts_needed
from printkit.games.ludium.settings import Rules
from printkit.games.ludium.timetable import BALLOTS_ALLOWED_FOR
from tests.support.cli import run, score_json, write_files


class Played(NamedTuple):
    ip: dict[str, float]
    """The mean of each region's districts."""
    early_ip: dict[str, float]
    """The same after the regional rounds, before luck has decided whose statements go on."""
    shortest_ballot: float
    """In statements for each vote."""
    declared: int
    """How many elections had no winner in the ballots that the timetable allows for."""
    elections: int
    results: dict


def new_event(folder, people, hours, *flags):
    write_files(folder, {"list.csv": "Name\n" + "".join(f"Person {n}\n" for n in range(people))})
    length = ("--hours", str(hours)) if hours else ()
    run("new", "ludium", folder / "event", "--roster", folder / "list.csv", *length, *flags)
    return folder / "event"


def play_equally(event, seed):
    """Everyone backs their own district as far as they may, and votes at random otherwise."""
    random, book = Random(seed), load_workbook(event / "event.xlsx")
    rules = Rules(**tomllib.loads((event / "event.toml").read_text("utf-8"))["rules"])
    regions = {row[0]: row[1] for row in book["Districts"].iter_rows(2, values_only=True)}
    seats = {row[0]: row[2] for row in book["Delegates"].iter_rows(2, values_only=True)}
    authors = {str(row[0]): row[1] for row in book["Statements"].iter_rows(2, values_only=True)}
    for row in book["Statements"].iter_rows(2):
        row[2].value = f"Idea {row[0].value}"
    elections = []
    if rules.speaker_race:
        for row in book["Districts"].iter_rows(2):
            row[2].value = next(code for code in seats if seats[code] == row[0].value)
        elections = _elect(regions, book["Roll calls"], random)
    book.save(event / "event.xlsx")

    def by_region(ip):
        return {
            r: mean(ip[d] for d in regions if regions[d] == r)
            for r in dict.fromkeys(regions.values())
        }

    live, ratios = list(authors), []
    for number in range(1, rules.end):
        lines = ["Delegate," + ",".join(f"Vote {n + 1}" for n in range(rules.votes_per_ballot))]
        for code, district in seats.items():
            is_national = rules.is_national(number)
            listed = [s for s in live if is_national or regions[authors[s]] == regions[district]]
            ratios.append(len(listed) / rules.votes_per_ballot)
            random.shuffle(listed)
            own = [s for s in listed if authors[s] == district][: rules.max_own_votes]
            votes = [*own, *(s for s in listed if authors[s] != district)]
            lines.append(",".join([code, *votes[: rules.votes_per_ballot]]))
        write_files(event, {f"ballots/round-{number}/pile.csv": "\n".join(lines)})
        results = score_json(event)
        tallies = results["rounds"][-1]["tallies"]
        assert results["rounds"][-1]["final"]
        assert not [code for tally in tallies for code in tally["void"]]
        live = [s["code"] for tally in tallies for s in tally["statements"] if s["votes"]]
        if number == max(1, rules.regional_rounds):
            early = by_region(results["ip"])
        if number == rules.regional_rounds:
            live = [code for platform in results["platforms"].values() for code in platform]
    return Played(
        by_region(results["ip"]),
        early,
        min(ratios),
        elections.count(False),
        len(elections),
        results,
    )


def _elect(regions, sheet, random):
    """Return whether each election was won by its count."""
    winners, counted = [], []
    for scope in (*dict.fromkeys(regions.values()), "national"):
        voters = [district for district in regions if scope in (regions[district], "national")]
        standing = list(winners if scope == "national" else voters)
        winner, by_count = _roll_call(scope, voters, standing, regions, sheet, random)
        winners.append(winner)
        counted.append(by_count)
    return counted


def _roll_call(scope, voters, standing, regions, sheet, random):
    """Districts put their own nominee first, then their region's. Only the best third stay in."""
    liking = {
        voter: sorted(
            standing, key=lambda n: (n != voter, regions[n] != regions[voter], random.random())
        )
        for voter in voters
    }
    for ballot in range(1, BALLOTS_ALLOWED_FOR + 1):
        votes = {voter: next(n for n in liking[voter] if n in standing) for voter in voters}
        for voter, vote in votes.items():
            sheet.append([scope, ballot, voter, vote])
        support = Counter(votes.values())
        ranked = sorted(standing, key=lambda n: (-support[n], random.random()))
        needed = districts_needed(len(voters), scope == "national", ballot)
        if support[ranked[0]] >= needed and support[ranked[0]] > support[ranked[1]]:
            return ranked[0], True
        if ballot < BALLOTS_ALLOWED_FOR:
            standing = ranked[: max(2, len(ranked) // 3)]
            for nominee in ranked[len(standing) :]:
                sheet.append([scope, ballot + 1, nominee, "withdraws"])
    sheet.append([scope, "declared", None, ranked[0]])
    return ranked[0], False
