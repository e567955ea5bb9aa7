"""Issuing voting slips, and a workbook with a row ready for each."""

from itertools import count
from pathlib import Path

from printkit.event.folder import Event
from printkit.games.base import Outcome
from printkit.games.orange_or_lemon.results.publish import PublicView, UmpiresView, before_play
from printkit.games.orange_or_lemon.rules import advice
from printkit.games.orange_or_lemon.rules.deal import Deal
from printkit.games.orange_or_lemon.rules.play import BoardPlay
from printkit.games.orange_or_lemon.rules.setup import BoardSetup, Motion, Player
from printkit.games.orange_or_lemon.tables import VOTES
from printkit.language import listed
from printkit.lifecycle.sources import Sources
from printkit.matching import normalise
from printkit.problems import Message, Remedy
from printkit.sheets.write import starter_workbook


def issue(
    event: Event, setup: BoardSetup, deal: Deal, play: BoardPlay, day: int | None, accent: str
) -> Outcome[PublicView, UmpiresView]:
    """Issue the voting slips. Nobody is absent on a `day` that the Log has not reached."""
    motions = [] if play.king else advice.pending(setup, play, by_day=day)
    absent = {d.player: d.source for d in play.today("absent") if (day or 0) <= play.day}
    slips = [(motion, p) for motion in motions for p in play.players if p.name not in absent]
    public, view = before_play(setup), UmpiresView(setup, deal, play, slips=slips)
    if play.king:
        message = f"{play.king.title()} is king, so there are no more votes."
        return Outcome(public, view, messages=[message])
    if not (motions and play.players):
        message = "No motion is waiting for a vote." if play.players else "Players is empty."
        step = f"add to {'Motions' if play.players else 'Players'}, then: printkit ballots DIR"
        return Outcome(public, view, messages=[message], next_step=step)
    messages = [f"Voting slips for {listed((motion.code for motion in motions), most=8)}."]
    tomorrow = Remedy(f" For tomorrow's slips, add --round {play.day + 1}.")
    if absent:
        without = f"Absent on day {play.day}, so without slips: {listed(absent)}."
        messages.append(Message(without, tomorrow))
    reasons: dict[str, str] = {}
    for name, place in absent.items():
        found = f"{name} is absent on day {play.day} ("
        reasons[name] = Message(found, place, "), so has no slips.", tomorrow)
    once, files = _rows_for(event, slips, accent)
    step = f"type the slips into {listed(files, most=3) or 'Votes'} and a vote line into the Log"
    step += ", then: printkit score DIR"
    return Outcome(public, view, messages, step, once, absent=reasons)


def _rows_for(
    event: Event, slips: list[tuple[Motion, Player]], accent: str
) -> tuple[dict[Path, bytes], list[str]]:
    """Return a workbook for the slips that have no row yet, and every file with a slip's row."""
    table = event.tables.table(VOTES)
    rows = {(normalise(row["Motion"]), normalise(row["Player"])): row for row in table}
    found = [(m, p, rows.get((normalise(m.code), normalise(p.name)))) for m, p in slips]
    files = list(dict.fromkeys(row.place().file for _, _, row in found if row))
    lacking = [{"Motion": m.code, "Player": p.name} for m, p, row in found if not row]
    if not lacking:
        return {}, files
    paths = (event.folder / VOTES.folder / f"slips-{number}.xlsx" for number in count(1))
    # A workbook that has gone astray must be able to come back under its name.
    taken = {fact.place.file for fact in Sources(event.records).before(VOTES.name).values()}
    path = next(path for path in paths if not path.exists() and event.label(path) not in taken)
    return {path: starter_workbook([(VOTES, lacking)], accent)}, [*files, event.label(path)]
