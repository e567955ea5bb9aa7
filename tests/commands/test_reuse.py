"""`score` keeps the documents that are in place, and never one that a fresh run would change."""

import json
import shutil

import pytest

import printkit
from printkit import api
from printkit.commands import reuse
from printkit.papers.layouts.document import Document
from tests.support.cli import run, snapshot, write_files
from tests.support.decks import solid, spectral, svg
from tests.support.ludium import Convention
from tests.support.questions import answer

pytestmark = pytest.mark.slow

SHEET = "output/public/round-1/results-north.pdf"
SETTINGS = """
[look]
logo = "logo.png"
title_font = "Heads.ttf"
[print]
extra_fonts = ["More.ttf"]
"""
RESULTS = """
{% import "_parts.md" as parts %}
# {{ parts.head() }} *in full* :seal:
{% for line in tally.lines %}
{{ line.statement.text }} {{ line.votes }} {{ bar(line.votes, 9) }} {{ _("Votes") }} {{ _("IP") }}

{% endfor %}
"""
AUDIT = "{% for t in tallies %}{% for v in t.valid %}{{ v.delegate.Diet }} {% endfor %}{% endfor %}"


def square(colour):
    return svg(f'<rect width="10" height="10" fill="{colour}"/>', "0 0 10 10")


@pytest.fixture(scope="module")
def scored(tmp_path_factory):
    game = Convention(tmp_path_factory.mktemp("scored")).settings(SETTINGS).play(2)
    game.edit("delegates", "Until\n", "Until,Diet\n").edit("delegates", ",,,,\n", ",,,,,fish\n")
    files = {
        "logo.png": solid("#FF00FF", (200, 100)),
        "Heads.ttf": spectral("Bold"),
        "More.ttf": spectral("Light"),
        "icons/seal.svg": square("#123456"),
        "templates/results.md": RESULTS,
        "templates/_parts.md": "{% macro head() %}Results{% endmacro %}",
        "templates/audit.md": AUDIT,
    }
    run("score", write_files(game.folder, files))
    return game.folder


@pytest.fixture
def game(scored, tmp_path):
    game = Convention(tmp_path / "event")
    shutil.copytree(scored, game.folder, dirs_exist_ok=True)
    return game


@pytest.fixture
def laid_out(monkeypatch):
    names, render = [], Document.render

    def watched(layout, press, paper, printout):
        names.append(printout.name or paper.name)
        return render(layout, press, paper, printout)

    monkeypatch.setattr(Document, "render", watched)
    return names


def assert_as_if_fresh(game):
    """Scores the event, and a copy that has no outputs or keys. Returns the problems."""
    fresh = shutil.copytree(game.folder, game.folder.with_name("fresh"))
    shutil.rmtree(fresh / "output")
    (fresh / "records/reusable.json").unlink(missing_ok=True)
    plans = api.score(game), api.score(fresh)
    for plan in plans:
        api.write(plan)
        assert plan.ok
    assert snapshot(game / "output") == snapshot(fresh / "output")
    ours, theirs = ([*plan.messages, *map(str, plan.problems)] for plan in plans)
    assert ours == theirs
    shutil.rmtree(fresh)
    return "\n".join(ours)


def files(**changed):
    return lambda game: write_files(game.folder, changed)


def setting(old, new):
    def change(game):
        path = game / "event.toml"
        path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")

    return change


CHANGES = {
    "figure": lambda game: game.edit("ballots/round-1/pile", "O1,11,21", "O1,12,21"),
    "wording": lambda game: game.edit("statements", "Plan 1 of Oak", "Plan A of Oak"),
    "extra column": lambda game: game.edit("delegates", "fish", "fowl"),
    "template": files(**{"templates/results.md": RESULTS.replace("9", "8")}),
    "new override": files(**{"templates/standings.md": "# Ours"}),
    "imported template": files(**{"templates/_parts.md": "{% macro head() %}X{% endmacro %}"}),
    "logo": files(**{"logo.png": solid("#00FFFF", (200, 100))}),
    "icon": files(**{"icons/seal.svg": square("#654321")}),
    "font": files(**{"Heads.ttf": spectral("ExtraBold")}),
    "relative of a font": files(**{"fonts/Italic.ttf": spectral("Italic")}),
    "font setting": setting("title_font", "text_font"),
    "accent": setting("[look]", '[look]\naccent = "#7A1F2B"'),
    "paper": setting("[print]", '[print]\npaper = "Letter"'),
    "sides": setting("[print]", "[print]\nsides = 1"),
    "title": setting("[rules]", 'title = "Ours"\n[rules]'),
    "language": setting("[rules]", 'language = "fr"\n[rules]'),
    "word": setting("[look]", '[words]\nip = "merit"\n[look]'),
    "phrase in a template": lambda game: game.table("phrases", "Phrase,Ours", "Votes,Ayes"),
    "phrase in the footer": lambda game: game.table(
        "phrases", "Phrase,Ours", "Page {number} of {count},{number}/{count}"
    ),
    "colour of a region": lambda game: game.edit("districts", "Nominee", "Nominee,Colour").edit(
        "districts", "O1", "O1,#7A1F2B"
    ),
}


