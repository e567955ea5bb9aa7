"""The plan for any group and any length: a fair deal, votes that decide, and a day that adds up."""

import tomllib
from collections import Counter
from random import Random

import pytest

from printkit.games.base import NewOptions
from printkit.games.ludium.create import seating
from printkit.games.ludium.game import Ludium
from printkit.games.ludium.rules.setup import Seat
from printkit.games.ludium.schedule import Schedule
from printkit.games.ludium.settings import Rules
from printkit.games.ludium.timetable import build_timetable
from printkit.problems import Problems
from tests.support import pdf
from tests.support.cli import errors, run, write_files
from tests.support.equal_play import new_event, play_equally
from tests.support.kit import only


def dealt(people):
    seats = [Seat("", "")] * people
    return seating.deal(seats, seating.usual_districts(seats))


def test_every_deal_from_9_to_400_has_equal_regions_and_nearly_equal_districts():
    for people in range(9, 401):
        deal = dealt(people)
        [each] = set(deal.region_sizes.values())
        sizes = Counter(deal.districts).values()
        heads = Counter(deal.regions[district] for district in deal.districts).values()
        assert each >= 3, people
        assert 3 <= min(sizes) <= max(sizes) <= min(5, min(sizes) + 1), people
        assert max(heads) - min(heads) <= 1, people


def in_minutes(clock):
    return int(clock[:2]) * 60 + int(clock[3:])


@pytest.mark.parametrize("hours", [1.5, 2, 2.75, 4, 6, 8, 11, None])
def test_every_vote_decides_something_and_the_day_ends_on_time(hours):
    for people in (9, 16, 20, 26, 30, 90, 400):
        asked = NewOptions(Random(0), hours=hours, people=people)
        asked = asked._replace(settings={"schedule": {"start": "08:30"}})
        starter = Ludium.starter(asked, Problems())
        rules, regions = Rules(**starter.settings["rules"]), dealt(people).region_sizes
        districts = sum(regions.values())
        national = districts * rules.statements_per_district
        if rules.regional_rounds:
            regional = national // len(regions)
            assert regional >= 2 * max(rules.votes_per_ballot, rules.regional_platform)
            national = len(regions) * rules.regional_platform
        assert national >= 2 * max(rules.votes_per_ballot, rules.national_platform)
        assert rules.sacks <= districts - 1 - rules.speaker_race
        assert len(regions) > 1 or not rules.speaker_race
        days = starter.plan.days
        assert len(days) == (1 if hours and hours <= 10 else 2)
        for day in days:
            now = in_minutes("08:30")
            for part in day.parts:
                assert in_minutes(part.start) == now
                assert part.minutes >= 5
                now += part.minutes
            spare = in_minutes("08:30") + (hours or 16) * 60 / len(days) - now
            assert 0 <= spare <= (15 if len(days) == 1 else 240), (people, day.title)
        titles = {part.title for day in days for part in day.parts}
        assert ("Debates" in titles) == rules.side_contests
        assert ("Straw poll" in titles) == (rules.side_contests and rules.speaker_race)
        race = {"Regional roll calls", "Cabinets", "Speeches", "National roll call"}
        assert race & titles == (race if rules.speaker_race else set())
        if hours != 11:  # Those days are over by 14:00.
            assert ("Lunch" in titles) == ((hours or 16) / len(days) > 5)


@pytest.mark.parametrize(
    ("people", "hours"),
    [
        (9, 1.5),
        (20, 3),
        (28, 4),
        *(
            pytest.param(*case, marks=pytest.mark.slow)
            for case in [(20, None), (90, 8), (400, 1.5)]
        ),
        pytest.param(400, None, marks=pytest.mark.slow),
    ],
)
def test_with_equal_play_no_region_is_favoured_and_the_game_ends(tmp_path, people, hours):
    played = play_equally(new_event(tmp_path, people, hours), seed=people)
    assert max(played.early_ip.values()) <= 1.1 * min(played.early_ip.values())
    assert played.shortest_ballot >= 2
    assert len(played.results["elections"]) == played.elections
    assert played.results["platforms"].get("national") or played.results["ties"]["platform"]


def test_the_simulation_sees_a_small_regions_advantage(tmp_path):
    regions = ["North"] * 3 + ["South"] * 5
    rows = "".join(f"Person {n},Table {n % 8},{regions[n % 8]}\n" for n in range(32))
    write_files(tmp_path, {"list.csv": f"Name,District,Region\n{rows}"})
    asked = "new", "ludium", tmp_path / "event", "--roster", tmp_path / "list.csv", "--hours", "1.5"
    assert "33 in North, and 20 in South" in errors(*asked)[0]
    run(*asked, "--uneven-regions")
    ip = play_equally(tmp_path / "event", seed=1).early_ip
    assert ip["North"] > 1.5 * ip["South"]


