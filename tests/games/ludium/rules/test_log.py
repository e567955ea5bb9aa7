"""Each Log action, and each rule that it can break."""

import pytest

from tests.support.cli import errors, run, score_json
from tests.support.ludium import REGIONAL, column
from tests.support.questions import answer


def test_a_sponsor_is_paid_in_full_from_its_round_until_it_stops(game):
    game.log("2,sponsor,Fir,11", "4,unsponsor,Fir,11").play()
    assert score_json(game)["ip"]["Fir"] == (50 + 50 + 14 + 14) + (38 + 38)


def test_a_power_pays_creator_and_sponsor_even_with_no_votes_and_never_changes_rank(game):
    results = score_json(game.log("1,power,Oak,13", "1,sponsor,Fir,13").play(2))
    assert (column(results, 1, "bonus")["13"], column(results, 1, "rank")["13"]) == (2, 5)
    assert (results["ip"]["Oak"], results["ip"]["Fir"]) == (102 + 2, 100 + 2)


def test_a_merger_keeps_code_and_sponsors_and_adds_the_other_creator(game):
    results = score_json(
        game.log("1,sponsor,Ash,11", "1,sponsor,Fir,23", "1,merge,,11,23,,Both").play(1)
    )
    assert "23" not in column(results, 1, "votes")
    assert results["ip"] == {"Oak": 51, "Elm": 50 + 38, "Ash": 51 + 38, "Fir": 50}


def test_a_resubmitted_statement_starts_afresh(game):
    game.log("1,sponsor,Fir,11", "1,power,Oak,11", "1,resubmit,,11,14,,Anew")
    results = score_json(game.vote(1, REGIONAL.replace("11", "14")))
    assert (results["ip"]["Oak"], results["ip"]["Fir"], results["crowns"]["Oak"]) == (51, 50, 9)


def test_a_replacement_and_a_speaker_addition_join_the_ballot(game):
    game.log("2,replace,,13,14,,Again", "3,add,Fir,44,,,Late").play(3)
    results = score_json(game)
    assert "14" in column(results, 2, "votes")
    assert "44" in column(results, 3, "votes", "national")
    assert results["crowns"]["Oak"] == 5


def test_a_sponsorship_ends_with_its_statement(game):
    game.settings(max_sponsorships=1).log("1,sponsor,Fir,13", "2,sponsor,Fir,11").play(2)
    assert score_json(game)["ip"]["Fir"] == 100 + 38


@pytest.mark.parametrize(
    ("line", "oak", "elm", "ip"),
    [
        ("early,Oak", 11, 10, 0),
        ("debate,Oak,,Elm", 20, 12, 0),
        ("missed-debate,Oak", 5, 10, 0),
        ("Straw Poll,Oak,,,2", 15, 10, 0),
        ("bribe,Oak", 8, 10, 0),
        ("crowns,Oak,,,-14", -4, 10, 0),
        ("crowns,Oak,,Elm,3", 13, 7, 0),
        ("press,Oak,,,4", 5, 10, 4),
        ("ip,Oak,,,-3,Heckling", 10, 10, -3),
    ],
)
def test_what_each_line_pays(game, line, oak, elm, ip):
    results = score_json(game.log(f"1,{line}"))
    assert (results["crowns"]["Oak"], results["crowns"]["Elm"], results["ip"]["Oak"]) == (
        oak,
        elm,
        ip,
    )


def test_prices_come_from_the_settings(game):
    game.settings("[prices]\nstarting_crowns = 3\nstraw_poll = [7]\npower_ip = 9")
    results = score_json(game.log("1,straw-poll,Oak,,,1", "1,power,Oak,13").play(1))
    assert (results["crowns"]["Oak"], results["ip"]["Oak"]) == (10, 51 + 9)


OVERRIDABLE = [
    (["1,sponsor,Oak,21", "1,sponsor,Oak,22"], "Oak may hold at most 1 sponsorship"),
    (["1,sponsor,Elm,31", "1,merge,,11,23"], "Elm may hold at most 1 sponsorship"),
    (["1,unsponsor,Oak,21"], "Oak is not a sponsor"),
    (["2,replace,,11,14,,New"], "was not removed for having no votes"),
    (["3,replace,,13,14,,New"], "can be replaced only that day"),
    (["2,replace,,13,14,,New", "2,replace,,13,15,,Newer"], "already been replaced"),
    (["1,power,Oak,21"], "a power is for a district's own statement"),
    (["1,power,Oak,11", "2,power,Oak,12"], "already used its power"),
    (["4,add,Oak,14,,,New"], "belongs in the first national round"),
    (["3,add,Oak,14,,,New", "3,add,Oak,15,,,Newer"], "already made its Speaker Addition"),
    (["1,early,Oak", "1,early,Oak"], "already been paid"),
    (["1,straw-poll,Oak,,,4"], "from 1 to 3, not 4"),
    (["1,presentation,Oak,,,0"], "from 1 to 4, not 0"),
    (["1,amend,Elm,11,,,New"], "statement 11 is Oak's, not Elm's"),
    (["3,advisor,Elm,,F1"], "only a Regional Nominee has Advisors"),
    (["3,advisor,Oak,,O2"], "comes from another district"),
    (["3,advisor,Oak,,F1", "3,advisor,Oak,,F1"], "already advises"),
    (["3,advisor,Oak,,F1", "3,advisor,Oak,,F2", "3,advisor,Oak,,E1"], "already has 2 Advisors"),
    (["4,reveal"], "a reveal's Round is end"),
    (["4,veto,,11,99,,New"], "a veto's Round is end"),
    (["end,veto,,11,98,,New", "end,veto,,31,99,,Newer"], "only one veto"),
]


