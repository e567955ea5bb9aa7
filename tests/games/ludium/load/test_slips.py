"""Nothing in the Log counts twice or by accident, and nobody is passed over."""

import re

import pytest
from openpyxl import load_workbook

from tests.support import pdf
from tests.support.cli import errors, run, score_json, write_files
from tests.support.ludium import LOG_HEADER


def numbered(game, *lines):
    return game.table("log", f"Slip,{LOG_HEADER}", *lines)


@pytest.mark.parametrize("line", ["1,press,Oak,,,3", "1,ip,Oak,,,3,Style", "1,debate,Oak,,Elm"])
def test_a_line_entered_twice_is_queried_and_with_its_serial_counts_once(game, line):
    once = score_json(numbered(game, f",{line}"))
    [question] = errors("score", numbered(game, f",{line}", f",{line.upper()}"))
    assert "row 3: error: this line is like log.csv, row 2" in question
    twice = score_json(numbered(game, f"1,{line}", f"2,{line}"))
    assert twice != once
    assert score_json(numbered(game, f"P101,{line}", f"p101,{line}"), ["counts once"]) == once
    assert score_json(numbered(game, f"P101,{line}", f"P117,{line}")) == twice


def test_two_lines_with_one_serial_must_agree(game):
    [error] = errors("score", numbered(game, "P101,1,press,Oak,,,3", "P101,1,press,Oak,,,4"))
    assert "A3: error: slip P101 is also at log.csv, row 2, with another Amount" in error


def test_every_printed_slip_has_a_serial_of_its_own(game):
    run("kit", game, "--only", "slips")
    text = pdf.text(game / "output/public/slips.pdf")
    serials = re.findall(r"Slip ([A-Z]\d+)", text)
    assert (
        len(set(serials))
        == len(serials)
        == 6 * len(pdf.page_texts(game / "output/public/slips.pdf"))
    )


def test_further_logs_follow_the_logs_own_lines_within_a_round(game):
    game.play(1).log("2,unsponsor,Fir,14,,,,Early", "1,resubmit,,12,14,,New")
    game.edit("ballots/round-1/pile", "E2,12", "E2,14").edit(
        "log", "2,unsponsor,Fir,14,,,,Early\n", ""
    )
    game.table("log/b", LOG_HEADER, "1,unsponsor,Fir,14", "1,sponsor,Ash,14")
    game.table("log/a", LOG_HEADER, "1,sponsor,Fir,14")
    assert score_json(game)["ip"] == {"Oak": 51, "Elm": 50, "Ash": 64, "Fir": 50}


@pytest.mark.parametrize("line", ["1,debate,Oak,,oak", "1,crowns,Oak,,Oak,2"])
def test_a_district_cannot_face_itself(game, line):
    assert re.search(
        "E2: error: Oak cannot (debate|pay) itself", errors("score", game.log(line))[0]
    )


@pytest.mark.parametrize("command", ["kit", "ballots"])
def test_a_reprint_for_someone_absent_says_so(game, command):
    game.edit("delegates", "Bob Oakley,Oak,,", "Bob Oakley,Oak,,x")
    [error] = errors(command, game, "--for", "o2")
    assert "Bob Oakley (O2) is marked Absent" in error
    assert "O1" not in error


def codes(path):
    return [cell.value for cell in load_workbook(path)["Ballots"]["A"][1:] if cell.value]


def test_a_late_arrival_has_a_spare_code_waiting_and_gets_a_row(game):
    run("ballots", game)
    assert codes(game / "ballots/round-1/north.xlsx")[4:] == ["D101", "D117", "D125"]
    assert codes(game / "ballots/round-1/south.xlsx")[4:] == ["D130", "D149", "D158"]
    assert "If they came late" in errors("score", game.vote(1, "D101 11 21"))[0]
    (game / "ballots/round-1/pile.csv").unlink()
    game.add("delegates", "O3,Cy Oakley,Oak,,,,")
    for _ in range(2):
        run("ballots", game)
        [late] = game.folder.glob("ballots/round-1/*late*")
        assert codes(late) == ["O3"]


def test_no_slip_of_one_finger_turns_a_starter_delegates_code_into_another(tmp_path):
    write_files(tmp_path, {"roster.csv": "Name\n" + "\n".join(f"Person {n}" for n in range(120))})
    run("new", "ludium", tmp_path / "new", "--roster", tmp_path / "roster.csv")
    given = {
        row[0] for row in list(load_workbook(tmp_path / "new/event.xlsx")["Delegates"].values)[1:]
    }
    assert len(given) == 120
    for code in given:
        for at in range(1, len(code)):
            slips = {code[:at] + digit + code[at + 1 :] for digit in ("", *"0123456789")}
            slips.add(code[:at] + code[at + 1 : at + 2] + code[at] + code[at + 2 :])
            assert slips & given <= {code}


def test_a_very_long_statement_is_queried_wherever_it_comes_from(game):
    game.edit("statements", "Plan 1 of Oak", "word " * 130).log(f"1,amend,,21,,,{'x' * 601}")
    score_json(
        game, ["statements.csv, C2: warning: this statement has 649", "log.csv, G2: warning"]
    )
