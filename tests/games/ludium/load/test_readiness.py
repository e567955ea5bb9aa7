"""What cannot be played, or kept to time, is found before the first ballot."""

import pytest

from tests.support import pdf
from tests.support.cli import errors, run, score_json
from tests.support.desk import text_of
from tests.support.kit import only

ORDER = only("running-order")


@pytest.mark.parametrize(
    ("rules", "error"),
    [
        ({"votes_per_ballot": 5}, "the ballot in North will have 6 statements, too few"),
        ({"votes_per_ballot": 13, "regional_rounds": 0}, "the first ballot will have 12"),
        ({"votes_per_ballot": 3, "regional_platform": 1}, "the national ballot will have 2"),
    ],
)
def test_a_ballot_that_cannot_be_cast_stops_the_kit(game, rules, error):
    found = errors("kit", game.settings(**rules), *ORDER)[0]
    assert found.startswith("event.toml, line ")
    assert error in found


def test_uneven_regions_are_a_question_that_shows_the_advantage(game):
    game.add("districts", "Yew,South,").add("delegates", "Y1,Ann Yew,Yew,,,,")
    game.add("statements", "51,Yew,One", "52,Yew,Two", "53,Yew,Three")
    [question] = errors("kit", game, *ORDER)
    assert "equal play earns a district 50 in North, and 33 in South" in question
    score_json(game)
    run("kit", game.settings(uneven_regions=True), *ORDER)


def test_no_such_fault_stops_an_event_that_is_being_played(game):
    before = score_json(game.play(2))
    game.settings('[schedule]\nstart = "9:00"\nround_starts = ["9:05"]\nstage = 1')
    assert score_json(game) == before
    assert run("kit", game, *ORDER).stderr == ""


@pytest.mark.parametrize(
    ("times", "error"),
    [
        ('round_starts = ["10:30"]', "round 1 starts at 10:30, which leaves 15 minutes too little"),
        ('day_two = "9:00"\nending_start = "14:00"', "the ending starts at 14:00, which leaves 60"),
        ("stage = 10", "10 minutes at a time, which is 2 too few"),
    ],
)
def test_fixed_times_that_leave_too_little_say_by_how_much(game, times, error):
    [found] = errors("kit", game.settings(f'[schedule]\nstart = "9:00"\n{times}'), *ORDER)
    assert error in found


def printed(game, times):
    run("kit", game.settings(f"[schedule]\n{times}"), *only("running-order", "rules"))
    paths = "control/running-order.pdf", "public/rules.pdf"
    return [pdf.text(game / "output" / path) for path in paths]


def test_a_start_alone_gives_two_days_with_lunch_and_minutes_for_everything(game):
    order, rules = printed(game, 'start = "09:00"')
    first, second = order.split("Day Two: the nation")
    for row in ("12:30 Lunch.", "13:30 Debates.", "13:45 Straw poll.", "Regional roll calls."):
        assert row in first
    for row in ("09:00 Round 3.", "10:45 Cabinets.", "12:10 National roll call.", "12:30 Lunch."):
        assert row in second
    assert "Before the last vote on Day Two each Regional Nominee" in rules


def test_after_lunch_is_said_only_when_it_is(game):
    _, rules = printed(game, 'start = "09:00"\nday_two = "10:00"')
    assert "After lunch on Day Two each Regional Nominee" in rules
    order, rules = printed(game, 'start = "14:00"\nvoting = 15\nafter_a_vote = 5')
    assert not [word for word in ("unch", "Day One", "Day Two") if word in order + rules]


def test_with_no_regional_rounds_the_race_still_gets_its_minutes(game):
    run("kit", game.settings('[schedule]\nstart = "9:00"', regional_rounds=0), *ORDER)
    order = pdf.text(game / "output/control/running-order.pdf")
    for row in ("10:45 Straw poll.", "10:55 Regional roll calls.", "Cabinets.", "Speeches."):
        assert row in order


def test_the_desk_lists_such_a_fault_at_once_and_goes_on_working(game, local_desk):
    desk = local_desk(game.settings(votes_per_ballot=5).folder)
    assert "ballot in North will have 6 statements" in text_of(desk.chair.get("/problems"))
    assert desk.live.refresh().ok
