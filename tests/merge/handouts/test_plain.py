from printkit import api
from tests.support import pdf
from tests.support.cli import run
from tests.support.decks import Sheet, deck, numbered, solid
from tests.support.questions import answer, asked


def test_each_markdown_file_in_handouts_becomes_a_pdf_and_is_never_run(tmp_path):
    files = {
        "handouts/House rules.md": "# Rules\n\n**No** {{ 7 * 7 }} <b>duels</b>\n\n![](map.png)",
        "handouts/map.png": solid("#FF00FF"),
        "handouts/menu.MD": "Crème brûlée".encode("cp1252"),
        "handouts/notes.docx": b"PK",
    }
    question = answer(deck(tmp_path, numbered(1), files), "leave", api.kit)
    assert str(question).startswith("handouts/notes.docx: error: this file is not in the kit")
    run("kit", tmp_path)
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
    question = answer(deck(tmp_path, numbered(1), {"handouts/a.md": text}), "typed", api.kit)
    assert str(question).startswith("handouts/a.md, line 5: error: this line would be printed as")
    run("kit", tmp_path)
    assert "{Player} [ ] a ::: page" in pdf.text(tmp_path / "output/public/handouts/a.pdf")


def test_an_order_in_a_handout_without_settings_is_a_question(tmp_path):
    files = {"handouts/a.md": "# Shop\n::: list Prices\n{Item}\n:::"}
    [question] = asked(deck(tmp_path, numbered(1), files), api.kit)
    assert str(question.place) == "handouts/a.md, line 2" and "+++" in question.message
    (tmp_path / "handouts/a.md").write_text("# Shop\n\\::: list Prices", encoding="utf-8")
    run("kit", tmp_path)
    assert "::: list Prices" in pdf.text(tmp_path / "output/public/handouts/a.pdf")
