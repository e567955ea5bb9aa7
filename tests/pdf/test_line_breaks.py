import pytest

from printkit.pdf.fonts import Fonts
from printkit.pdf.text import Span, Style, set_text, widest_word

FONTS = Fonts()


def width(text):
    return set_text(FONTS, text, Style()).width


def texts(found):
    return "".join(atom.text for atom in found.atoms).splitlines()


def lines(text, measure):
    found = set_text(FONTS, text, Style(), measure)
    assert found.width <= measure + 0.01 and not found.split_word
    return texts(found)


@pytest.mark.parametrize(
    ("glue", "shown"),
    [("\u00a0", " "), ("\u202f", "\u202f"), ("\u2007", "\u2007"), ("\u2011", "\u2011")],
)
def test_a_line_never_breaks_at_a_no_break_character(glue, shown):
    assert lines(f"pay 10{glue}000", width("pay 10 00")) == ["pay", f"10{shown}000"]
    assert not FONTS.missing


@pytest.mark.parametrize(("glue", "count"), [("", 2), ("\u2060", 1), ("\u00a0", 1), ("\ufeff", 1)])
def test_ideographs_can_be_tied_together(glue, count):
    fonts, text = Fonts(), f"王{glue}国"
    whole = set_text(fonts, text, Style()).width
    assert whole / widest_word(fonts, text, Style()) == pytest.approx(count)


def test_a_soft_hyphen_shows_only_where_the_line_breaks():
    text = "the for\u00adti\u00adfi\u00adca\u00adtion"
    assert lines(text, 500) == ["the fortification"]
    assert lines(text, width("the fortifi-")) == ["the fortifi-", "cation"]
    assert lines(text, width("the fortifi")) == ["the forti-", "fication"]
    assert lines("keep\u00ad out", width("keep-")) == ["keep", "out"]


def test_a_zero_width_space_breaks_with_no_hyphen():
    assert lines("North\u200bSouth", width("NorthS")) == ["North", "South"]


def test_a_word_too_wide_for_its_line_keeps_its_accents_on_their_letters():
    found = set_text(FONTS, "ẹ́" * 9, Style(), width("ẹ́") * 1.5)
    assert texts(found) == ["\u1eb9\u0301"] * 9


def test_words_go_on_after_one_that_was_too_wide():
    found = set_text(FONTS, "a b well-fortified c d e f", Style(), width("fortified c"))
    assert texts(found) == ["a b", "well-", "fortified c", "d e f"]


def test_a_word_that_changes_style_stays_whole():
    spans = Span("go very "), Span("bold", bold=True), Span("ly on and on")
    assert lines(spans, width("go very bold") + 3) == ["go very", "boldly on", "and on"]
