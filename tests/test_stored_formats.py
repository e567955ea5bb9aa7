"""What an earlier release stored must always open. Never make these files again."""

from tests.support import pdf
from tests.support.cli import run, score_json
from tests.support.ludium import column, example


def test_format_1_keeps_its_revisions_lists_and_printed_ballots(tmp_path, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1900000000")
    folder = example("ludium-format-1", tmp_path)
    assert "1 entered" in run("scan", folder, folder / "marked-ballot.png").stdout
    results = score_json(folder)
    assert column(results, 2, "votes") == {"11": 0, "12": 1, "21": 1, "22": 0}
    assert (results["ip"]["Oak"], results["koithuo_ip"]) == (51 + 50, 0)
    run("score", folder)
    sheet = pdf.text(folder / "output/public/round-1/results-north.pdf")
    assert "Plan 2 of Oak" in sheet
    assert "Revision 1 · 2027-01-15 08:00" in sheet
