import pytest

from tests.support.ludium import Convention


@pytest.fixture
def game(tmp_path):
    return Convention(tmp_path / "event")
