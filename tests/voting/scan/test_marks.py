"""Marks of the kinds that crowded ballots were once accepted with."""

import cv2
import numpy as np
import pytest

from printkit.papers.layouts.form_map import Square
from printkit.voting.scan import marks
from printkit.voting.scan.findings import Doubt, InkMark
from printkit.voting.scan.odd_marks import outlier_doubt

CROSS, FILL = InkMark("1", 6.46, 0, 1.25, 1.04), InkMark("1", 13.9, 0, 1.13, 1.05)


@pytest.mark.parametrize(
    ("mark", "usual", "doubt"),
    [
        (InkMark("2", 3.0, 0, 1.15, 0.31), CROSS, Doubt.FAINT),
        (InkMark("2", 5.9, 0, 1.9, 0.4), CROSS, None),
        (InkMark("2", 17.8, 0.2, 1.51, 1.22), FILL, Doubt.HEAVY),
        (InkMark("2", 16.5, 0, 1.2, 1.1), FILL, None),
    ],
)
def test_a_false_start_and_a_scribble_over_a_fill_stand_out(mark, usual, doubt):
    assert outlier_doubt(mark, [usual] * 9) is doubt


def test_a_pale_tick_that_keeps_close_to_the_line_is_not_an_empty_box(monkeypatch):
    windows = np.zeros((11, 58, 58), np.float32)
    for window in windows:
        cv2.rectangle(window, (15, 15), (42, 42), 0.5, 2)
    cv2.polylines(windows[0], [np.array([(19, 34), (26, 38), (38, 37), (38, 22)])], False, 0.17)
    monkeypatch.setattr(marks, "windows_of", lambda *given: windows)
    box = Square(0, 0, 4.0)
    found = marks.read_boxes(None, None, dict.fromkeys("ABCDEFGHIJ", box), box)
    assert found == ([], {"A": Doubt.FAINT})


def test_a_stroke_that_leans_against_the_voters_ticks_is_a_false_start():
    tick = InkMark("1", 4.23, 0, 1.39, 0.53, -0.7)
    assert outlier_doubt(InkMark("2", 3.76, 0, 1.25, 0.38, 0.8), [tick] * 9) is Doubt.FAINT
    assert outlier_doubt(InkMark("2", 3.76, 0, 1.25, 0.38, -0.8), [tick] * 9) is None


def test_a_thick_cross_that_is_only_larger_is_no_scribble():
    usual = InkMark("1", 9.81, 0.36, 1.82, 1.49)
    assert outlier_doubt(InkMark("2", 13.67, 2.93, 2.08, 1.88), [usual] * 9) is None
    assert outlier_doubt(InkMark("2", 17.5, 2.93, 1.9, 1.6), [usual] * 9) is Doubt.HEAVY


def test_a_tick_in_the_corner_of_a_small_box_is_measured_up_to_the_line(monkeypatch):
    windows = np.zeros((11, 58, 58), np.float32)
    for window in windows:
        cv2.rectangle(window, (15, 15), (42, 42), 0.5, 2)
    cv2.polylines(windows[0], [np.array([(26, 33), (33, 39), (39, 26)])], False, 0.5, 2)
    monkeypatch.setattr(marks, "windows_of", lambda *given: windows)
    box = Square(0, 0, 4.0)
    [mark], doubts = marks.read_boxes(None, None, dict.fromkeys("ABCDEFGHIJ", box), box)
    drawn = (windows[0] - windows[1]).sum() / 36
    assert (mark.code, doubts) == ("A", {})
    assert mark.ink == pytest.approx(drawn, rel=0.03)