@pytest.mark.parametrize("change", CHANGES)
def test_no_change_leaves_a_stale_page(game, change):
    def documents():
        return {n: data for n, data in snapshot(game / "output").items() if n.endswith(".pdf")}

    before = documents()
    CHANGES[change](game)
    assert_as_if_fresh(game)
    assert documents() != before


def test_a_name_reaches_a_past_round(game):
    write_files(game.folder, {"templates/audit.md": AUDIT.replace("Diet", "name")})
    run("score", game)
    before = (game / "output/control/round-1/audit.pdf").read_bytes()
    assert_as_if_fresh(game.edit("delegates", "Ann Oakley", "Anne Oakley"))
    assert (game / "output/control/round-1/audit.pdf").read_bytes() != before


def test_a_new_round_sets_no_past_round_and_keeps_its_files(game, laid_out):
    before = snapshot(game / "output")
    plan = api.score(game)
    assert not laid_out
    assert plan.files[game / SHEET] == (game / SHEET).read_bytes()
    assert not api.write(plan)
    run("score", game.play(3))
    assert "round-3/standings" in laid_out
    assert not [name for name in laid_out if name.startswith(("round-1", "round-2"))]
    assert before.keys() <= snapshot(game / "output").keys()
    assert_as_if_fresh(game)


@pytest.mark.parametrize("spoil", [lambda path: path.unlink(), lambda path: path.write_bytes(b"x")])
def test_a_missing_or_edited_file_is_made_again(game, laid_out, spoil):
    before = (game / SHEET).read_bytes()
    spoil(game / SHEET)
    run("score", game)
    assert laid_out == ["round-1/results-north"]
    assert (game / SHEET).read_bytes() == before


def test_a_picture_in_a_template_is_read_again(game):
    write_files(game.folder, {"templates/results.md": "![](map.svg)", "map.svg": square("red")})
    run("score", game)
    before = (game / SHEET).read_bytes()
    write_files(game.folder, {"map.svg": square("blue")})
    assert_as_if_fresh(game)
    assert (game / SHEET).read_bytes() != before


def test_another_printkit_sets_everything_again(game, laid_out, monkeypatch, tmp_path):
    everything = len(json.loads((game / "records/reusable.json").read_bytes())["data"])
    monkeypatch.setattr(printkit, "__version__", "9.9")
    run("score", game)
    assert len(laid_out) == everything
    # Two checkouts may have one version number.
    monkeypatch.setattr(printkit, "__file__", str(tmp_path / "code/__init__.py"))
    monkeypatch.setattr(reuse, "_installation", reuse._installation.__wrapped__)
    monkeypatch.setattr(reuse, "TEMPLATES", tmp_path / "templates")
    pen, wording = "code/pdf/pen.py", "templates/wording/papers.toml"
    for changed in ({pen: "old", wording: "old"}, {pen: "newer"}, {wording: "newer"}):
        write_files(tmp_path, changed)
        laid_out.clear()
        run("score", game)
        assert len(laid_out) == everything


def test_a_replaced_extra_font_is_a_change(game, laid_out):
    write_files(game.folder, {"More.ttf": spectral("ExtraLight")})
    run("score", game)
    assert "round-1/results-north" in laid_out


def test_a_question_is_asked_until_it_is_answered(game):
    faulty = svg('<rect width="9" height="9" style="mix-blend-mode:multiply"/>', "0 0 9 9")
    write_files(game.folder, {"icons/seal.svg": faulty})
    for _ in range(2):
        assert "icons/seal.svg: error" in run("score", game, status=1).stderr
    answer(game.folder, "drawn")
    assert "seal.svg" not in assert_as_if_fresh(game)


def test_a_missing_character_is_told_while_any_page_has_it(game, laid_out):
    both = {f"templates/{name}.md": "A \U00010450" for name in ("results", "standings")}
    run("score", write_files(game.folder, both), status=1)
    write_files(game.folder, {"templates/results.md": "A"})
    assert "standings.md, line 1: error: no font has" in run("score", game, status=1).stderr
    write_files(game.folder, {"templates/standings.md": "A"})
    assert "no font has" not in assert_as_if_fresh(game)


def test_keys_stay_in_the_records(game):
    record = json.loads((game / "records/reusable.json").read_bytes())
    assert record["format"] == 2
    assert "private/accounts" in record["data"]
    published = b"".join(snapshot(game / "output/public").values())
    assert not any(entry["key"].encode() in published for entry in record["data"].values())
