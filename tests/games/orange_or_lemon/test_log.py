from random import Random

import pytest

from printkit import api
from printkit.games.orange_or_lemon.rules.actions import ACTIONS
from tests.support.cli import errors, run, score_json, write_files
from tests.support.orange_or_lemon import LOG_HEADER, convention, slips, vote

BROAD = "\n".join(f"A{row},james" for row in range(1, 11))


def hands(folder, warnings=()):
    found = score_json(folder, warnings)["moves_in_hand"]
    return [(found[side]["earned"], found[side]["failure"]) for side in ("james", "william")]


def overridden(log):
    *earlier, last = log.splitlines()
    return "\n".join([*earlier, last + "," * (8 - last.count(",")) + "agreed at the table"])


@pytest.mark.parametrize(
    ("log", "expected"),
    [
        ("", [(0, 0), (0, 0)]),
        ("1,mob,,James", [(1, 0), (0, 0)]),
        ("1,act,Hamilton", [(0, 0), (1, 0)]),
        ("1,peace,Hamilton,James", [(2, 0), (0, 0)]),
        ("1,castle,,william", [(0, 0), (3, 0)]),
        ("1,speech,Dundee,,,,4\n1,award,,James,,,2", [(6, 0), (0, 0)]),
        ("1,fail,Dundee", [(0, 0), (0, 1)]),
        ("1,castle,Dundee\n1,fail,Dundee\n2,note,,,,,,Dawn", [(0, 0), (0, 0)]),
        ("1,fail,Hamilton\n1,mob,Dundee\n1,move,Dundee,,A1", [(0, 1), (0, 0)]),
        ("1,fail,Hamilton\n1,move,Dundee,,A1", [(0, 0), (0, 0)]),
        ("1,fail,Hamilton\n1,mob,Dundee\n1,move,Dundee,,B9", [(1, 0), (0, 0)]),
        ("1,fail,Hamilton\n1,mob,Dundee\n1,lobby,Dundee\n1,look,Dundee,,B9", [(0, 1), (0, 0)]),
        ("1,absent,Dundee\n1,peace,Dundee\n1,move,Dundee,,A1", [(1, 0), (0, 0)]),
        ("1,absent,Dundee\n1,lobby,Dundee\n1,mob,Dundee", [(1, 0), (0, 0)]),
        ("1,mob,Dundee\n1,defect,Dundee,William\n1,peace,Dundee", [(1, 0), (2, 0)]),
        ("1,defect,Atholl,James\n2,mob,Atholl", [(1, 0), (0, 0)]),
        ("1,mob,Dundee\n1,place,,,A1,,,james-strong", [(1, 0), (0, 0)]),
        ("1,absent,Dundee\n2,speech,Dundee,,,,2", [(2, 0), (0, 0)]),
    ],
)
def test_earning_and_spending(tmp_path, log, expected):
    assert hands(convention(tmp_path, log, board="B9,william")) == expected


@pytest.mark.parametrize(
    ("board", "log", "card", "lane", "words"),
    [
        ("", "1,move,Dundee,,A1\n1,move,Dundee,William,B1", "B1", "william", "Rule 1: a player"),
        (BROAD, "1,move,Dundee,,A1\n1,move-back,Dundee,,A1", "A1", "james", "moved A1 today (B4)"),
        ("B1,james", "1,move,Dundee,,A1", "A1", "james", "Rule 2: a row's two cards share no"),
        ("A1,james-strong\nB1,james", "1,move-back,Dundee,,A1", "A1", "james", "Rule 2"),
        (
            BROAD.replace("A7,james", "A7,william"),
            "1,move,Dundee,,A1",
            "A1",
            "james-strong",
            "row 7 has no card in James's lanes. Rule 3: a card enters a strong lane only",
        ),
        ("A1,william", "1,move,Dundee,,A1", "A1", "undecided", "Rule 4: a card leaves the"),
        ("A1,william-strong", "1,move,Dundee,,A1", "A1", "william", "Rule 4"),
        ("", "2,move,Dundee,,A1", "A1", "james", "James has no move in hand"),
    ],
)
def test_an_illegal_move_is_refused_unless_overridden(tmp_path, board, log, card, lane, words):
    log = f"1,castle,,James\n1,castle,,William\n{log}"
    [error] = errors("score", convention(tmp_path, log, board=board), "--json")
    assert error.startswith(f"log.csv, E{len(log.splitlines()) + 1}: error:")
    assert words in error
    convention(tmp_path, overridden(log), board=board)
    assert score_json(tmp_path, [words])["board"][card] == lane


