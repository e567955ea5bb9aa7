"""A new game gets the whole lifecycle and the desk's shared screens, with no other file touched."""

from collections import Counter
from dataclasses import replace
from functools import cached_property

import pytest

from printkit.explanation import Listing, ResultLine, Results
from printkit.games import GAMES
from printkit.games.base import Game, Outcome, Scoring, Starter, Voting
from printkit.games.figures import Figure
from printkit.lifecycle.announcements import Announcement
from printkit.lifecycle.closing import settle
from printkit.lifecycle.corrections import Corrections, cause_lines, for_desk, public_sentences
from printkit.lifecycle.intake import collect, vocabulary_of
from printkit.lifecycle.issuing import EntryPile, draft, issue, read_issued, voted_on
from printkit.lifecycle.losses import ask_about_losses
from printkit.lifecycle.sources import table_facts
from printkit.live import jobs
from printkit.papers.layouts.document import Document
from printkit.papers.paper import Paper, single
from printkit.papers.theme import Theme
from printkit.sheets.table import Column, TableSpec
from printkit.voting.poll import Nouns, Option, Poll
from printkit.voting.printing.papers import PaperVote, ballot_papers
from printkit.voting.voters import Directory, Voter
from tests.support import pdf
from tests.support.chair import publish
from tests.support.cli import errors, run, score_json, write_files
from tests.support.desk import text_of
from tests.support.questions import press

NOUNS = Nouns("guest", "cake", "table", "heat")
COLUMNS = Column("Code", "", True), Column("Name", "", True, "text")
GUESTS, CAKES = (TableSpec(name, "", COLUMNS, identity=("Code",)) for name in ("Guests", "Cakes"))
RESULTS = Paper("results", "Results", "score", "public", Document(), single)


class BakeOff(Game):
    """Each guest votes for one cake."""

    title, theme, template_folders = "Bake-off", Theme("#884422", "cake-candles"), ("polls",)
    tables = GUESTS, CAKES

    @classmethod
    def starter(cls, options, problems):
        return Starter(cls.title, "", [(spec, []) for spec in cls.tables])

    @classmethod
    def papers(cls):
        return replace(ballot_papers(list)[0], remarks=None), RESULTS

    def kit(self):
        return Outcome()

    @property
    def voting(self):
        return Voting(self._issue, lambda: [self.state.box], lambda: [self.state.poll])

    @property
    def scoring(self):
        return Scoring(self._publish, lambda: self.votes, lambda what: ())

    @cached_property
    def today(self):
        guests, cakes = map(self.event.tables.table, self.tables)
        voters = {row["Code"]: Voter(row["Code"], row["Name"], scope="all") for row in guests}
        lists = {"all": [Option(row["Code"], "", row["Name"]) for row in cakes]}
        directory = Directory(list(voters.values()), "Guests")
        return Poll(NOUNS, 1, "1", lists, voters, directory, 1, lambda voter, votes: None)

    @cached_property
    def state(self):
        event, issued = self.event, read_issued(self.event.records, NOUNS)
        poll = issued["1"].as_printed(self.today) if issued else self.today
        [intake] = collect(event, [poll], issued, vocabulary_of(NOUNS, [poll])).values()
        ask_about_losses(event.problems, intake.losses)
        return settle(poll, intake, event.problems)

    @property
    def votes(self):
        cast = Counter(code for verdict in self.state.verdicts for code in verdict.votes)
        return {cake.text: cast[cake.code] for cake in self.state.poll.lists["all"]}

    def figures(self):
        return [Figure("Votes for {cake}", n, {"cake": cake}) for cake, n in self.votes.items()]

    def result_tables(self, tab):
        lines = [ResultLine(cake, cake, [n]) for cake, n in self.votes.items()]
        return Results({}, tab, [Listing("Cakes", ["Cake", "Votes"], lines)])

    def _issue(self, number, reissue):
        event, intake, guests = self.event, self.state.intake, list(self.today.voters.values())
        if reissue and intake.is_voted_on:
            raise voted_on(event, [self.today], "Bake again.")
        printing = issue(event.records, draft(self.today, {}, guests), intake.issued, reissue)
        poll = printing.issued.as_printed(self.today)
        workbooks = printing.workbooks(
            event, poll, [EntryPile("entry", "all", "all", guests)], "#884422"
        )
        votes = [PaperVote(poll, "all", "", "all", "full", guests, {})]
        return Outcome(votes, votes, once=workbooks).printing(self.papers)

    def _publish(self, how):
        cakes = self.event.tables.table(CAKES)
        edits = Corrections(self.event, lambda: {"Cakes": table_facts(cakes)}, [self.state])
        revision = edits.revise(self.state, {"votes": self.votes})
        edits.save()
        said = [*map(str, revision.changes), *cause_lines(revision.causes, 8)]
        told = [Announcement("Cakes", cake, f"{cake} has {n}") for cake, n in self.votes.items()]
        view = {"votes": self.votes, "revision": revision, "why": public_sentences(revision.causes)}
        outcome = Outcome(view, view, said, announcements=told, corrections=for_desk(said))
        return outcome.printing(self.papers)


