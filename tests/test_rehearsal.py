"""A small rehearsal, with every incident of the full one."""

import pytest

from benchmarks.harness import PRINTKIT
from benchmarks.rehearsal.checks import compare
from benchmarks.rehearsal.event import SMALL
from benchmarks.rehearsal.play import rehearse

pytestmark = pytest.mark.slow


def test_a_whole_day_at_the_desk_agrees_with_a_plain_count(tmp_path):
    results, count = rehearse(tmp_path, SMALL, PRINTKIT)
    assert len(results["rounds"]) == 6 and len(results["platforms"]["national"]) == 10

    count.awards["District 3"] += 7  # As if the slip that was entered twice had counted twice.
    with pytest.raises(SystemExit, match="IP of District 3"):
        compare(results, count)