def test_what_the_rules_leave_open(tmp_path):
    log = """
        1,castle,,James
        1,move,Dundee,,A1
        1,move,Atholl,James,B1
        1,move-back,Dundee,,A2
        2,act,Dundee
        2,move-back,Dundee,,B1
    """
    board = score_json(convention(tmp_path, log, board=BROAD))["board"]
    assert [board[card] for card in ("A1", "B1", "A2")] == ["james-strong", *["undecided"] * 2]


def test_an_override_spends_a_move_only_if_there_is_one(tmp_path):
    convention(tmp_path, overridden("1,move,Dundee,,A1"))
    assert hands(tmp_path, ["no move in hand"]) == [(0, 0), (0, 0)]
    convention(tmp_path, overridden("1,peace,Dundee\n1,move,Dundee,,A1"), board="A1,william")
    assert hands(tmp_path, ["Rule 4"]) == [(1, 0), (0, 0)]


@pytest.mark.parametrize(
    ("log", "words"),
    [
        (
            "1,absent,Dundee\n1,mob,Dundee\n1,lobby,Dundee\n1,look,Dundee,,A1",
            "C5: error: Dundee is absent on day 1. An absent player may not look",
        ),
        ("1,absent,Dundee\n1,speech,Dundee,,,,2", "may not make a speech"),
        ("1,act,Dundee\n1,lobby,Atholl\n1,look,Dundee,,A1", "Dundee has not lobbied on day 1"),
        ("1,lobby,Dundee\n2,act,Dundee\n2,look,Dundee,,A1", "Dundee has not lobbied on day 2"),
        ("1,lobby,Dundee\n1,look,Dundee,,A1", "James has no move in hand"),
        ("1,reveal,,,A1\n1,reveal,,,A2\n1,reveal,,,A3", "At most two cards are revealed"),
    ],
)
def test_other_rules_that_an_override_sets_aside(tmp_path, log, words):
    [error] = errors("score", convention(tmp_path, log), "--json")
    assert words in error
    score_json(convention(tmp_path, overridden(log)), ['Allowed by Override: "agreed at'])


@pytest.mark.parametrize(
    ("log", "words"),
    [
        ("1,move,Dundee,,B9", "E2: error: B9 is already in james-strong, and no card leaves"),
        ("1,move-back,Hamilton,,B9", "move-back is for a card in one of William's own lanes"),
        ("1,move,Atholl,,A1", "D2: error: move needs a Faction, as Atholl has none"),
        ("1,mob,,Orange", 'D2: error: Faction must be James or William, not "Orange"'),
        ("1,move,Dundee,,A11", 'E2: error: "A11" is not a card\'s place'),
        ("1,mob,Dundy", 'C2: error: "Dundy" is not in Players. Did you mean Dundee?'),
        ("1,award,,James,,,-2", "G2: error: Amount must be 0 or more"),
        ("1,defect,Dundee", "D2: error: defect needs Player and Faction"),
        ("1,holds,Dundee,,,,-1", "G2: error: Amount must be 0 or more"),
        ("1,place,,,A1,,,jams", "H2: error: Lane must be james-strong, james, undecided, william"),
        ("1,casle,,James", "Did you mean castle?"),
        (",mob,,James", "A2: error: every line needs a Day"),
        ("0,mob,,James", "A2: error: Day must be a whole number, 1 or more"),
        ("2,mob,,James\n1,mob,,James", "A3: error: this line is on day 1, but the one above"),
    ],
)
def test_lines_that_no_override_allows(tmp_path, log, words):
    convention(tmp_path, overridden(log), board="B9,james-strong")
    [error] = errors("score", tmp_path, "--json")
    assert words in error


