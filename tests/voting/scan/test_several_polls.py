import numpy as np

from tests.support import scans
from tests.support.cli import run
from tests.support.polls import event, results


def test_one_pile_may_hold_several_polls_and_a_ranked_ballot_is_set_aside(tmp_path):
    folder, random = event(tmp_path / "event", ",2", ",,,,yes", "rank"), np.random.default_rng(3)
    run("ballots", folder)
    pile = []
    for poll, codes in (("P2", "B"), ("P1", "AC"), ("P3", "A")):
        printed = (folder / f"output/public/{poll}/ballots.pdf").read_bytes()
        sheet, form = scans.Sheet(printed, 0, random), scans.map_of(folder, printed)
        for code in codes:
            sheet.mark(form.pages[0][code], scans.Hand())
        pile.append(scans.jpeg(scans.scanned(sheet, 150), 80))
    scans.save_pdf(tmp_path / "pile.pdf", pile)
    [warning] = run("scan", folder, tmp_path / "pile.pdf").stderr.splitlines()
    assert "poll P3, which is ranked" in warning
    counts = [
        {option["code"]: option["votes"] for option in poll["options"] if option["votes"]}
        for poll in results(folder)["polls"]
    ]
    assert counts == [{"A": 3, "C": 3}, {"B": 1}, {}]
