import pytest

from tests.support.desk import browser, local_desk, running_desk, visit  # noqa: F401

_SLOW_FIXTURES = {"browser", "page", "resaved"}


@pytest.fixture(autouse=True)
def fixed_clock(monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1800000000")


def pytest_collection_modifyitems(items):
    """Other slow tests carry the mark themselves."""
    for item in items:
        if _SLOW_FIXTURES.intersection(item.fixturenames) or item.path.parent.name == "scan":
            item.add_marker(pytest.mark.slow)
