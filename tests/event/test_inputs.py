"""What is watched follows from what is read."""

import pytest

from printkit.event.inputs import WATCHING, Inputs, kit_inputs
from tests.support.cli import run, write_files
from tests.support.polls import cast, event


@pytest.mark.parametrize(
    "name",
    [
        "scores/desk 2.csv",
        "Scores/desk 2.csv",
        "scorse/a.csv",
        "scores.txt",
        "scores.numbers",
        "event (2).toml",
        "records/desk (2).sqlite",
        "records/poll-1.json",
        "secret/scores.csv",
        "ballots/P1/old/a.csv",
        "art/logo.png",
    ],
)
def test_making_editing_and_deleting_an_input_are_all_seen(tmp_path, name):
    inputs = Inputs(event(tmp_path, ""))
    absent = inputs.state()
    write_files(tmp_path, {name: "Holder,Amount\nPeru,1"})
    made = inputs.state()
    write_files(tmp_path, {name: "Holder,Amount\nPeru,12"})
    assert len({absent, made, inputs.state()}) == 3
    (tmp_path / name).unlink()
    assert inputs.state() == absent


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_what_printkit_writes_is_no_input(tmp_path, encoding):
    cast(event(tmp_path, "", files={"scores.csv": "Holder,Amount\nPeru,1"}), *"AAABB")
    write_files(tmp_path, {"said.txt": b"", "nohup.out": b""})
    inputs = Inputs(tmp_path)
    before = inputs.state(), kit_inputs(tmp_path)
    run("score", tmp_path)
    said = f"Poll P1 is final.\n{WATCHING}".encode(encoding)
    write_files(tmp_path, {"said.txt": said, "nohup.out": said, "secret/desk-saved.json": "{}"})
    assert (inputs.state(), kit_inputs(tmp_path)) == before


def test_a_kit_watches_a_table_that_is_a_text_file(tmp_path):
    before = kit_inputs(event(tmp_path, files={"cards.txt": "Title\nWrit"}))
    write_files(tmp_path, {"cards.txt": "Title\nCharter"})
    assert kit_inputs(tmp_path) != before
