import re

import pytest
import zxingcpp

from tests.support import pdf
from tests.support.cli import errors, run, write_files
from tests.support.handouts import game, printed

EACH = 'each = "Players"'


def test_one_private_copy_for_each_row_with_lookups_and_markdown_cells(tmp_path):
    text = "# {Player}\nYou lead **{Team}** ({Title?}), with {Team.Money}.\n\n{Notes:markdown}"
    ann, bo, cy = pdf.page_texts(
        printed(game(tmp_path, f'{EACH}\naudience = "private"', text), "private")
    )
    assert "Ann You lead France (Premier), with 12. Trust nobody." in ann
    assert "Bo You lead France (), with 12. • One • Two" in bo
    assert "Cy You lead Peru (Envoy), with 7. {Player} {{7*7}}" in cy
    assert not (tmp_path / "output/public").exists()


def test_a_private_copy_starts_on_a_fresh_sheet(tmp_path):
    files = {"event.toml": 'game = "deck"'}
    folder = game(tmp_path, f'{EACH}\naudience = "private"', "Dear {Player}", files)
    assert [found.page for found in pdf.find(printed(folder, "private"), "Dear")] == [0, 2, 4]


@pytest.mark.parametrize(
    ("settings", "wanted"),
    [
        ('where = { team = "FRANCE" }', "Ann1 Bo2"),
        ('where = { Team = "France", Title = "" }', "Bo1"),
        ('where = { Player = ["Cy", "Ann"] }', "Ann1 Cy2"),
        ("where = { Team.Money = 7 }", "Cy1"),
        ("copies = 2", "Ann1 Ann2 Bo3 Bo4 Cy5 Cy6"),
        ('copies = "Tickets"', "Ann1 Ann2 Cy3"),
        ('copies = "Tickets"\nsize = "50x30mm"', "Ann1 Ann2 Cy3"),
    ],
)
def test_where_copies_and_serials(tmp_path, settings, wanted):
    text = pdf.text(printed(game(tmp_path, f"{EACH}\n{settings}", "({Player}{#})")))
    assert re.findall(r"\((\w+)\)", text) == wanted.split()


def test_lists_of_rows_see_the_row_around_them(tmp_path):
    text = """
        # {Team}
        ::: list Players where Team = {Team}
        - {Player} has {Money}
        ::: when Title
          as {Title}
        :::
        :::

        ::: list Teams
        | Side | Cash |
        |---|--:|
        | {Team} | {Money} |
        :::
        After.
        ::: when Bloc = South
        Warm.
        :::
        """
    france, peru = pdf.page_texts(printed(game(tmp_path, 'each = "Teams"', text)))
    table = "Side Cash France 12 Peru 7 After."
    assert f"France • Ann has 12 as Premier • Bo has 12 {table} France" in france
    assert f"Peru • Cy has 7 as Envoy {table} Warm." in peru


def test_form_helpers(tmp_path):
    text = """
        - [ ] Attack
        - [ ] Defend with ________ ships
        ::: lines 2 Orders | Signed
        ::: figures Cash: {Team.Money} | Seat: {#}
        ::: qr https://example.org/?p={Player}
        ::: page
        ::: columns 2
        Left

        Right
        """
    file = printed(game(tmp_path, f'{EACH}\nwhere = {{ Player = "Ann" }}', text))
    assert "Attack Defend with ships Orders Signed 12 Cash 1 Seat" in pdf.text(file)
    [attack], [defend], [left], [right] = (
        pdf.find(file, word) for word in ("Attack", "Defend", "Left", "Right")
    )
    assert attack.left == pytest.approx(defend.left, abs=0.3)
    assert attack.left > left.left + 4
    assert (left.page, right.page, round(left.top - right.top)) == (1, 1, 0)
    [code] = zxingcpp.read_barcodes(pdf.picture(file, 0, 200))
    assert code.text == "https://example.org/?p=Ann"


def test_a_cell_cannot_reach_into_the_text_around_it(tmp_path):
    files = {"notes.csv": 'Name,Text\nA,"```\n::: page\n| {Name} |"\n'}
    file = printed(game(tmp_path, 'each = "Notes"', "{Text:markdown}\n\n**End**", files))
    [page] = pdf.page_texts(file)
    assert "::: page | {Name} | End" in page


def test_for_only_list_and_the_print_list(tmp_path):
    files = {"handouts/rules.md": "Be kind."}
    folder = game(tmp_path, f'{EACH}\naudience = "private"\nsize = "A5"', "{Player} {#}", files)
    listing = run("kit", folder, "--list").stdout
    assert re.search(r"handouts/sheet +Sheet \(the person named\)", listing)
    run("kit", folder, "--only", "handouts")
    assert sorted(path.name for path in folder.glob("output/*/*/*")) == ["rules.pdf", "sheet.pdf"]
    run("kit", folder)
    line = "private/handouts/sheet.pdf 3 1 3 One A5 paper The person named"
    assert line in pdf.text(folder / "output/control/print-list.pdf")
    run("kit", folder, "--for", "cy")
    [page] = pdf.page_texts(folder / "output/private/reprints/handouts-sheet-cy.pdf")
    assert "Cy 3" in page


