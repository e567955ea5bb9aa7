"""A card's words all print, on their own card, or the card is named."""

import re

import pytest

from tests.support import pdf
from tests.support.cli import errors, run
from tests.support.decks import deck, printed, solid

SENTENCE = "The noble rides to the nearest castle and waits there. "


def test_long_text_shrinks_and_stays_on_its_card(tmp_path):
    cards = printed(deck(tmp_path, [{"Title": "Long", "Text": SENTENCE * 15 + "Finis."}]))
    assert pdf.text(cards).count("castle") == 15
    assert 7 <= pdf.smallest_type(cards) < 9
    for found in (*pdf.find(cards, "The"), *pdf.find(cards, "there"), *pdf.find(cards, "Finis")):
        assert found.left > 12.75 and found.right < 70.25 and found.bottom < 101


@pytest.mark.parametrize("column", ["Title", "Text", "Flavour"])
def test_one_long_word_shrinks_and_stays_whole(tmp_path, column):
    word = "Donaudampfschifffahrtskapitäne"
    [found] = pdf.find(printed(deck(tmp_path, [{"Title": "Ship", column: word}])), word)
    assert found.left > 12.75 and found.right < 70.25 and found.bottom - found.top < 4


@pytest.mark.parametrize(
    ("column", "text", "what"),
    [
        ("Text", SENTENCE * 40, "its Text"),
        ("Text", "Go to " + "Llanfair" * 9, "a word in its Text"),
        ("Text", "- " + "Llanfair" * 9, "a word in its Text"),
        ("Flavour", SENTENCE * 30, "its Flavour"),
        ("Type", SENTENCE * 4, "its Type"),
        ("Corner", "1234567890123456", "a word in its Corner"),
        ("Timing", SENTENCE * 3, "its Timing"),
        ("Deck", SENTENCE * 9, "its Deck"),
    ],
)
def test_what_cannot_fit_at_7_pt_names_the_card_its_cell_and_the_excess(
    tmp_path, column, text, what
):
    deck(tmp_path, [{"Title": "Fine"}, {"Title": "Wordy", column: text}], backs="duplex")
    [error] = errors("kit", tmp_path)
    assert re.match(rf"cards.csv, B3: .*Wordy: {what} is about \d+% too long.* 7 pt", error)
    assert not (tmp_path / "output").exists()


@pytest.mark.parametrize("title", ["W" * 40, SENTENCE * 9])
def test_check_finds_a_title_that_is_too_long(tmp_path, title):
    [error] = errors("check", deck(tmp_path, [{"Title": title}]))
    assert error.startswith("cards.csv, A2") and "its Title is about" in error


def test_cutting_text_by_the_excess_makes_it_fit(tmp_path):
    [error] = errors("check", deck(tmp_path, [{"Title": "Wordy", "Text": SENTENCE * 60}]))
    kept = int(60 / (1 + int(re.search(r"(\d+)%", error)[1]) / 100))
    run("check", deck(tmp_path, [{"Title": "Wordy", "Text": SENTENCE * (kept - 1)}]))
    errors("check", deck(tmp_path, [{"Title": "Wordy", "Text": SENTENCE * (kept + 2)}]))


@pytest.mark.parametrize("size", ["10x10mm", "12x80mm", "80x12mm"])
def test_a_card_too_small_for_any_words_is_an_error(tmp_path, size):
    row = {"Title": "Treachery", "Text": "- Discard it.", "Timing": "Keep", "Flavour": "Alas."}
    assert "too long" in errors("kit", deck(tmp_path, [row], card=size, backs="duplex"))[0]


def test_a_card_looks_the_same_whatever_came_before_it(tmp_path):
    def second_card(name, first):
        rows = [first, {"Title": "Second", "Text": "Upright words."}]
        cards = printed(deck(tmp_path / name, rows, {"a.png": solid("#FF00FF")}))
        return pdf.picture(cards).crop((292, 0, 827, 500)).tobytes()

    wild = {"Title": "A", "Text": "**Bold *and `so", "Image": "a.png", "Colour": "red"}
    assert second_card("wild", wild | {"Icon": "fire"}) == second_card("tame", {"Title": "A"})


