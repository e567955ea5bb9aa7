"""Online forms: one form for every round, late answers, and another person's code."""

import pytest

from tests.support import pdf
from tests.support.cli import errors, run, score_json
from tests.support.ludium import column, tally

HEADER = "Timestamp,Email,Delegate,Choose two"
FIRST = ["3/4/2026 9:00:10,a@x.org,O1,11;21", "3/4/2026 9:01:10,b@x.org,O2,11;22"]
LATE = "3/4/2026 9:30:00,c@x.org,E1,12;21"


def export(game, number, *rows, header=HEADER):
    return game.table(f"ballots/round-{number}/form", header, *rows)


@pytest.fixture
def closed(game):
    run("score", export(game, 1, *FIRST).log("1,close"))
    return game


@pytest.mark.parametrize(
    "first",
    [
        FIRST,
        [row.replace(":10,", ",") for row in FIRST],
        [r.replace("3/4/2026", "2026-04-03") for r in FIRST],
    ],
)
def test_those_who_skip_a_round_do_not_vote_with_their_earlier_answer(closed, first):
    export(closed, 2, *first, "3/4/2026 11:00:00,a@x.org,O1,11;21")
    results = score_json(closed)
    assert (tally(results, 2)["valid"], tally(results, 2)["missing"]) == (1, ["O2", "E1", "E2"])


def test_earlier_answers_are_known_by_a_time_that_cannot_be_read(game):
    row = "Tuesday at nine,a@x.org,O1,11;21"
    export(export(game, 1, row).log("1,close"), 2, row)
    assert len(score_json(game)["rounds"]) == 1


def test_a_new_answer_whose_time_cannot_be_read_may_be_late(closed):
    [error] = errors("score", export(closed, 1, *FIRST, "at noon,e@x.org,E1,11;21"))
    assert "new since round 1 was published" in error


def test_a_late_answer_is_listed_and_counts_only_once_admitted(closed):
    said = run("score", export(closed, 1, *FIRST, LATE))
    assert "form.csv, C4: warning: this answer is late" in said.stderr
    assert "has changed" not in said.stdout
    assert "Ann Elmley (E1) 3/4/2026 9:30:00" in pdf.text(
        closed / "output/control/round-1/audit.pdf"
    )
    said = run("score", closed.log("1,admit,,,E1"))
    assert (said.stderr, "form.csv, row 4: a ballot is new" in said.stdout) == ("", True)
    export(closed, 1, *FIRST, "3/4/2026 9:20:00,d@x.org,E2,12;21", LATE)
    assert tally(score_json(closed, ["C4: warning: this answer is late"]), 1)["missing"] == ["E2"]


def test_a_late_change_of_mind_leaves_the_first_answer_standing(closed):
    export(closed, 1, *FIRST, "13/4/2026 9:00:00,a@x.org,O1,12;23")
    assert column(score_json(closed, ["C4: warning: this answer is late"]), 1, "votes")["11"] == 2


def test_a_typed_ballot_after_publishing_is_a_correction(closed):
    assert tally(score_json(closed.vote(1, "E1 12 21")), 1)["valid"] == 3


def test_admit_needs_a_late_answer(closed):
    [error] = errors("score", closed.log("1,admit,,,O1"))
    assert "has no late answer in round 1" in error


@pytest.mark.parametrize("heading", ["Email", "Adresse e-mail", "Your name"])
def test_two_people_with_one_code_are_an_error(game, heading):
    rows = FIRST[0], "3/4/2026 9:05:00,z@x.org,O1,12;22"
    [error] = errors("score", export(game, 1, *rows, header=HEADER.replace("Email", heading)))
    assert error.startswith("ballots/round-1/form.csv, C3")
    assert "form.csv, C2 are both for Ann Oakley (O1)" in error


def test_one_persons_second_answer_replaces_their_first_and_the_audit_lists_it(game):
    run("score", export(game, 1, FIRST[0], "3/4/2026 9:05:00,A@X.org,O1,12;22"))
    audit = pdf.text(game / "output/control/round-1/audit.pdf")
    assert "Replaced answers" in audit
    assert "3/4/2026 9:00:10" in audit


@pytest.mark.parametrize(
    ("header", "earlier", "later"),
    [
        ("Zeitstempel,Delegate,Wahl", "04.03.2026 09:59:00", "04.03.2026 13:02:03"),
        ("Horodateur,Quel est votre nom ?,Choix", "04/03/2026 09:59:00", "04/03/2026 13:02:03"),
        ("Timestamp,Delegate,Votes", "4 March 2026 9:59", '"Mar 4, 2026 1:02:03 PM"'),
        ("Timestamp,Delegate,Votes", "46085.416", "46085.543"),
        ("Fertigstellungszeit,Delegate,Wahl", "4.3.26 9:59:00", "4.3.26 13:02:03"),
        (
            "タイムスタンプ,お名前は？,投票",
            "2026/03/04 11:00:00 午前 GMT+9",
            "2026/03/04 1:02:03 午後 GMT+9",
        ),
        ("타임스탬프,이름,투표", "2026. 3. 4 오전 12:30:00", "2026. 3. 4 오전 1:02:03"),
        (
            "Sygnatura czasowa,What is your name?,Głosy",
            "2026-03-04 09:59:00",
            "2026-03-04 13:02:03",
        ),
    ],
)
def test_forms_in_other_languages(game, header, earlier, later):
    export(game, 1, f"{later},Ann Oakley,12;22", f"{earlier},Ann Oakley,11;21", header=header)
    assert column(score_json(game), 1, "votes")["12"] == 1


def test_two_questions_that_name_different_voters_are_not_guessed_between(game):
    export(game, 1, "Ann Oakley,Bob Oakley,11;21", header="Who are you?,Who sits beside you?,Votes")
    assert "name different voters" in errors("score", game)[0]


@pytest.mark.parametrize("typed", ["Muller", "MUELLER"])
def test_a_name_without_its_accents_matches_if_only_one_person_fits(game, typed):
    game.edit("delegates", "Ann Oakley", "Müller").vote(1, f"{typed} 11 21")
    assert tally(score_json(game), 1)["valid"] == 1
    game.edit("delegates", "Bob Oakley", "Müller")
    assert "Use the code: O1 or O2" in errors("score", game)[0]
