"""Repeated, dropped, renamed or misplaced rows and files give the clean result, or a stop."""

import random
import shutil

import pytest

from printkit import api
from printkit.commands.opening import open_game, planning
from printkit.games.base import Publishing
from tests.support.cli import run, score_json, write_files
from tests.support.ludium import Convention, example

SEEDS = range(150)
NAMES = ("{} (2)", "{} - Copy", "Copy of {}", "{}s", "{}-old", "{} final", "Sheet1", "export")


def ludium(folder):
    game = (
        Convention(folder).elect().koithuo("F2", "11").chests(Oak=9, Elm=8, Ash=7, Fir=6, Koithuo=5)
    )
    game.log("1,sponsor,Elm,11", "1,press,Oak,,,3", "2,debate,Ash,,Fir", "end,reveal")
    game.table("log/judges", "Round,Action,District,Amount,Text,Slip", "3,ip,Fir,4,Wit,J1")
    for number in range(1, 5):
        run("ballots", game)
        game.play(number)
    return game.folder


def polls(folder):
    return write_files(
        folder,
        {
            "event.toml": 'game = "deck"',
            "voters.csv": "Voter,Name,Weight\nV1,Ann,3\nV2,Bob,1\nV3,Cy,1\n",
            "polls.csv": "Poll,Question\nsong,Which song?\ncake,Which cake?\n",
            "options.csv": "Poll,Option,Text\nsong,A,Air\nsong,B,Ode\ncake,A,Nut\ncake,B,Fig\n",
            "scores.csv": "Holder,Amount,Reason\nRed,3,Song\nBlue,5,Cake\n",
            "scores/judge.csv": "Holder,Amount,Reason\nRed,4,Wit\n",
            "prizes.csv": "Prize,Place\nCup,1\nSpoon,last\n",
            "ballots/song/pile.csv": "Voter,Vote 1\nV1,A\nV2,B\nV3,B\n",
            "ballots/cake/pile.csv": "Voter,Vote 1\nV1,B\nV2,B\nV3,A\n",
        },
    )


def orange(folder):
    return example("orange-or-lemon-finished", folder)


@pytest.fixture(scope="module", params=[ludium, polls, orange])
def published(request, tmp_path_factory):
    folder = request.param(tmp_path_factory.mktemp("clean"))
    run("score", folder)
    shutil.rmtree(folder / "output")
    return folder, score_json(folder)


def somewhere_else(chance, folder, path):
    others = [p for p in sorted(folder.rglob("*")) if p.is_dir() and p.name != "records"]
    home = chance.choice([path.parent, path.parent, folder, folder / "old", *others])
    name = chance.choice(NAMES).format(path.stem) if home == path.parent else path.stem
    home.mkdir(exist_ok=True)
    target = home / f"{name}.csv"
    return home / f"{name} (3).csv" if target.exists() else target


def befall(chance, folder):
    """One mishap, which is returned in words."""
    path = chance.choice(sorted(folder.rglob("*.csv")))
    header, *rows = path.read_text("utf-8").splitlines()
    at = chance.randrange(len(rows))
    other = somewhere_else(chance, folder, path)
    before, row, after = rows[:at], rows[at], rows[at + 1 :]
    whole, without = [header, *rows], [header, *before, *after]
    mishaps = {
        "repeat row": {path: [header, *before, row, row, *after]},
        "drop row": {path: without},
        "row above header": {path: [row, *without]},
        "copy row": {other: [header, row]},
        "move row": {path: without, other: [header, row]},
        "copy file": {other: whole},
        "drop file": {path: None},
        "move file": {path: None, other: whole},
    }
    name = chance.choice(list(mishaps))
    for file, lines in mishaps[name].items():
        if lines is None:
            file.unlink()
        else:
            file.write_text("\n".join(lines), "utf-8")
    return f"{name}: {path.relative_to(folder)}, {row}, {other.relative_to(folder)}"


def would_publish(folder):
    """As `score` decides it, without the printing."""
    with planning(folder, "score") as plan:
        open_game(plan).score(Publishing())
    return plan.ok


@pytest.mark.slow
def test_a_mishap_gives_the_clean_result_or_a_stop(published, tmp_path):
    clean, expected = published
    wrong, stops = [], 0
    for seed in SEEDS:
        folder = shutil.copytree(clean, tmp_path / str(seed))
        what = befall(random.Random(seed), folder)
        if not would_publish(folder):
            stops += 1
        elif api.results(folder).results != expected:
            wrong.append(f"{seed}: {what}")
    assert not wrong, "\n".join(wrong)
    assert 0 < stops < len(SEEDS)
