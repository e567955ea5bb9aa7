"""What is switched off leaves no trace, and the day's times are printed where they are needed."""

import pytest

from tests.support import pdf
from tests.support.cli import errors, run, score_json, write_files
from tests.support.ludium import column
from tests.support.wording import everything_printed, print_everything, text_of, traces

TRACES = {
    "agents": r"(?i:agent|koithuo|\binserts?\b|envelope)",
    "crowns": r"(?i:crown|token|\bprice|war chest|\bsacks?\b|treasure|bribe|\bfined?\b|\bbank\b)",
    "powers": r"(?i:\bpowers?\b|veto|speaker addition|bonus)",
    "sponsorships": r"(?i:sponsor)",
    "side_contests": r"(?i:debat|straw|press conference|presentation|meets? the press)",
}


@pytest.mark.parametrize("switch", TRACES)
@pytest.mark.slow
def test_a_switch_that_is_off_leaves_no_trace(game, switch):
    game.settings(**{switch: False}).elect().koithuo("F1", "11")
    print_everything(game, "3,advisor,Oak,,F1")
    printed = everything_printed(game)
    if switch == "powers":  # Koithuo has been stripped of all power.
        printed = {name: text.replace("of all power", "") for name, text in printed.items()}
    assert not (found := traces(printed, TRACES[switch])), "\n".join(map(str, found))
    assert not [name for name in printed if traces({"": name}, TRACES[switch])]


@pytest.mark.parametrize(
    ("switch", "line"),
    [
        ("agents", "end,reveal,,,agents"),
        ("crowns", "1,bribe,Oak"),
        ("crowns", "end,reveal,,,sacks"),
        ("powers", "1,power,Oak,11,,,,The Chair says so"),
        ("sponsorships", "1,sponsor,Fir,11"),
        ("side_contests", "1,debate,Oak,,Elm"),
    ],
)
def test_its_log_actions_are_errors_that_name_it(game, switch, line):
    [error] = errors("score", game.settings(**{switch: False}).log(line))
    assert f"log.csv, B2: error: {switch} is false under [rules]" in error


def test_what_cost_crowns_is_free_and_a_merger_makes_no_sponsor(game):
    game.settings(crowns=False, sponsorships=False, agents=False).play(1).elect()
    results = score_json(
        game.log("2,replace,,13,14,,Again", "2,merge,,11,22").vote(2, "O1 14 21, E1 11 21")
    )
    assert set(results["crowns"].values()) == {0}
    assert (column(results, 2, "ip")["11"], results["ip"]["Elm"]) == (25, 50 + 50)
    assert "nobody to draw" in errors("draw", game)[0]


def test_the_workshop_is_a_small_true_kit_for_two_hours_in_one_room(tmp_path):
    write_files(tmp_path, {"roster.csv": "Name\n" + "\n".join(f"Person {n}" for n in range(24))})
    folder = tmp_path / "workshop"
    run("new", "ludium", folder, "--preset", "workshop", "--roster", tmp_path / "roster.csv")
    assert run("kit", folder).stderr == ""
    printed = {path.name: text_of(path) for path in folder.glob("output/**/*.pdf")}
    assert not (
        found := traces(
            printed, "|".join([*TRACES.values(), "Speaker|Nominee|Judge|Reporter|Day One"])
        )
    ), "\n".join(map(str, found))
    assert [path.name for path in (folder / "secret").iterdir()] == ["people.json"]
    assert "11:50 The ending." in printed["running-order.pdf"]
    for time in ("10:50 Round 1", "11:20 Round 2", "12:00 Close"):
        assert time in printed["briefings.pdf"].replace("\u00a0", " ")
    assert "no preset" in errors("new", "ludium", tmp_path / "x", "--preset", "gala")[0]


def test_the_schedule_follows_on_or_keeps_a_fixed_start(game):
    times = (
        '[schedule]\nstart = "9:00"\nvoting = 20\nday_two = "08:30"\nround_starts = ["", "14:00"]'
    )
    run("kit", game.settings(times), "--only", "running-order", "--only", "rules")
    order = pdf.text(game / "output/control/running-order.pdf")
    for row in (
        "09:00 Check-in.",
        "10:45 Round 1.",
        "14:00 Round 2.",
        "08:30 Round 3.",
        "11:20 Round 4.",
    ):
        assert row in order
    assert "and 20 minutes to fill it in" in pdf.text(game / "output/public/rules.pdf")
    score_json(game.settings(times.replace("14:00", "11:00")))
    assert "round 2 starts at 11:00, which leaves 60 minutes" in errors("kit", game)[0]
    assert "24-hour clock" in errors("score", game.settings('[schedule]\nstart = "9am"'))[0]
