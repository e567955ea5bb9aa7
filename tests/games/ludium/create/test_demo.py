import shutil

import pytest
from openpyxl import load_workbook

from printkit.games.ludium.create.demo import play_sample
from tests.support import pdf
from tests.support.cli import run, score_json

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    out = tmp_path_factory.mktemp("demo")
    run("demo", "ludium", "--out", out)
    return out / "ludium"


@pytest.fixture(scope="module")
def results(demo):
    return score_json(demo)


def tallies(results):
    return [(r["round"], tally) for r in results["rounds"] for tally in r["tallies"]]


def test_the_convention_is_played_to_the_last_prize_without_a_warning(demo, results):
    assert [r["final"] for r in results["rounds"]] == [True] * 6
    assert all(not tally["missing"] for _, tally in tallies(results))
    assert len(results["elections"]) == 5
    assert (results["prizes"]["star"], results["prizes"]["chalice"]) == ("Dovedale", "Koithuo")
    assert len(results["prizes"]["sacks"]) == 16
    assert "Koithuo Wins the Chalice" in pdf.text(demo / "output/public/prizes.pdf")


def test_it_has_void_ballots_a_replacement_and_a_merger(results):
    void = [(number, code) for number, tally in tallies(results) for code in tally["void"]]
    assert void == [(2, "D324"), (4, "D590")]
    palvi = [
        {statement["code"]: statement["votes"] for statement in tally["statements"]}
        for _, tally in tallies(results)
        if tally["scope"] == "Palvi"
    ]
    assert palvi[0]["502"] == 0
    assert set(palvi[0]) ^ set(palvi[1]) == {"502", "1288"}
    assert set(palvi[1]) - set(palvi[2]) == {"531"}


def test_its_tiebreak_decides_the_last_place_on_the_platform(demo, results, tmp_path):
    assert results["platforms"]["national"][-1] == "416"
    folder = shutil.copytree(demo, tmp_path / "copy", ignore=shutil.ignore_patterns("output"))
    workbook = load_workbook(folder / "event.xlsx")
    for row in workbook["Log"].iter_rows():
        if row[0].value == "end":
            for cell in row:
                cell.value = None
    workbook.save(folder / "event.xlsx")
    assert score_json(folder, ["has lost 4 rows of Log"])["ties"] == {"platform": ["416", "1093"]}


def test_a_late_correction_revises_round_five(demo):
    [sheet] = demo.glob("output/public/round-5/results*.pdf")
    assert "revision 2" in pdf.text(sheet).lower()


def test_the_votes_are_the_same_every_time_whoever_the_agents_are(results, tmp_path):
    def only_ballots(command):
        if command == "ballots":
            run(command, tmp_path)

    run("new", "ludium", tmp_path, "--sample")
    play_sample(tmp_path, only_ballots)
    assert score_json(tmp_path)["rounds"] == results["rounds"]