PILE = "ballots/heat-1/pile.csv"
VOTES = "Guest,Vote 1\nG1,A\nG2,A\nG3,B"


def serve_with_the_game(*arguments):
    """The desk prints in a fresh process, which needs the same line in GAMES."""
    GAMES["bake-off"] = lambda: BakeOff
    jobs._serve(*arguments)


@pytest.fixture
def event(tmp_path, monkeypatch):
    monkeypatch.setitem(GAMES, "bake-off", lambda: BakeOff)
    monkeypatch.setattr(jobs, "_serve", serve_with_the_game)
    files = {
        "event.toml": 'game = "bake-off"',
        "guests.csv": "Code,Name\nG1,Ann\nG2,Bo\nG3,Cy",
        "cakes.csv": "Code,Name\nA,Apple\nB,Banana",
        "templates/ballot.md": "# Cross one cake",
        "templates/ballot-correction.md": "I changed my mind.",
        "templates/results.md": "Revision {{ revision.number }}: {{ why | join('. ') }}",
    }
    return write_files(tmp_path, files)


def test_its_ballot_stands_until_it_is_reissued(event):
    ballots = event / "output/public/heat-1/ballots-all.pdf"
    run("ballots", event)
    run("ballots", write_files(event, {"cakes.csv": "Code,Name\nA,Apple\nB,Banana\nC,Carrot"}))
    assert "Banana" in pdf.text(ballots) and "Carrot" not in pdf.text(ballots)
    run("ballots", event, "--reissue")
    assert "Carrot" in pdf.text(ballots)
    assert (event / "ballots/heat-1/entry-reissue-1.xlsx").exists()
    write_files(event, {PILE: VOTES})
    assert "heat 1 has been voted on" in errors("ballots", event, "--reissue")[0]


def test_it_has_corrections_late_answers_and_losses(event):
    run("score", write_files(event, {PILE: VOTES}))
    said = run("score", write_files(event, {PILE: VOTES.replace("G2,A", "G2,B")})).stdout
    assert f"Apple 2 → 1\nBanana 1 → 2\nCause: {PILE}, row 3: a ballot has changed." in said
    assert "Revision 2: A ballot was corrected" in pdf.text(event / "output/public/results.pdf")
    late = "Timestamp,Guest,Vote 1\n2027-01-02 10:00:00,G1,B"
    write_files(event, {"ballots/heat-1/form.csv": late})
    assert score_json(event) == {"Apple": 1, "Banana": 2}
    (event / PILE).unlink()
    (event / "ballots/heat-1/form.csv").unlink()
    assert "3 ballots that heat 1 counted went with this file" in errors("score", event)[0]
    run("score", event, "--accept-loss")


@pytest.mark.slow
def test_it_has_the_desks_shared_screens(event, local_desk):
    desk = local_desk(write_files(event, {PILE: "Guest,Vote 1\nG1,A\nG2,A"}))
    assert "Heat 1" in text_of(desk.scorekeeper.get("/keypad"))
    typed = {"id": "1", "poll": "1", "voter": "G3", "votes": ["B"], "void": ""}
    assert desk.scorekeeper.post("/keypad/ballot", json=typed).json == {"outcome": "saved"}
    assert "Cy" in text_of(desk.chair.get("/history"))
    assert "Apple 2 Banana 1" in text_of(desk.chair.get("/results"))
    assert "Apple has 2" in text_of(desk.chair.get("/publish"))
    assert publish(desk).status_code == 303
    assert "Revision 1" in pdf.text(event / "output/public/results.pdf")

    write_files(event, {PILE: "Guest,Vote 1\nG1,A"})
    assert "1 ballot that heat 1 counted" in text_of(desk.chair.get("/questions"))
    press(desk, "accept")
    write_files(event, {PILE: "Guest,Vote 1\nG1,A\nG2,B"})
    assert "Bo's ballot in heat 1 was corrected" in text_of(desk.chair.get("/publish"))