def test_each_row_appears_count_times(tmp_path):
    counts = {"Alpha": "", "Bravo": "0", "Charlie": "11", "Delta": "2.0"}
    rows = [{"Title": title, "Count": count} for title, count in counts.items()]
    text = pdf.text(printed(deck(tmp_path, rows)))
    assert [text.count(title) for title in counts] == [1, 0, 11, 2]


def test_every_mistake_in_the_table_is_reported_in_one_run_with_its_cell(tmp_path):
    rows = [{"Title": "A", "Count": count} for count in ("two", "1.5", "-1", "3x", "1,000")]
    rows += [
        {"Title": "B", "Icon": "ancor"},
        {"Title": "C", "Text": "Raise the :ancor:."},
        {"Title": "D", "Colour": "gren"},
        {"Title": "", "Text": "Nameless."},
    ]
    found = dict(error.split(": error: ") for error in errors("kit", deck(tmp_path, rows)))
    cells = ["B2", "B3", "B4", "B5", "B6", "C7", "D8", "E9", "A10"]
    assert list(found) == [f"cards.csv, {cell}" for cell in cells]
    assert '"two"' in found["cards.csv, B2"]
    assert "Did you mean anchor" in found["cards.csv, C7"]
    assert "Did you mean anchor" in found["cards.csv, D8"]
    assert "Did you mean green?" in found["cards.csv, E9"]


def test_a_row_that_adds_up_the_counts_is_left_out(tmp_path):
    rows = [{"Title": "Total War", "Count": 2}, {"Title": "Total", "Count": 2}]
    assert run("kit", deck(tmp_path, rows)).stderr == ""
    assert pdf.text(tmp_path / "output/public/cards.pdf").count("Total") == 2


def test_too_many_cards_are_refused(tmp_path):
    [error] = errors("kit", deck(tmp_path, [{"Title": "A", "Count": "999999999"}]))
    assert "B2" in error and "50,000" in error


def test_accents_print_and_a_character_that_no_font_has_is_reported(tmp_path):
    names = "Zoë Żółć Nguyễn Ελλάδα Москва"
    deck(tmp_path, [{"Title": "Éowyn", "Text": names}, {"Title": "Odd \U00013000"}])
    [error] = errors("kit", tmp_path, "--only", "cards")
    assert error.startswith("cards.csv, A3: error") and "U+13000" in error
    printed(deck(tmp_path, [{"Title": "Éowyn", "Text": names}]))
    assert f"Éowyn {names}" in pdf.text(tmp_path / "output/public/cards.pdf")


def test_every_column_is_printed_and_markdown_marks_are_not(tmp_path):
    row = {
        "Title": "Levy <b>*x*",
        "Text": "**Raise** *ten*\nmen:\n- horse\n- foot",
        "Type": "War",
        "Timing": "Keep in hand",
        "Corner": "+3",
        "Flavour": "To arms!",
    }
    assert set(pdf.lines(printed(deck(tmp_path, [row])))) >= {
        "War", "Raise ten", "men:", "• horse", "• foot", "To arms!",
    }  # fmt: skip
    text = pdf.text(printed(tmp_path))
    assert "Levy <b>*x*" in text and "+3" in text and "Keep in hand" in text


def test_a_star_between_digits_is_not_italics(tmp_path):
    cards = printed(deck(tmp_path, [{"Title": "Toll", "Text": "Lose 5*2 or 3*2 *now*"}]))
    assert "Lose 5*2 or 3*2 now" in pdf.text(cards)


@pytest.mark.parametrize("typed", ["---", "--", "-----  ", "===", "—-"])
def test_dashes_under_a_line_make_a_rule_and_no_heading(tmp_path, typed):
    ruled, spaced, bare = (
        printed(deck(tmp_path / str(at), [{"Title": "Toll", "Text": f"Pay\n{line}\nOr leave"}]))
        for at, line in enumerate((typed, "\n***\n", ""))
    )
    assert ruled.read_bytes() == spaced.read_bytes() != bare.read_bytes()


def test_a_no_break_space_holds_in_every_column(tmp_path):
    [error] = errors("kit", deck(tmp_path, [{"Title": "Toll", "Corner": "1000\u202f000\u00a0000"}]))
    assert "a word in its Corner" in error