@pytest.mark.parametrize(("lines", "breach"), OVERRIDABLE)
def test_a_broken_rule_is_an_error_until_override_gives_a_reason(game, lines, breach):
    game.settings(max_sponsorships=1).play().elect().log(*lines)
    [error] = errors("score", game, "--json")
    assert breach in error
    assert error.split(":")[0].endswith(str(len(lines) + 1))
    overridden = lines[-1] + "," * (7 - lines[-1].count(",")) + "The Judges say so"
    game.edit("log", "\n".join(lines), "\n".join([*lines[:-1], overridden]))
    score_json(game, ['Allowed by Override: "The Judges say so"'])


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["1,sponsor,Oka,21,,,,Yes"], '"Oka" is not in Districts. Did you mean Oak?'),
        (["1,sponsor,Oak,99,,,,Yes"], "there is no statement 99"),
        (["1,sponsor,Oak,11,,,,Yes"], "cannot be paid for it twice"),
        (["1,sponsor,Oak,21", "1,sponsor,Oak,21,,,,Yes"], "cannot be paid for it twice"),
        (["2,sponsor,Oak,23,,,,Yes"], "it was removed in round 1"),
        (["3,amend,,12,,,New,Yes"], "it did not reach its region's platform"),
        (["2,resubmit,,11,13,,New,Yes"], "the code 13 has been used"),
        (["1,merge,,11,11,,,Yes"], "cannot merge with itself"),
        (["end,veto,,21,99,,New,Yes"], "is not on the national platform"),
        (["1,sponser,Oak,21"], "Did you mean sponsor?"),
        (["1,sponsor,Oak"], "Fill in Statement"),
        (["1,ip,Oak,,,2.5,Half"], "Amount must be a whole number"),
        ([",early,Oak"], "every line needs a Round from 1 to 4, or end"),
        (["5,early,Oak"], "every line needs a Round from 1 to 4, or end"),
        (["end,reveal,,,stars"], "Did you mean star?"),
        (["end,tiebreak,,13"], "statement 13 is not live"),
        (["end,reveal,,,,,agents"], "G2: error: a blank With reveals everything"),
        (["end,tiebreak"], "tiebreak needs either"),
    ],
)
def test_what_no_override_allows(game, lines, message):
    [error] = errors("score", game.play().elect().log(*lines), "--json")
    assert message in error


def test_a_round_with_no_ballot_cannot_be_closed(game):
    [error] = errors("score", game.log("1,close"))
    assert "cannot close with no ballot" in error


def test_a_rejected_line_does_not_go_on_to_blame_the_ballots(game):
    game.log("1,resubmit,,99,14,,New", "1,sponsor,Elm,14").vote(1, "O1 14 21")
    [error] = errors("score", game)
    assert error.startswith("log.csv, D2")


def test_a_presentation_pays_only_the_district_of_a_regional_nominee(game):
    game.log("1,presentation,Oak,,,4")
    assert "C2: error: only a Regional Nominee" in errors("score", game)[0]
    assert (
        "C2: error: only a Regional Nominee"
        in errors("score", game.roll_calls("North,declared,,E1"))[0]
    )
    assert score_json(game.roll_calls("North,declared,,O1"))["crowns"]["Oak"] == 10 + 5 + 20


def test_a_straw_poll_pays_only_a_district_with_a_nominee_where_nominees_are_typed(game):
    game.log("1,straw-poll,Oak,,,1").edit("districts", "North,O1", "North,")
    assert "Oak has none" in errors("score", game)[0]
    assert score_json(game.edit("districts", "North,E1", "North,"))["crowns"]["Oak"] == 20


def test_a_cell_that_an_action_does_not_use_is_a_question(game):
    question = answer(game.log("1,early,Oak,,,3"), "ignore")
    assert "F2: error: early does not use Amount" in str(question)
    assert score_json(game)["crowns"]["Oak"] == 11


def test_score_says_how_many_lines_wait(game):
    game.log("2,early,Oak", "end,reveal").vote(1, "O1 11 21")
    assert "2 Log lines are waiting" in run("score", game).stdout


def test_slips_in_waiting_lines_get_an_early_warning(game):
    game.log("3,sponsor,Okk,11", "end,tiebreak,,999", "end,reveal,,,agnets", "end,tiebreak,Koithuo")
    score_json(
        game, ['C2: warning: "Okk" is not', "D3: warning: there is no statement", "E4: warning"]
    )


def test_a_line_that_needs_a_ballot_is_a_question_at_the_end(game):
    before = score_json(game.play())
    assert "changes no tally" in answer(game.log("end,sponsor,Fir,11"), "end").message
    assert score_json(game) == before