def test_an_absence_reaches_back_to_the_morning(tmp_path):
    [error] = errors(
        "score", convention(tmp_path, "1,speech,Dundee,,,,1\n1,absent,Dundee"), "--json"
    )
    assert error.startswith("log.csv, C2: error: Dundee is absent on day 1.")


def test_a_revealed_card_stays_face_up_and_still_moves(tmp_path):
    log = "1,reveal,,,a 1\n1,reveal,,,B10\n2,mob,Dundee\n2,move,Dundee,,A1"
    found = score_json(convention(tmp_path, log))
    assert (found["day"], found["board"]["A1"]) == (2, "james")
    assert (found["face_up"], found["faces"]) == (["A1", "B10"], {"A1": "7H", "B10": "4S"})


def test_every_faulty_line_is_reported_in_one_run(tmp_path):
    convention(tmp_path, "1,move,Dundee,,A1\n1,dance", "M1,Atholl,9,0")
    places = [error.partition(":")[0] for error in errors("score", tmp_path)]
    assert places == ["votes.csv, C2", "log.csv, E2", "log.csv, B3"]
    assert not (tmp_path / "output").exists()


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ({"board": "A1,jams"}, "board.csv, B2: error: Lane must be james-strong, james,"),
        ({"board": "C1,james"}, 'board.csv, A2: error: "C1" is not a card\'s place'),
        ({"board": "A1,james\na1,william"}, "board.csv, A3: error: A1 is also in row 2"),
        ({"players": "Player,Votes\nA,1\na,2"}, 'players.csv, A3: error: "a" is also in A2'),
        ({"players": "Player,Votes\nA,"}, "players.csv, B2: error: Votes is blank"),
        ({"motions": "Motion,Text,James,William\nM1,X,aye,for"}, "C2: error: James must be for"),
    ],
)
def test_faulty_tables(tmp_path, table, words):
    [error] = errors("score", convention(tmp_path, **table), "--json")
    assert words in error


def test_explain_answers_for_each_faction_and_shows_no_face(tmp_path):
    convention(tmp_path, "1,peace,Dundee\n1,move,Dundee,,A1\n1,mob,Hamilton\n1,reveal,,,A1")
    said = run("explain", tmp_path, "a1").stdout
    assert "Day 1    Dundee moved it to james.  [log.csv, B3]" in said
    assert "James may not move it to james-strong:\n  A1 would enter" in said
    assert "James may move it back to undecided, for an earned move." in said
    assert "William may not move it to undecided:\n  A1 is in the james lane" in said
    assert "Dundee may not move it today. Rule 1" in said
    assert not any(face in said for face in ("7H", "seven", "hearts"))
    hand = " ".join(run("explain", tmp_path, "James").stdout.split())
    assert "+2 Dundee peace [log.csv, B2] -1 Dundee move A1 [log.csv, B3]" in hand
    assert "from A1 to B10" in errors("explain", tmp_path, "Z9")[0]


def test_explain_and_the_log_agree_on_random_boards(tmp_path):
    random, verdicts = Random(7), set()
    lanes = ["james-strong", "james", "james", "james", "undecided", "william"]
    for _ in range(25):
        pairs = {row: (random.choice(lanes), random.choice(lanes)) for row in range(1, 11)}
        board = "".join(
            f"A{row},{a}\nB{row},{'undecided' if a == b else b}\n" for row, (a, b) in pairs.items()
        )
        card = f"A{random.randint(1, 10)}"
        log = random.choice(["1,mob,Dundee", "1,fail,Hamilton", "1,mob,Hamilton"])
        said = api.explain(convention(tmp_path, log, board=board), card).messages
        allowed = any(line.startswith("James may move it to") for line in said)
        convention(tmp_path, f"{log}\n1,move,Dundee,,{card}", board=board)
        assert api.results(tmp_path).ok == allowed
        verdicts.add(allowed)
    assert verdicts == {True, False}