def test_a_handout_that_turns_private_leaves_the_public_folder(tmp_path):
    public = printed(game(tmp_path, EACH, "{Player}"))
    assert printed(game(tmp_path, f'{EACH}\naudience = "control"', "{Player}"), "control").exists()
    assert not public.exists()


def test_a_built_in_games_tables_serve_too(tmp_path):
    run("new", "orange-or-lemon", tmp_path, "--sample")
    write_files(tmp_path, {"handouts/sheet.md": f"+++\n{EACH}\n+++\nWelcome, {{Player}}"})
    assert pdf.text(printed(tmp_path)).count("Welcome") >= 4


def test_settings_as_a_word_processor_saves_them(tmp_path):
    typed = "\ufeff\r\n+++ \r\neach = “Players”\r\n+++\r\n{Player}!\r\n".encode()
    assert "Ann!" in pdf.text(printed(game(tmp_path, "", "", {"handouts/sheet.md": typed})))


@pytest.mark.parametrize(
    ("settings", "text", "complaint"),
    [
        (EACH, "Hi\n{Palyer}", 'line 5: error: the field "{Palyer}" .*Did you mean Player'),
        (EACH, "{Team.Cash}", "line 4: error: .*names no column of teams"),
        (EACH, "{Notes.Cash}", 'line 4: error: .*names "Notes", but no table does'),
        (EACH, "{Notes:md}", "line 4: error: .*After the colon, type markdown"),
        (EACH, "{Title}", r"line 4: error: .*players.csv, C3 is blank.*{Title\?}"),
        (EACH, "{Player", "line 4: error: this has a { that is never closed"),
        (EACH, "![](art/{Nope}.png)", "line 4: error: .*names no column"),
        (EACH, "![](../map.png)", 'error: the picture "../map.png"'),
        ('size = "A5"', "{Player}", "line 4: error: .*there is no table here"),
        ('each = "Plyers"', "a", "line 2: error: each names .*Did you mean players"),
        ('eahc = "Players"', "a", "line 2: error: a handout has no setting .*Did you mean each"),
        ("each = Players", "a", "line 2: error: this line cannot be read"),
        ('audience = "secret"', "a", 'line 2: error: audience is "secret", but must be "public"'),
        ('size = "huge"', "a", "line 2: error: size is .*must be a page"),
        ('size = "400x400mm"', "a", "line 2: error: .*too large for a sheet"),
        ('stock = "L7136"', "a", "line 2: error: .*Did you mean L7163"),
        ('stock = "L7163"\nskip = 14', "a", "line 3: error: skip is 14, .* has 14 labels"),
        ('stock = "L7163"\nsize = "A4"', "a", "line 3: error: size is given by the stock"),
        ("skip = 1", "a", "line 2: error: skip is for label sheets"),
        ('where = { Team = "Peru" }', "a", "line 2: error: where needs a table"),
        (f'{EACH}\nwhere = {{ Side = "Peru" }}', "a", "line 3: error: .*names no column"),
        (f'{EACH}\ncopies = "Many"', "a", "line 3: error: .*names no column"),
        (f"{EACH}\ncopies = 9000", "a", "line 3: error: .*more than 20,000 copies"),
        (f'{EACH}\nwhere.Player = "Cy"\ncopies = "Team"', "a", "B4: error: Team must be a whole"),
        (
            f'{EACH}\nsize = "20x20mm"',
            "word " * 99,
            "error: for every row of players.csv, the text",
        ),
        (f'{EACH}\nsize = "tent"', "a\n::: page\nb", "error: this size has one face"),
        (EACH, "::: list Teams\na", "line 4: error: this list never ends"),
        (EACH, "::: list Taems\na\n:::", "line 4: error: this list names .*Did you mean teams"),
        (EACH, "::: list Teams where Bloc\na\n:::", "line 4: error: type a column, ="),
        (EACH, "::: lsit Teams\na\n:::", "line 4: error: .*Did you mean list"),
        (EACH, "a\n:::", "line 5: error: this ::: ends no list"),
        (EACH, "::: columns 9", "line 4: error: .*a number from 1 to 6"),
        (EACH, f"::: qr {'x' * 2000}", "line 4: error: .*to make a QR code"),
    ],
)
def test_bad_input_is_one_error_with_its_place(tmp_path, settings, text, complaint):
    [error] = errors("kit", game(tmp_path, settings, text))
    assert re.search(complaint, error)
    assert not (tmp_path / "output").exists()


