import shutil

import pytest

from tests.support.cli import run
from tests.support.polling import Polling


@pytest.fixture(scope="session")
def _printed(tmp_path_factory):
    polling = Polling(tmp_path_factory.mktemp("printed"))
    run("ballots", polling.set_up())
    return polling.folder


@pytest.fixture
def polling(_printed, tmp_path):
    """An event whose first round has been printed."""
    return Polling(shutil.copytree(_printed, tmp_path / "event"))
