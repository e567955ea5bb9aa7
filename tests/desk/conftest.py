import pytest

from tests.support.desk import browser, local_desk, running_desk, visit  # noqa: F401
from tests.support.ludium import Convention


@pytest.fixture
def game(tmp_path):
    return Convention(tmp_path / "event")
