import pytest


@pytest.fixture(autouse=True)
def fixed_clock(monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1800000000")


def pytest_collection_modifyitems(items):
    """Other slow tests carry the mark themselves."""
    for item in items:
        if "browser" in item.fixturenames or item.path.parent.name == "scan":
            item.add_marker(pytest.mark.slow)
