"""The sheets of a tally, and the prizes."""

import pytest

from tests.support import pdf
from tests.support.cli import run, write_files
from tests.support.ludium import Convention


def test_a_share_just_over_a_whole_number_shows_why_it_rounds_up(tmp_path):
    # 5 of 83 votes is 6.024%, which pays 7 IP.
    event = Convention(tmp_path, votes_per_ballot=1)
    event.add("delegates", *(f"X{n},Extra {n},Oak,,,," for n in range(79)))
    voters = ["O1", "O2", "E1", "E2", *(f"X{n}" for n in range(79))]
    event.vote(1, ",".join(f"{who} {11 if n < 5 else 21}" for n, who in enumerate(voters)))
    run("score", event.log("1,close"))
    sheet = event / "output/public/round-1/results-north.pdf"
    assert "6.02% 7" in pdf.text(sheet)
    assert "93.98% 94" in pdf.text(sheet)
    write_files(event, {"templates/results.md": "Was {{ tally.lines[1].percent }}%"})
    run("score", event)
    assert "Was 6.0%" in pdf.text(sheet)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_prizes_with_twenty_sacks_are_one_page(tmp_path, paper):
    event = Convention(tmp_path).settings(f'[print]\npaper = "{paper}"')
    others = [f"Borough{n}" for n in range(20)]
    event.add("districts", *(f"{name},North," for name in others))
    event.add("delegates", *(f"{name},Bea of {name},{name},,,," for name in others))
    event.play().log(*(f"{n},close" for n in range(1, 5)), "end,tiebreak,Koithuo").elect()
    event.koithuo(" ".join(others[:4]), "11", "none", "none", "none", "none")
    holders = ["Oak", "Elm", "Ash", "Fir", "Koithuo", *others]
    run("score", event.chests(**{name: 50 - n for n, name in enumerate(holders)}))
    [page] = pdf.page_texts(event / "output/control/final-results.pdf")
    assert "20 Borough16 29" in page
