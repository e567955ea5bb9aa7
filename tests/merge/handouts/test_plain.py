from tests.support import pdf
from tests.support.cli import run
from tests.support.decks import Sheet, deck, numbered, solid


def test_each_markdown_file_in_handouts_becomes_a_pdf_and_is_never_run(tmp_path):
    files = {
        "handouts/House rules.md": "# Rules\n\n**No** {{ 7 * 7 }} <b>duels</b>\n\n![](map.png)",
        "handouts/map.png": solid("#FF00FF"),
        "handouts/menu.MD": "Crème brûlée".encode("cp1252"),
        "handouts/notes.docx": b"PK",
    }
    lines = run("kit", deck(tmp_path, numbered(1), files)).stderr.splitlines()
    encoding, warning = sorted(lines)
    assert encoding.startswith("handouts/menu.MD, line 1: warning: this file is not Unicode")
    assert warning.startswith("handouts/notes.docx: warning: this file is not in the kit")
    rules, menu = sorted(tmp_path.glob("output/public/handouts/*"))
    assert (rules.name, menu.name) == ("house-rules.pdf", "menu.pdf")
    assert "Rules No {{ 7 * 7 }} <b>duels</b>" in pdf.text(rules)
    assert Sheet(rules).box("#FF00FF") is not None
    assert "Crème brûlée" in pdf.text(menu)
    (tmp_path / "handouts/menu.MD").unlink()
    run("kit", tmp_path)
    assert not menu.exists()


def test_a_handout_without_settings_has_no_fields_or_helpers(tmp_path):
    text = '{Player} [ ] a\n\n::: page\n\naudience = "private"'
    result = run("kit", deck(tmp_path, numbered(1), {"handouts/a.md": text}))
    assert result.stderr.startswith("handouts/a.md, line 5: warning: this line is printed as it is")
    assert "{Player} [ ] a ::: page" in pdf.text(tmp_path / "output/public/handouts/a.pdf")


def test_an_order_in_a_handout_without_settings_gets_a_warning(tmp_path):
    files = {"handouts/a.md": "# Shop\n::: list Prices\n{Item}\n:::"}
    [warning] = run("kit", deck(tmp_path, numbered(1), files)).stderr.splitlines()
    assert warning.startswith("handouts/a.md, line 2: warning:") and "+++" in warning
