"""Nothing public, and nothing on the terminal, depends on who the Agents are."""

import gc
import types

import pytest

from printkit.commands.opening import open_game
from printkit.event.plan import Plan
from printkit.games.base import Publishing
from printkit.games.ludium.rules.prizes import Aim, Secrets
from tests.support import pdf
from tests.support.cli import errors, run, snapshot
from tests.support.ludium import Convention


def through_to_the_ending(folder, agents, monkeypatch):
    game = Convention(folder).koithuo(agents, "")
    monkeypatch.chdir(folder)
    said = [run("kit").output, run("ballots").output]
    for step in (
        lambda: game.play(2),
        lambda: game.play().elect("O1").log("3,advisor,Oak,,F1", "end,ip,Fir,,,-16,Heckling"),
        lambda: game.koithuo(agents, "none"),
        lambda: game.chests(Oak=1, Elm=2, Ash=3, Fir=4, Koithuo=5),
        lambda: game.log("end,tiebreak,Ash"),
    ):
        step()
        said.append(run("score").output)
    return game, [*said, run("check").output]


@pytest.mark.slow
def test_two_events_that_differ_only_in_their_agents_look_the_same_until_reveal(
    tmp_path, monkeypatch
):
    speaker, said = through_to_the_ending(tmp_path / "one", "O1", monkeypatch)
    advisor, also_said = through_to_the_ending(tmp_path / "two", "F1", monkeypatch)
    assert said == also_said
    hidden = snapshot(speaker / "output/public")
    assert hidden == snapshot(advisor / "output/public")
    for game, star in ((speaker, "Koithuo"), (advisor, "Oak")):
        assert f"Star of Light goes to {star}" in pdf.text(game / "output/control/script.pdf")
        assert f"Star of Light goes to {star}" in run("score", game.log("end,reveal")).stdout
        assert f"{star} Wins the Star" in pdf.text(game / "output/public/prizes.pdf")
        run("score", game.edit("log", "end,reveal\n", ""), "--accept-loss")
        assert snapshot(game / "output/public") == hidden


def test_reveal_goes_a_step_at_a_time(game):
    game.play().elect("A1").koithuo("F2", "none").chests(Elm=2, Fir=4, Koithuo=5)
    signs = {
        "star": "Ash Wins the Star",
        "agents": "Bob Firley",
        "chalice": "Oak Wins the Chalice",
        "sacks": "1 Koithuo 5",
    }
    for count, part in enumerate(signs, 1):
        run("score", game.log(f"end,reveal,,,{part}"))
        text = pdf.text(game / "output/public/prizes.pdf")
        assert [sign in text for sign in signs.values()] == [n < count for n in range(4)]


def reachable(start):
    seen, queue = {}, [start]
    while queue:
        found = queue.pop()
        if id(found) not in seen and not isinstance(
            found, type | types.ModuleType | types.FunctionType
        ):
            seen[id(found)] = found
            queue += gc.get_referents(found)
    return seen.values()


@pytest.mark.parametrize("stage", ["kit", "score"])
def test_no_secret_can_be_reached_from_what_public_templates_are_given(game, stage):
    game.play().elect("O1").koithuo("O1", "11")
    opened = open_game(Plan(game.folder))
    outcome = opened.kit() if stage == "kit" else opened.score(Publishing())

    def holds_a_secret(view):
        return any(isinstance(x, Secrets | Aim) or x == "Free the harbour" for x in reachable(view))

    assert holds_a_secret(outcome.full)
    assert not holds_a_secret(outcome.public)


def test_a_bribe_makes_news_without_the_payers_name(game):
    run("score", game.log("1,bribe,Fir,,,,Elm is buying votes,,14:05"))
    text = pdf.text(game / "output/public/broadsheet.pdf")
    assert "14:05 · Round 1 Elm is buying votes" in text
    assert "Fir" not in text


def test_a_problem_in_a_secret_table_gives_the_cell_and_not_the_value(game):
    found = errors("score", game.koithuo("Annie", "Wrongcode"))
    assert [error.split(":")[0] for error in found] == [
        "secret/agents.csv, A2",
        "secret/koithuo.csv, B2",
    ]
    assert not any(word in " ".join(found) for word in ("Annie", "Ann ", "Wrongcode", "harbour"))


@pytest.mark.parametrize(("each", "agents"), [(1, 1), (15, 3), (50, 4)])
def test_the_draw_is_one_in_twenty_of_those_present_and_made_once(game, each, agents):
    rows = [
        f"{d[0]}{n},Name {d}{n},{d},"
        for d in ("Oak", "Elm", "Ash", "Fir")
        for n in range(1, each + 1)
    ]
    game.table(
        "delegates",
        "Code,Name,District,Absent",
        *rows,
        *(f"X{n},Gone {n},Oak,x" for n in range(99)),
    )
    said = run("draw", game).stdout
    drawn = (game / "secret/agents.csv").read_text("utf-8-sig").split()[1:]
    assert len({code[0] for code in drawn} - {"X"}) == len(drawn) == agents
    assert not any(code in said.replace(str(game), "") for code in drawn)
    assert "already been drawn" in errors("draw", game)[0]


def test_a_name_that_cannot_be_printed_does_not_give_an_agent_away(game):
    game.play().elect().edit("delegates", "Bob Firley", "Bob \U00013000")
    said = [errors("score", game.koithuo(agent, "none")) for agent in ("F2", "E2")]
    assert said[0] == said[1] != []