def test_every_action_has_the_labels_for_a_form():
    for action in ACTIONS:
        labels = [str(action.label(part)) for part in ("title", "help", *action.fields)]
        assert len(set(labels)) == len(labels), action.name


def test_a_defection_leaves_earlier_moves_as_they_were(tmp_path):
    log = (
        "1,mob,Dundee\n1,move,Dundee,,A1\n3,defect,Dundee,William\n3,mob,Dundee\n3,move,Dundee,,A2"
    )
    board = score_json(convention(tmp_path, log))["board"]
    assert (board["A1"], board["A2"]) == ("james", "william")


def test_a_slip_is_held_to_the_votes_that_its_player_has_at_that_line(tmp_path):
    rows = slips("M1", 30) + slips("K1", 40)
    convention(tmp_path, vote("M1") + "1,holds,Dundee,,,,40\n" + vote("K1"), rows)
    assert [count["james"] for count in score_json(tmp_path)["votes"]] == [30, 90]
    convention(tmp_path, vote("M1") + "1,holds,Dundee,,,,2\n" + vote("K1"), rows)
    [error] = errors("score", tmp_path, "--json")
    assert "C5: error: Dundee casts 40 votes on K1, but has only 2 (log.csv, G3)" in error


def test_the_umpire_places_a_card_whatever_the_movement_rules_say(tmp_path):
    log = "1,place,,,A1,,,Strong for William\n1,place,,,B1,,,william-strong,Agreed"
    board = score_json(convention(tmp_path, log))["board"]
    assert (board["A1"], board["B1"]) == ("william-strong", "william-strong")
    said = run("explain", tmp_path, "A1").stdout
    assert "The umpire placed it in william-strong.  [log.csv, B2]" in said


def test_a_look_that_the_first_release_allowed_on_the_lobby_line_still_stands(tmp_path):
    log = overridden("1,absent,Dundee\n1,mob,Dundee\n1,lobby,Dundee") + "\n1,look,Dundee,,A1"
    assert hands(convention(tmp_path, log)) == [(0, 0), (0, 0)]


def test_files_in_log_follow_the_logs_own_lines_of_each_day_in_the_order_of_their_names(tmp_path):
    convention(tmp_path, "1,mob,Dundee\n2,peace,Hamilton")
    files = {
        "log/b.csv": f"{LOG_HEADER}\n1,move,Dundee,,A1\n2,place,,,B5,,,james\n2,move,Hamilton,,A3",
        "log/a.csv": f"{LOG_HEADER}\n2,place,,,B5,,,william\n",
    }
    found = score_json(write_files(tmp_path, files))
    assert [found["board"][card] for card in ("A1", "B5", "A3")] == ["james", "james", "william"]
    assert (found["day"], found["moves_in_hand"]["william"]["earned"]) == (2, 1)
    write_files(tmp_path, {"log/a.csv": f"{LOG_HEADER}\n2,move,Hamilton,,B3\n"})
    [error] = errors("score", tmp_path, "--json")
    assert "log/b.csv, E4: error: Hamilton already moved B3 today (log/a.csv, B2)" in error


@pytest.mark.parametrize("command", [("explain", "A1"), ("ballots",)])
def test_an_error_today_stops_only_the_scoring(tmp_path, command):
    log = "1,mob,Dundee\n1,move,Dundee,,A1\n2,lobby,Dundee\n2,move,Dundy,,A1"
    convention(tmp_path, log, "M1,Atholl,9,0")
    said = run(command[0], tmp_path, *command[1:]).stderr
    assert 'C5: warning: "Dundy" is not in Players' in said
    assert "votes.csv, C2: warning: Atholl casts 9" in said
    assert len(errors("score", tmp_path)) == len(errors("check", tmp_path)) == 2
    convention(tmp_path, log.replace("1,mob,Dundee", "1,mob,Dundy"))
    assert "log.csv, C2: error" in errors("explain", tmp_path, "A1")[0]