def test_the_command_says_its_plan_and_the_kit_keeps_to_it(tmp_path):
    write_files(tmp_path, {"list.csv": "Name\n" + "".join(f"Pupil {n}\n" for n in range(28))})
    event, topic = tmp_path / "event", "Is *homework* <fair> {{ 7*7 }}?"
    flags = "--hours", "4", "--start", "13:30", "--topic", topic
    said = run("new", "ludium", event, "--roster", tmp_path / "list.csv", *flags).stdout
    assert "The day: 13:30 to 17:30" in said
    assert "Left out: crowns, secret Agents, special powers, 3 of the 6 rounds" in said
    settings = event / "event.toml"
    settings.write_text(settings.read_text().replace('# criteria = ""', 'criteria = "Be brief."'))
    assert run("kit", event).stderr == ""
    printed = {path.stem: pdf.text(path) for path in event.glob("output/*/*.pdf")}
    for name in ("briefings", "statement-forms", "slides", "welcome-script"):
        assert topic in printed[name], name
        assert "Be brief." in printed[name], name
    for name in ("briefings", "host-plan", "running-order"):
        assert "17:30 Close" in printed[name].replace("\u00a0", " "), name
    untrue = (
        "Day One",
        "Day Two",
        "overnight",
        "lunch",
        "Lunch",
        "printkit kit",
        "printkit score",
        "printkit ballots",
        "printkit draw",
    )
    assert [(name, word) for name in printed for word in untrue if word in printed[name]] == []
    assert printed["print-list"].index("Host’s plan") < printed["print-list"].index("Rules")
    assert "exactly 4 statements" in printed["slides"]
    assert "9 tables for up to 4" in printed["host-plan"]


def test_the_lengths_on_the_programme_add_up_to_the_day():
    for day in build_timetable(Schedule(), Rules(), [4] * 4).days:
        assert sum(part.minutes for part in day.programme) == day.minutes
        assert {part.minutes for part in day.programme if part.name == "round"} == {60 + 30}


def test_a_workshop_given_more_hours_keeps_its_rules(tmp_path):
    event = new_event(tmp_path, 24, 3, "--preset", "workshop")
    run("kit", event, *only("running-order"))
    order = pdf.text(event / "output/control/running-order.pdf")
    assert "12:00 Close." in order
    assert "Round 3" not in order


@pytest.mark.parametrize(
    ("flags", "error"),
    [
        (("ludium", "--start", "9am"), 'start is "9am", but must be a time on the 24-hour clock'),
        (("ludium", "--topic", "why " * 60), "at most 200 characters"),
        (("ludium", "--hours", "nan"), "at least 1.5 hours"),
        (("kingmaker", "--hours", "3"), "has no plan to fit"),
    ],
)
def test_what_cannot_be_planned_makes_no_event(tmp_path, flags, error):
    game, *rest = flags
    assert error in errors("new", game, tmp_path / "event", *rest)[0]
    assert not (tmp_path / "event/event.toml").exists()


def test_a_first_list_is_planned_by_roster_as_by_new(tmp_path):
    write_files(tmp_path, {"list.csv": "Name\n" + "".join(f"Pupil {n}\n" for n in range(12))})
    run("new", "ludium", tmp_path / "direct", "--roster", tmp_path / "list.csv")
    run("new", "ludium", tmp_path / "blank")
    done = run("roster", tmp_path / "blank", tmp_path / "list.csv", "--yes")
    assert "12 delegates in" in done.stdout and done.stderr == ""
    direct, blank = (
        tomllib.loads((tmp_path / name / "event.toml").read_text()) for name in ("direct", "blank")
    )
    assert blank["rules"] == direct["rules"] and blank["rules"]["speaker_race"] is False


def test_a_lists_own_districts_are_a_question_if_one_could_outvote_two(tmp_path):
    districts = ["Oak"] * 13 + ["Elm", "Ash"] * 6 + ["Fir"] * 3
    rows = "".join(f"Pupil {n},{district}\n" for n, district in enumerate(districts))
    write_files(tmp_path, {"list.csv": f"Name,District\n{rows}"})
    asked = "new", "ludium", "--roster", tmp_path / "list.csv"
    assert (
        "Oak would cast 13 ballots in every round, and Fir 3" in errors(*asked, tmp_path / "a")[0]
    )
    assert "9 districts of 3 to 4" in run(*asked, tmp_path / "a", "--column", "District=").stdout
    assert "roster's 4 districts" in run(*asked, tmp_path / "b", "--uneven-regions").stdout


def test_five_hours_across_midday_have_lunch():
    asked = NewOptions(Random(0), hours=5, people=28, settings={"schedule": {"start": "10:00"}})
    [day] = Ludium.starter(asked, Problems()).plan.days
    assert "Lunch" in [part.title for part in day.parts]