@pytest.mark.parametrize(
    ("teams", "complaint"),
    [
        ("France,1\nPerú,2", 'B4: error: "Peru" is not the first cell .*Did you mean Perú'),
        ("France,1\nPeru,2\nperu,3", r"B4: error: .*more than one row of teams \(row 3 and row 4"),
    ],
)
def test_a_lookup_needs_just_one_row(tmp_path, teams, complaint):
    files = {"teams.csv": f"Team,Money\n{teams}"}
    [error] = errors("kit", game(tmp_path, EACH, "{Team.Money} {Team.Team}", files))
    assert re.search(complaint, error)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        (f'{EACH}\nwhere = {{ Team = "Frnace" }}', 'has "Frnace" under Team. Did you mean France'),
        ('each = "Coins"', '(?s)has a column "Qty".*copies = "Qty"'),
    ],
)
def test_likely_slips_are_questions(tmp_path, settings, words):
    folder = game(tmp_path, settings, "a", {"coins.csv": "Coin,Qty\nOne,5\n"})
    assert re.search(words, run("kit", folder, status=1).stderr)


def test_a_row_listed_under_a_misspelt_name_is_a_question(tmp_path):
    text = "::: list Aims where Player = {Player}\n{Aim}\n:::"
    folder = game(tmp_path, EACH, text, {"aims.csv": "Player,Aim\nBo,Win\nAnne,Lose\n"})
    [error] = errors("kit", folder)
    assert re.match("aims.csv, A3: error: this names no row of Players.*mean Ann", error)


def test_a_list_takes_a_row_that_follows_it_but_not_a_paragraph(tmp_path):
    text = "::: list Teams\n| A | B |\n|-|-|\n| x | {Money} |\n:::\n| Total | 19 |\n\n"
    file = printed(game(tmp_path, "", f"{text}::: list Teams\n- {{Team}}\n:::\nAfter"))
    assert pdf.lines(file)[-5:-1] == ["Total 19", "• France", "• Peru", "After"]


def test_a_long_line_to_write_on_stays_on_its_piece(tmp_path):
    file = printed(game(tmp_path, 'size = "50x50mm"', f"Name {'_' * 60} end"))
    [name], [end] = pdf.find(file, "Name"), pdf.find(file, "end")
    assert end.top - name.top > 12


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("#{Player}", "It is a heading: type a space after it."),
        ("##Your story", "this ## has no space after it"),
        ("{Notes?}", "words between two stars"),
    ],
)
def test_markdown_that_may_be_meant_is_one_question(tmp_path, text, words):
    said = run("kit", game(tmp_path, EACH, text), status=1).stderr
    assert said.startswith("handouts/sheet.md, line 4: error:") and words in said
    assert said.count("error:") == 1


def test_a_number_sign_that_is_meant_gets_no_warning(tmp_path):
    text = pdf.text(printed(game(tmp_path, EACH, "#{#}\n\n#1 fan\n\n\\#{Player}")))
    assert "#1 #1 fan #Ann" in text


def test_a_misnamed_table_is_blamed_on_the_handout_alone(tmp_path):
    folder = game(tmp_path, 'each = "Player"', "{Player}")
    [error] = errors("kit", folder)
    assert error.endswith("Did you mean players?")
    assert "warning" not in run("kit", folder, status=1).stderr


def test_a_setting_without_its_quotes_is_shown_with_them(tmp_path):
    [error] = errors("kit", game(tmp_path, "each = Players", "{Player}"))
    assert error.endswith('Put words in quotes: each = "Players"')


@pytest.mark.parametrize("layout", [False, True])
@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("https://example.org/?h={House}&n=1", "https://example.org/?h=Patel%20%26%20Sons&n=1"),
        ("{Link}", "https://example.org/?a=1&b=2"),
        ("{House}", "Patel & Sons"),
    ],
)
def test_a_value_cannot_cut_a_qr_codes_address_short(tmp_path, layout, typed, meant):
    files = {
        "houses.csv": "House,Link\nPatel & Sons,https://example.org/?a=1&b=2",
        "layouts/code.toml": f'[[box]]\nat = [10, 10, 50, 50]\nqr = "{typed}"',
    }
    settings = 'each = "Houses"' + '\nlayout = "code"\nsize = "A5"' * layout
    file = printed(game(tmp_path, settings, "" if layout else f"::: qr {typed}", files))
    [code] = zxingcpp.read_barcodes(pdf.picture(file, 0, 200))
    assert code.text == meant


def test_a_box_may_be_typed_without_its_space(tmp_path):
    assert "[" not in pdf.text(printed(game(tmp_path, "", "[] Murder\n[] Theft")))
