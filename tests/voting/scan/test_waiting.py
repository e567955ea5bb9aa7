"""The maps of printed ballots, as one reading of the event has them."""

from printkit.event.records import Records
from printkit.problems import Problems
from printkit.voting.scan.waiting import maps_in
from tests.support.cli import run
from tests.support.ludium import Convention


def test_ballots_printed_during_a_reading_do_not_upset_it(tmp_path):
    game = Convention(tmp_path)
    run("ballots", game)
    records = Records(game / "records", Problems())
    before = maps_in(records)
    run("ballots", game.play(1))
    assert maps_in(Records(game / "records", Problems())).keys() > before.keys()
    assert before and maps_in(records).keys() == before.keys()
