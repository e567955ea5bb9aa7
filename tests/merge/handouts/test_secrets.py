import pytest

from tests.support import pdf
from tests.support.cli import errors, run, write_files
from tests.support.handouts import game, printed

AGENTS = 'Agent,Team,Aim\nZelda,Atlantis,":zorblat: ![](zebra.png)"\nAnn,Peru,Regicide\n'
SECRETS = {
    "secret/agents.csv": AGENTS,
    "cells.csv": "Cell,Agent\nNorth,Ann\n",
    "teams.csv": "Team,Money,Agent\nFrance,12,Ann\nPeru,,Ann\n",
}
PRIVATE = 'each = "Agents"\naudience = "private"'


@pytest.mark.parametrize(
    ("settings", "text"),
    [
        ('each = "Agents"', "Hello"),
        ('each = "Cells"', "{Agent.Aim}"),
        ('each = "Players"', "{Team.Agent.Aim?}"),
        ('each = "Cells"\nwhere = { Agent.Aim = "Regicide" }', "Hello"),
        ('each = "Cells"\ncopies = "Agent.Aim"', "Hello"),
        ('each = "Cells"', "::: when Agent.Aim\nHello\n:::"),
        ('each = "Cells"', "::: qr {Agent.Aim}"),
        ("", "::: list Agents\nHello\n:::"),
        ("", "::: list Cells where Agent.Aim = Regicide\nHello\n:::"),
    ],
)
def test_no_road_leads_from_a_secret_table_to_a_public_paper(tmp_path, settings, text):
    [error] = errors("kit", game(tmp_path, settings, text, SECRETS))
    assert "which is secret. This handout is for anyone." in error
    assert not (tmp_path / "output").exists()


def test_a_games_own_secret_table_is_refused_wherever_it_is_kept(tmp_path):
    run("new", "ludium", tmp_path, "--sample")
    write_files(tmp_path, {"handouts/a.md": '+++\neach = "agents"\n+++\nHello'})
    [error] = errors("kit", tmp_path, "--only", "a")
    assert "which is secret" in error


def test_a_private_paper_may_print_one(tmp_path):
    folder = game(tmp_path, 'each = "Cells"\naudience = "private"', "{Agent.Aim}", SECRETS)
    assert "Regicide" in pdf.text(printed(folder, "private"))


@pytest.mark.parametrize(
    ("settings", "text"),
    [
        ("", "{Team.Money}"),
        ("", "{Aim:markdown}"),
        ("", "![]({Agent}.png)"),
        ("", "Zelda ![]({Agent})"),
        ('copies = "Team"', "Hello"),
        ('size = "20x20mm"', "{Aim} " * 40),
    ],
)
def test_a_fault_gives_the_secret_cell_and_not_its_value(tmp_path, settings, text):
    said = run("kit", game(tmp_path, f"{PRIVATE}\n{settings}", text, SECRETS), status=1).output
    for secret in ("Zelda", "Atlantis", "zorblat", "zebra", "Ann", "Peru", "Regicide", "teams.csv"):
        assert secret not in said


def test_a_reprint_neither_suggests_a_secret_name_nor_is_named_for_one(tmp_path):
    folder = game(tmp_path, PRIVATE, "{Aim}", SECRETS)
    assert "Zelda" not in run("kit", folder, "--for", "Zelad", status=1).output
    assert "zelda" not in run("kit", folder, "--for", "Zelda").output.lower()
    [file] = folder.glob("output/private/reprints/*")
    assert file.name == "handouts-sheet-reprint.pdf"
    assert "zorblat" in pdf.text(file)


@pytest.mark.parametrize("key", ["fill", "image", "icon", "font", "size", "shape", "repeat"])
def test_a_layout_keeps_secrets_too(tmp_path, key):
    files = SECRETS | {"layouts/a.toml": f'[[box]]\nat = [1, 1, 30, 9]\n{key} = "{{Agent.Aim}}"\n'}
    files["layouts/a.toml"] += {"repeat": 'icon = "star"', "font": 'text = "a"'}.get(key, "")
    settings = 'each = "Cells"\nlayout = "a"'
    [error] = errors("kit", game(tmp_path, settings, "", files))
    assert "which is secret" in error
    [error] = errors("kit", game(tmp_path, f'{settings}\naudience = "control"', "", files))
    assert error.startswith("secret/agents.csv, C3")
    assert "regicide" not in error.lower()


def test_an_icon_misspelt_in_the_handout_itself_is_named(tmp_path):
    folder = game(tmp_path, PRIVATE, ":ancor: {Agent}", SECRETS)
    [error] = errors("kit", folder)
    assert 'no icon named "ancor". Did you mean anchor' in error
