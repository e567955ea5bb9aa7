"""Polls and scores at the desk are right, or stopped."""

from tests.support.cli import write_files
from tests.support.polls import event


def test_the_desk_follows_a_file_in_a_tables_folder(tmp_path, local_desk):
    desk = local_desk(event(tmp_path, files={"scores/a.csv": "Holder,Amount\nPeru,1"}))
    assert desk.chair.get("/api/results").json["scores"] == {"Peru": 1}
    write_files(tmp_path, {"scores/a.csv": "Holder,Amount\nPeru,12"})
    assert desk.chair.get("/api/results").json["scores"] == {"Peru": 12}
