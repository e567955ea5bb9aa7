from collections import Counter
from itertools import islice

from openpyxl import load_workbook

from printkit.voting.codes import starter_codes
from tests.support import pdf
from tests.support.cli import errors, run, score_json, write_files


def rows(workbook, sheet):
    header, *rest = load_workbook(workbook)[sheet].iter_rows(values_only=True)
    return [dict(zip(header, row, strict=True)) for row in rest]


def test_a_blank_folder_keeps_koithuo_out_of_the_chairs_workbook(tmp_path):
    run("new", "ludium", tmp_path)
    sheets = ["Districts", "Delegates", "Statements", "Log", "Roll calls", "War chests"]
    assert load_workbook(tmp_path / "event.xlsx").sheetnames[:6] == sheets
    assert "Koithuo" not in load_workbook(tmp_path / "event.xlsx").sheetnames
    assert rows(tmp_path / "secret/koithuo.xlsx", "Koithuo") == []
    assert "Districts has no rows. Fill in" in errors("kit", tmp_path)[0]


def test_a_roster_becomes_a_kit_in_two_commands(tmp_path):
    names = "".join(f"Person {number},\n" for number in range(8))
    write_files(tmp_path, {"people.csv": f"Name,Role\n{names}Rita Lens,reporter\n"})
    event = tmp_path / "event"
    run("new", "ludium", event, "--roster", tmp_path / "people.csv")
    result = run("kit", event)

    assert result.stderr == ""
    holders = [row["Holder"] for row in rows(event / "event.xlsx", "War chests")]
    assert holders == ["Alderford", "Birchwick", "Clovermere", "Koithuo", "Reporters"]
    codes = list(islice(starter_codes(), 14))
    first, second, _ = pdf.page_texts(event / "output/public/statement-forms.pdf")
    assert " ".join(codes[:7]) in first
    assert " ".join(codes[7:]) in second
    assert "Rita Lens" in pdf.text(event / "output/public/badges.pdf")


def test_an_unusable_roster_makes_no_folder(tmp_path):
    write_files(tmp_path, {"people.csv": "Email\na@example.org\n"})
    [error] = errors("new", "ludium", tmp_path / "event", "--roster", tmp_path / "people.csv")
    assert "no column of names" in error
    assert not (tmp_path / "event" / "event.toml").exists()


def test_the_sample_is_whole_unplayed_and_gives_no_warning(tmp_path):
    run("new", "ludium", tmp_path, "--sample")
    results = score_json(tmp_path)

    assert results["rounds"] == []
    assert len(results["ip"]) == 16
    people = rows(tmp_path / "event.xlsx", "Delegates")
    assert Counter(row["Role"] for row in people) == {"delegate": 64, "reporter": 3, "judge": 4}
    codes = [row["Code"] for row in rows(tmp_path / "event.xlsx", "Statements")]
    assert codes == list(islice(starter_codes(), 112))
    agents = (tmp_path / "secret/agents.csv").read_text(encoding="utf-8-sig").split()[1:]
    assert len({row["District"] for row in people if row["Code"] in agents}) == len(agents) == 3
