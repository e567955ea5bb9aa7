import pytest

from tests.support import pdf
from tests.support.cli import errors, run
from tests.support.decks import black_strokes, deck, numbered


def middle_of_scale(strokes, level):
    """Of the 41 ticks that start from one line."""
    ticks = [
        (s[1], s[0]) if level else (s[0], s[1]) for s in strokes if s[not level] == s[3 - level]
    ]
    lines = [line for line, _ in ticks]
    [line] = {line for line in lines if lines.count(line) == 41}
    return sorted(along for start, along in ticks if start == line)[20]


def test_outside_an_event_the_ruler_is_100_mm_long(tmp_path):
    run("calibrate", tmp_path, "--paper", "letter")
    sheet = tmp_path / "output/calibration.pdf"
    assert pdf.page_sizes(sheet) == [(215.9, 279.4)] * 2
    ticks = sorted(
        left for left, top, right, _ in black_strokes(sheet) if left == right and top > 220
    )
    assert len(ticks) == 101 and ticks[-1] - ticks[0] == pytest.approx(100, abs=0.02)


def test_the_scales_read_as_whole_settings_whatever_is_set_already(tmp_path):
    settings = {"offset": ["2mm", "-1mm"], "back_offset": ["3mm", "3mm"], "flip": "short"}
    run("calibrate", deck(tmp_path, numbered(1), **settings))
    sheet = tmp_path / "output/control/calibration.pdf"
    front, back = black_strokes(sheet, 0), black_strokes(sheet, 1)
    assert [middle_of_scale(front, level) for level in (True, False)] == [105, 148.5]
    assert (86, 147.5, 128, 147.5) in front
    assert [middle_of_scale(back, level) for level in (True, False)] == [107, 147.5]
    assert "turned on the short edge" in pdf.text(sheet)


def test_it_fits_on_a5(tmp_path):
    run("calibrate", tmp_path, "--paper", "148x210mm")
    assert pdf.ink_margin(tmp_path / "output/calibration.pdf") >= 10


@pytest.mark.parametrize(("paper", "complaint"), [("Leter", "Did you mean"), ("100x100mm", "A5")])
def test_unusable_paper_is_an_error(tmp_path, paper, complaint):
    [error] = errors("calibrate", tmp_path, "--paper", paper)
    assert complaint in error
