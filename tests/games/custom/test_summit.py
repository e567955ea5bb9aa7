import csv
import re

import pytest

from tests.support import pdf
from tests.support.cli import run


@pytest.fixture(scope="module")
def summit(tmp_path_factory):
    folder = tmp_path_factory.mktemp("summit")
    run("new", "summit", folder)
    assert run("kit", folder).stderr == ""
    return folder


def test_each_aim_is_on_its_own_briefing_and_on_no_public_paper(summit):
    with (summit / "secret/aims.csv").open(encoding="utf-8") as file:
        aims = list(csv.DictReader(file))
    briefings = pdf.page_texts(summit / "output/private/handouts/briefings.pdf")[::2]
    public = " ".join(map(pdf.text, summit.glob("output/public/**/*.pdf")))
    assert len(aims) == len(briefings) == 30
    for aim, own in zip(aims, briefings, strict=True):
        assert aim["Player"] in own
        assert [text for text in (*briefings, public) if aim["Secret"] in text] == [own]


def test_the_notes_are_numbered_through(summit):
    serials = re.findall(r"No\. (\d+)", pdf.text(summit / "output/public/handouts/money.pdf"))
    assert serials == [f"{number:03}" for number in range(1, 71)]


def test_it_needs_nothing_but_its_files_and_fits_letter_paper(tmp_path):
    run("new", "summit", tmp_path)
    (tmp_path / "event.toml").write_text('game = "deck"\n[print]\npaper = "Letter"', "utf-8")
    assert run("kit", tmp_path).stderr == ""
    assert len(list(tmp_path.glob("output/*/handouts/*.pdf"))) == 13
    assert len(pdf.page_texts(tmp_path / "output/public/handouts/rules.pdf")) == 1
