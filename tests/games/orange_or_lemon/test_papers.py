import shutil

import pytest

from printkit.games.orange_or_lemon.papers.painters import PIPS
from tests.support import pdf
from tests.support.cli import errors, run, score_json, snapshot, write_files
from tests.support.orange_or_lemon import convention, slips, vote

ONE_PAGE = ["record-grid", "turn-sequence", "moves-reference", "order-paper", "board"]


def printed(folder, name):
    [path] = (folder / "output").rglob(f"{name}.pdf")
    return path


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    out = tmp_path_factory.mktemp("demo")
    run("demo", "orange-or-lemon", "--out", out)
    return out / "orange-or-lemon"


@pytest.fixture(scope="module")
def on_letter(demo, tmp_path_factory):
    folder = shutil.copytree(demo, tmp_path_factory.mktemp("letter") / "event")
    write_files(folder, {"event.toml": 'game = "orange-or-lemon"\n[print]\npaper = "Letter"\n'})
    run("kit", folder)
    run("score", folder)
    return folder


def test_the_demo_is_played_to_a_king_with_no_warning(demo):
    results = score_json(demo)
    crowning, king = results["votes"][-1], results["king"]
    assert (results["day"], crowning["james"] + crowning["william"]) == (4, 100 + 37)
    assert f"{crowning[king]} voices" in pdf.text(printed(demo, "proclamation"))
    assert f"{king.title()} is king" in pdf.text(printed(demo, "kings-vote-m6"))


@pytest.mark.parametrize("event", ["demo", "on_letter"])
def test_papers_keep_to_their_pages_margins_and_type_sizes(event, request):
    folder = request.getfixturevalue(event)
    for name in [*ONE_PAGE, "umpires-key", "vote-sheets", "vote-sheet-king", "kings-vote-m6"]:
        assert len(pdf.page_texts(printed(folder, name))) == 1, name
    for name in [*ONE_PAGE, "grid", "name-cards", "proclamation", "umpires-sheet", "motion-slips"]:
        assert pdf.ink_margin(printed(folder, name)) >= 9.5, name
        assert pdf.smallest_type(printed(folder, name)) >= 7, name


def test_the_grid_takes_a_stock_sheet_and_says_what_each_lane_is_worth(demo, on_letter):
    assert pdf.page_sizes(printed(demo, "grid")) == [(594, 841)]
    assert pdf.page_sizes(printed(on_letter, "grid")) == [(609.6, 914.4)]
    words = pdf.text(printed(demo, "grid"))
    for lane in ("Strong for James 5 votes", "For William 2 votes", "Undecided No votes"):
        assert lane in words
    assert [len(pdf.page_sizes(printed(f, "grid-tiles"))) for f in (demo, on_letter)] == [12, 15]


@pytest.mark.parametrize(("card", "size"), [("poker", (88.9, 63.5)), ("tarot", (120.65, 69.85))])
def test_a_card_fits_inside_its_space(tmp_path, card, size):
    settings = f'game = "orange-or-lemon"\n[print]\ncard = "{card}"\n'
    write_files(convention(tmp_path), {"event.toml": settings})
    run("kit", tmp_path, "--only", "grid")
    grid = printed(tmp_path, "grid")
    image = pdf.picture(grid, dpi=25.4 * 3).convert("L")
    for place in ("A5", "B5"):
        [label] = pdf.find(grid, place)
        # From clear of the label, walk out to the outline in all four directions.
        x, y = round(3 * (label.left - 8)), round(3 * (label.top - 8))
        reach = [
            next(n for n in range(999) if image.getpixel((x + n * dx, y + n * dy)) < 225)
            for dx, dy in ((-1, 0), (1, 0), (0, -1), (0, 1))
        ]
        inside = (reach[0] + reach[1]) / 3, (reach[2] + reach[3]) / 3
        assert all(0 <= room - side <= 2 for room, side in zip(inside, size, strict=True))


def test_each_card_has_as_many_pips_as_spots():
    assert [len(set(PIPS[spots])) for spots in range(1, 10)] == list(range(1, 10))


def test_cards_name_their_side_and_have_identical_backs(tmp_path):
    run("kit", convention(tmp_path), "--only", "playing-cards")
    cards = tmp_path / "output" / "control" / "playing-cards.pdf"
    words = pdf.text(cards)
    assert (words.count("For King James"), words.count("For Prince William")) == (20, 20)
    assert "7 For King James A1" in words
    assert pdf.picture(cards, 1, 40).tobytes() == pdf.picture(cards, 3, 40).tobytes()


def test_cards_too_small_for_their_words_are_refused_without_naming_any(tmp_path):
    settings = 'game = "orange-or-lemon"\n[print]\ncard = "31x43mm"\n'
    write_files(convention(tmp_path), {"event.toml": settings})
    [error] = errors("kit", tmp_path, "--only", "playing-cards")
    assert error.startswith("event.toml: error: the playing cards are too small")


def test_a_briefing_holds_one_player_and_starts_a_fresh_sheet(demo):
    pages = pdf.page_texts(demo / "output" / "private" / "briefings.pdf")
    assert len(pages) == 16
    assert "Viscount Dundee" in pages[6]
    assert "cast up to 6 votes" in pages[6]
    assert all("number of votes is invented" in page for page in pages[::2])


