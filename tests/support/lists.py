"""Newer registration lists for `Convention`, and who is in the event afterwards."""

from printkit.commands.opening import open_game, planning
from tests.support.ludium import REGIONS

EVERYONE = [f"{name} {district}ley" for district in REGIONS for name in ("Ann", "Bob")]


def newer(game, gone=(), new=(), header="Name"):
    names = [*(name for name in EVERYONE if name not in gone), *new]
    path = game.folder.parent / "newer.csv"
    path.write_text("\n".join([header, *sorted(names)]), "utf-8")
    return path


def opened(game):
    with planning(game) as plan:
        found = open_game(plan)
        found.read()
    assert plan.ok, list(map(str, plan.problems))
    return found


def seats(game):
    return {p.name: (p.code, p.district) for p in opened(game).setup.people}


def agents(game):
    return [agent.code for agent in opened(game).read().ending.secrets.agents]
