"""Marks of the kinds that crowded ballots were once accepted with."""

import cv2
import numpy as np
import pytest

from printkit.papers.layouts.form_map import Square
from printkit.voting.scan import marks
from printkit.voting.scan.findings import Doubt, Mark
from printkit.voting.scan.odd_marks import odd_one_out

CROSS, FILL = Mark("1", 6.46, 0, 1.25, 1.04), Mark("1", 13.9, 0, 1.13, 1.05)


@pytest.mark.parametrize(
    ("mark", "usual", "doubt"),
    [
        (Mark("2", 3.0, 0, 1.15, 0.31), CROSS, Doubt.FAINT),
        (Mark("2", 5.9, 0, 1.9, 0.4), CROSS, None),
        (Mark("2", 17.8, 0.2, 1.51, 1.22), FILL, Doubt.HEAVY),
        (Mark("2", 16.5, 0, 1.2, 1.1), FILL, None),
    ],
)
def test_a_false_start_and_a_scribble_over_a_fill_stand_out(mark, usual, doubt):
    assert odd_one_out(mark, [usual] * 9) is doubt


def test_a_pale_tick_that_keeps_close_to_the_line_is_not_an_empty_box(monkeypatch):
    windows = np.zeros((11, 58, 58), np.float32)
    for window in windows:
        cv2.rectangle(window, (15, 15), (42, 42), 0.5, 2)
    cv2.polylines(windows[0], [np.array([(19, 34), (26, 38), (38, 37), (38, 22)])], False, 0.17)
    monkeypatch.setattr(marks, "windows_of", lambda *given: windows)
    box = Square(0, 0, 4.0)
    found = marks.read_boxes(None, None, dict.fromkeys("ABCDEFGHIJ", box), box)
    assert found == ([], {"A": Doubt.FAINT})