def test_the_board_shows_only_revealed_faces_and_the_umpire_sees_all(tmp_path):
    log = "1,peace,Dundee\n1,move,Dundee,,B2\n1,reveal,,,A1\n1,note,,,,,,Gordon is bribed"
    run("score", convention(tmp_path, log, board="A4,william-strong"))
    board, sheet = printed(tmp_path, "board"), pdf.text(printed(tmp_path, "umpires-sheet"))
    assert "A1 7 B1 B2 A2 A3" in pdf.text(board)
    assert "A1 7 B1 3 B2 9 A2 A" in sheet
    [moved], [stayed], [strong] = (pdf.find(board, place) for place in ("B2", "A2", "A4"))
    assert moved.left < stayed.left < strong.left
    assert "Reveal A4 at the end" in sheet
    assert "The cards 48 52" in sheet
    assert "B2 9 For James No: rule 3 Yes No: rule 4 – Dundee" in sheet
    assert "Gordon is bribed" in sheet
    assert not any("bribed" in pdf.text(p) for p in (tmp_path / "output/public").rglob("*.pdf"))


def test_a_division_shows_its_arithmetic(tmp_path):
    board = "A1,william-strong\nA2,william\nA3,william"
    run("score", convention(tmp_path, vote("M1"), slips("M1", 24, 2), board))
    words = pdf.text(printed(tmp_path, "day-1"))
    assert "Motion M1 is carried, by 24 to 11" in words
    assert "wins by 13, and earns 3 moves" in words
    assert "James Players Dundee 24 24 In all 24" in words
    assert "Hamilton 2 2 Support lane A2, A3 (2 × 2) 4 Strong lane A1 (1 × 5) 5 In all 11" in words
    assert "Abstained: Atholl." in words


@pytest.mark.parametrize("event", ["demo", "on_letter"])
def test_a_days_divisions_share_a_sheet(event, request):
    days = sorted((request.getfixturevalue(event) / "output/public/divisions").iterdir())
    pages = [page for day in days for page in pdf.page_texts(day)]
    assert [page.count("Motion M") for page in pages] == [2, 1, 2]


def test_the_umpires_sheet_follows_defections_holdings_and_absences(tmp_path):
    log = "1,defect,Dundee,William\n1,holds,Hamilton,,,,7\n1,absent,Atholl\n1,lobby,Atholl"
    run("score", convention(tmp_path, log + "\n1,place,,,A1,,,james"))
    sheet = pdf.text(printed(tmp_path, "umpires-sheet"))
    assert "keeps to their faction 0 37 0" in sheet
    assert "May look" not in sheet
    assert "defect Dundee Now for William 3 holds Hamilton 7 votes" in sheet
    assert "place A1 → For James" in sheet


def test_a_tied_kings_vote_proclaims_nobody(tmp_path):
    run("score", convention(tmp_path, vote("K1"), slips("K1")))
    assert "A tie" in pdf.text(printed(tmp_path, "kings-vote-k1"))
    assert not (tmp_path / "output" / "public" / "proclamation.pdf").exists()


def test_a_revision_rises_only_with_its_own_figures(tmp_path):
    run("score", convention(tmp_path, vote("M1"), slips("M1", 3)))
    before = snapshot(tmp_path / "output" / "public")
    run("score", convention(tmp_path, vote("M1") + "1,mob,Dundee", slips("M1", 3)))
    assert snapshot(tmp_path / "output" / "public") == before
    run("score", convention(tmp_path, vote("M1") + "1,mob,Dundee", slips("M1", 4)))
    assert "Day 1 · Revision 2" in pdf.text(printed(tmp_path, "day-1"))


def test_slips_and_the_order_paper_hold_what_is_still_to_come(tmp_path):
    motions = """
        Motion,Text,James,William,Day
        M1,That we sit,for,for,1
        M2,That we *rise* | <b>now,,,2
        M3,That we plot,,,3
    """
    convention(tmp_path, vote("M1"), motions=motions)
    run("score", tmp_path)
    order = pdf.text(printed(tmp_path, "next-order-paper"))
    assert [text in order for text in ("we sit", "*rise* | <b>now", "plot")] == [False, True, False]
    for options, counts in (((), [0, 3, 3]), (("--round", 2), [0, 3, 0])):
        run("ballots", tmp_path, *options)
        words = pdf.text(printed(tmp_path, "voting-slips"))
        assert [words.count(code) for code in ("M1", "M2", "M3")] == counts


def test_a_reprint_is_not_held_up_by_the_log(tmp_path):
    run("kit", convention(tmp_path, "1,dance"), "--only", "name-cards", "--for", "atholl")
    words = pdf.text(printed(tmp_path, "name-cards-atholl"))
    assert ("Atholl" in words, "Dundee" in words) == (True, False)
    assert "dance" in errors("check", tmp_path)[0]


def test_a_public_template_may_use_an_extra_column_but_not_a_briefing(tmp_path):
    convention(tmp_path, players="Player,Votes,Briefing,Actor\nDundee,6,Flee,Ada Quill\n")
    write_files(tmp_path, {"templates/name-cards.md": "{{ player.Actor }}"})
    run("kit", tmp_path, "--only", "name-cards")
    assert "Ada Quill" in pdf.text(printed(tmp_path, "name-cards"))
    write_files(tmp_path, {"templates/name-cards.md": "{{ player.Briefing }}"})
    assert "cannot be printed" in errors("kit", tmp_path, "--only", "name-cards")[0]


def test_a_role_too_long_for_its_card_names_its_cell(tmp_path):
    convention(tmp_path, players=f"Player,Votes,Role\nDundee,6,{'Viscount ' * 600}\n")
    [error] = errors("kit", tmp_path, "--only", "name-cards")
    assert error.startswith("players.csv, C2: error: name-cards, for Dundee")


def test_a_blank_event_prints_all_that_needs_no_players(tmp_path):
    run("new", "orange-or-lemon", tmp_path)
    assert "Players is empty" in run("check", tmp_path).stderr
