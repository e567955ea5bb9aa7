"""A small game with handouts and no cards."""

import textwrap

from tests.support.cli import run, write_files

TABLES = {
    "event.toml": 'game = "deck"\n[print]\nsides = 1\n',
    "players.csv": """
        Player,Team,Title,Notes,Tickets
        Ann,France,Premier,"Trust **nobody**.",2
        Bo,France,,"- One
        - Two",0
        Cy,Peru,Envoy,{Player} {{7*7}},
        """,
    "teams.csv": "Team,Money,Bloc\nFrance,12,North\nPeru,7,South\n",
}


def game(folder, settings, text, files=()):
    """An event whose one handout is handouts/sheet.md."""
    handout = f"+++\n{textwrap.dedent(settings).strip()}\n+++\n{textwrap.dedent(text).strip()}\n"
    return write_files(folder, {**TABLES, "handouts/sheet.md": handout.encode(), **dict(files)})


def printed(folder, audience="public"):
    """The handout's PDF, which must come with no warning."""
    assert run("kit", folder, "--only", "sheet").stderr == ""
    return folder / "output" / audience / "handouts" / "sheet.pdf"
