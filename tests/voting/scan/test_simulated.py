"""A small seeded part of the scanning benchmark."""

import pytest

from benchmarks import scanning
from printkit import api
from tests.support.voters import CLEAN


@pytest.mark.parametrize("style", ["full", "compact"])
def test_no_simulated_ballot_is_accepted_wrongly_and_most_clean_ones_need_nobody(tmp_path, style):
    event = tmp_path / "event"
    truth = scanning.make_pile(tmp_path, 6, 0, scanning.make_event(event, 24, style))
    assert {device for device, *_ in truth.values()} == set(scanning.DEVICES)
    api.write(api.scan(event, [tmp_path / "scans"]))
    counted = scanning.accepted(event)
    assert counted == {code: truth[code][2] for code in counted}
    clean = {code for code, (_, habit, *_) in truth.items() if habit == CLEAN}
    # Small boxes send more to a person, and twelve are few. The benchmark has the rate.
    assert len(clean) > 10
    assert len(clean & counted.keys()) >= {"full": 0.9, "compact": 2 / 3}[style] * len(clean)
