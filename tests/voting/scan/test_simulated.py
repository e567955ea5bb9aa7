"""A small seeded part of the scanning benchmark."""

import shutil

import pytest

from benchmarks import scanning
from printkit import api
from tests.support.voters import CLEAN


@pytest.mark.parametrize("style", ["full", "compact"])
def test_no_simulated_ballot_is_accepted_wrongly_and_most_clean_ones_need_nobody(tmp_path, style):
    event = tmp_path / "event"
    truth = scanning.make_pile(tmp_path, 6, 0, scanning.make_event(event, 24, style))
    assert {device for device, *_ in truth.values()} == set(scanning.DEVICES)
    unscanned = shutil.copytree(event, tmp_path / "unscanned")
    api.write(api.scan(event, [tmp_path / "scans"]))
    counted = scanning.accepted(event)
    assert counted == {code: truth[code][2] for code in counted}
    clean = {code for code, (_, habit, *_) in truth.items() if habit == CLEAN}
    assert len(clean) > 10
    # Black and white wipes out the arms of crosses on two of these compact ballots.
    lost = {"full": set(), "compact": {"D1", "D22"}}[style]
    assert all(truth[code][0] == "black-and-white scanner" for code in lost)
    assert len(clean & counted.keys()) >= 0.9 * len(clean - lost)
    lenient = scanning.accepted_if_short_ballots_count(unscanned, event)
    assert lenient == {code: truth[code][2] for code in lenient}
    assert lenient.keys() >= counted.keys()
