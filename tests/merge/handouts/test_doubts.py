"""Conditions, limits, and each answer to a question about a handout."""

import pytest

from printkit import api
from printkit.commands.preview import preview_drafts
from tests.support import pdf
from tests.support.cli import errors, run, write_files
from tests.support.decks import deck
from tests.support.decks import printed as printed_cards
from tests.support.handouts import game, printed
from tests.support.ludium import Convention
from tests.support.questions import answer, asked

EACH = 'each = "Guests"'
NOES = ["no", "No", "N", "FALSE", "false", "0", "Nein", "-", ""]
YESES = ["yes", "TRUE", "1", "x", "Y"]
GUESTS = {
    "guests.csv": "Guest,Dinner\n"
    + "".join(f"{'Out' if word in NOES else 'In'},{word}\n" for word in (*NOES, *YESES))
}


@pytest.mark.parametrize(
    ("settings", "text"),
    [
        (EACH, "Hello\n\n::: when Dinner\n{Guest}!\n:::"),
        (EACH, "Hello\n\n::: when Dinner = yes\n{Guest}!\n:::"),
        (f"{EACH}\nwhere = {{ Dinner = true }}", "{Guest}!"),
        ("", "::: list Guests where Dinner = Yes\n{Guest}!\n:::"),
    ],
)
def test_a_no_is_not_printed(tmp_path, settings, text):
    said = pdf.text(printed(game(tmp_path, settings, text, GUESTS)))
    assert (said.count("In!"), said.count("Out!")) == (len(YESES), 0)


@pytest.mark.parametrize(("given", "count"), [("none", 0), ("figure", 1)])
def test_a_0_that_would_itself_be_printed_is_a_question(tmp_path, given, count):
    game(tmp_path, 'each = "Players"', "Hi\n\n::: when Tickets\nHas {Tickets}.\n:::")
    answer(tmp_path, given, api.kit)
    assert pdf.text(printed(tmp_path)).count("Has 0.") == count
    layout = '[[box]]\nat = [5, 5, 50, 10]\ntext = "Costs {Cost}"\nwhen = "{Cost}"'
    rows = [{"Title": "A", "Layout": "a", "Cost": 0}]
    answer(deck(tmp_path / "deck", rows, {"layouts/a.toml": layout}), given, api.kit)
    assert pdf.text(printed_cards(tmp_path / "deck")).count("Costs 0") == count


def test_a_test_for_a_blank_prints_a_0(tmp_path):
    text = 'Hi\n\n::: when Tickets != ""\nHas {Tickets}.\n:::'
    said = pdf.text(printed(game(tmp_path, 'each = "Players"', text)))
    assert "Has 0." in said and said.count("Has") == 2


@pytest.mark.parametrize(
    ("text", "given", "shown"),
    [
        ("#Story", "typed", "#Story"),
        ("#Story", "heading", " Story"),
        ("{Notes?}", "plain", "Trust **nobody**."),
        ("{Notes?}", "bold", "Trust nobody."),
        ("{Notes?:plain}", "", "Trust **nobody**."),
        ("a :ancor:", "typed", "a :ancor:"),
        ("a \\:ancor: \\:anchor:", "", "a :ancor: :anchor:"),
        ("End\n\n::: list Teams where Bloc = East\n{Team}\n:::", "none", "End"),
    ],
)
def test_each_answer_is_acted_on(tmp_path, text, given, shown):
    game(tmp_path, 'each = "Players"', text)
    if given:
        answer(tmp_path, given, api.kit)
    assert shown in pdf.text(printed(tmp_path))


@pytest.mark.parametrize(
    ("heading", "size", "given", "count"),
    [
        ("Copies", "poker", "", 3),
        ("Copies", "A5", "once", 1),
        ("Qty", "poker", "read", 3),
        ("_Qty", "poker", "", 1),
    ],
)
def test_a_column_may_count_the_copies(tmp_path, heading, size, given, count):
    files = {"coins.csv": f"Coin,{heading}\nGroat,3\n"}
    game(tmp_path, f'each = "Coins"\nsize = "{size}"', "{Coin}!", files)
    if given:
        answer(tmp_path, given, api.kit)
    assert pdf.text(printed(tmp_path)).count("Groat!") == count


@pytest.mark.parametrize(("given", "shown"), [("layout", "Boxed"), ("text", "Prose")])
def test_a_layout_beside_text_is_a_question(tmp_path, given, shown):
    files = {"layouts/a.toml": '[[box]]\nat = [5, 5, 50, 10]\ntext = "Boxed"'}
    answer(game(tmp_path, 'layout = "a"\nsize = "poker"', "Prose", files), given, api.kit)
    assert pdf.text(printed(tmp_path)).startswith(shown)


@pytest.mark.parametrize(("given", "count"), [("leave", 1), ("print", 2)])
def test_a_text_file_may_be_a_handout(tmp_path, given, count):
    files = {"handouts/rules.txt": "Rules", "handouts/_old.docx": "x", "handouts/_draft.md": "x"}
    run("kit", game(tmp_path, "", "a", files), status=1)
    answer(tmp_path, given, api.kit)
    run("kit", tmp_path)
    assert len(list(tmp_path.glob("output/public/handouts/*"))) == count


@pytest.mark.parametrize("given", ["leave", "print"])
def test_the_starter_page_is_left_out_until_it_is_someones_own(tmp_path, given):
    run("new", "deck", tmp_path, "--sample")
    page, made = tmp_path / "handouts/how-to-play.md", tmp_path / "output/public/handouts"
    page.write_bytes(page.read_bytes().replace(b"\n", b"\r\n"))
    assert run("kit", tmp_path).stderr == "" and not made.exists()
    page.write_bytes(page.read_bytes() + b"\nDeal five cards.")
    answer(tmp_path, given, api.kit)
    run("kit", tmp_path)
    texts = list(map(pdf.text, made.glob("*")))
    assert len(texts) == (given == "print")
    assert all("Deal five" in text and "Replace" not in text for text in texts)


def test_text_in_the_colour_of_its_ground_is_a_question(tmp_path):
    files = {"layouts/a.toml": '[[box]]\nat = [5, 5, 50, 10]\ntext = "A"\ncolour = "white"'}
    answer(game(tmp_path, 'layout = "a"', "", files), "meant", api.kit)
    printed(tmp_path)


def test_polls_in_a_game_that_has_none_are_a_question(tmp_path):
    game = Convention(tmp_path).table("polls", "Poll,Question", "P1,Tea?")
    [question] = asked(game.folder, api.kit)
    assert question.place.file == "polls.csv"
    (game / "polls.csv").rename(game / "_polls.csv")
    assert asked(game.folder, api.kit) == []


def test_lists_are_limited_over_the_whole_paper_before_any_of_it_is_set(tmp_path, monkeypatch):
    monkeypatch.delattr("printkit.merge.handouts.filling.HandoutFiller.blocks")
    text = "::: list Guests\n::: list Guests\n{Guest}\n:::\n:::"
    game(tmp_path, EACH, text)
    write_files(tmp_path, {"guests.csv": "Guest\n" + "".join(f"G{n}\n" for n in range(100))})
    [error] = errors("kit", tmp_path)
    assert error.startswith("handouts/sheet.md, line 5: error: its copies list more than 50,000")
    [problem] = preview_drafts(tmp_path, "handouts/sheet", {}, False).problems
    assert "50,000" in problem.message
