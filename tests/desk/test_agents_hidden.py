"""Whatever is done to a delegate, the desk and the terminal say the same of an Agent."""

import re

import pytest

from printkit import api
from printkit.live import entries
from tests.support.cli import run
from tests.support.desk import text_of
from tests.support.ludium import Convention

CHANGES = {
    "struck out": None,
    "absent": {"Absent": "x"},
    "leaves": {"Until": "1"},
    "moved": {"District": "Oak"},
    "reporter": {"Role": "reporter", "District": ""},
    "renamed": {"Name": "Robert Elm"},
    "recoded": {"Code": "E9"},
}


def told(folder, agent, cells, local_desk):
    game = Convention(folder).koithuo("", "").table("secret/agents", "Delegate", agent)
    run("score", game)
    desk = local_desk(game)
    table = desk.live.refresh().table("Delegates")
    name, row = next(found for found in table.keyed().items() if found[1]["Code"] == "E2")
    entry = entries.change(table.spec, name, cells, row) if cells else entries.strike(name, row)
    validation = desk.save(entry)
    pages = [text_of(desk.chair.get(path)) for path in ("/", "/history/1", "/ending", "/publish")]
    pages.append(text_of(desk.scorekeeper.get("/check-in")))
    plans = [command(game) for command in (api.score, api.ballots)]
    said = [(plan.ok, plan.messages, list(map(str, plan.problems))) for plan in plans]
    everything = str([validation.errors, validation.warnings, validation.effects, pages, said])
    return validation.ok, re.sub(r"\d\d:\d\d", "", everything.replace(str(folder), ""))


@pytest.mark.slow
@pytest.mark.parametrize("named_as", ["E2", "Bob Elmley"])
@pytest.mark.parametrize("change", CHANGES)
def test_a_change_to_an_agent_is_like_any_other(tmp_path, local_desk, change, named_as):
    of_agent = told(tmp_path / "one", named_as, CHANGES[change], local_desk)
    assert of_agent[0]
    assert of_agent == told(tmp_path / "two", "F2", CHANGES[change], local_desk)
