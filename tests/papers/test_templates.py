"""An event's own templates."""

import pytest

from tests.support import pdf
from tests.support.cli import errors, run, write_files
from tests.support.ludium import Convention


@pytest.fixture
def game(tmp_path):
    return Convention(tmp_path / "event").play(1).koithuo("F1", "")


def test_an_override_may_ask_for_an_extra_column(game):
    game.table(
        "statements",
        "Code,District,Text,Cost",
        *(
            f"{d}{n},{name},Plan,£{d}{n}0"
            for d, name in enumerate(["Oak", "Elm", "Ash", "Fir"], 1)
            for n in (1, 2, 3)
        ),
    )
    source = (
        "{% macro bold(x) %}**{{ x }}**{% endmacro %}Top: {{ bold(tally.lines[0].statement.Cost) }}"
    )
    run("score", write_files(game, {"templates/results.md": source}))
    assert "Top: £110" in pdf.text(game / "output/public/round-1/results-north.pdf")


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("{% if %}", "Expected an expression"),
        ("{{ taly }}", "'taly' is undefined"),
        ("{{ 1 // 0 }}", "by zero"),
        ("{{ tally.lines.clear() }}", "unsafe"),
        ("{{ tally.__class__.__init__.__globals__ }}", "unsafe"),
        ("{{ tally.lines[0].statement._row.header }}", "unsafe"),
        ("{% include '../secret/agents.csv' %}", "is outside templates/"),
        ("{% include 'nothing.md' %}", "there is no nothing.md"),
        ("{{ icon('crwon') }}", "Did you mean crown?"),
    ],
)
def test_a_faulty_template_is_named_with_its_line(game, source, reason):
    [error] = errors("score", write_files(game, {"templates/results.md": f"# Title\n{source}\n"}))
    assert error.startswith("templates/results.md, line 2: error:")
    assert reason in error


def test_a_link_cannot_lead_a_template_to_a_secret(game):
    (game / "templates").mkdir()
    (game / "templates/results.md").symlink_to(game / "secret/agents.csv")
    assert "is outside templates/" in errors("score", game)[0]


def test_a_misnamed_template_is_a_question(game):
    said = run("score", write_files(game, {"templates/result.md": "x"}), status=1).stderr
    assert "no built-in template has this name. Did you mean results.md?" in said


def test_a_filter_finds_a_statements_wording_and_not_the_cell_first_typed(game):
    source = "Top: {{ tally.lines | map(attribute='statement.text') | first }}"
    run("score", write_files(game.log("1,amend,,11,,,Reworded"), {"templates/results.md": source}))
    assert "Top: Reworded" in pdf.text(game / "output/public/round-1/results-north.pdf")


def test_a_template_copied_with_its_folder_is_a_question(game):
    said = run("score", write_files(game, {"templates/ludium/results.md": "x"}), status=1).stderr
    assert "move it up into templates/" in said
