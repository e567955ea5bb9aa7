import pytest

from printkit import api
from printkit.event.folder import Event
from printkit.problems import Problems
from tests.support.cli import errors, write_files
from tests.support.mangling import mangled
from tests.support.small_event import SETTINGS, small_event

TYPED = 'game = "ludium"\ntitle = "Zoë’s day"\n'


def opened(folder, content):
    problems = Problems()
    event = Event(write_files(folder, {"event.toml": content}), problems)
    assert list(problems) == []
    return event


@pytest.mark.parametrize(
    "content",
    [
        TYPED.encode("utf-8-sig"),
        TYPED.encode("utf-16"),
        TYPED.replace("\n", "\r").encode(),
        "game = “ludium”\r\ntitle\u00a0= ‘Zoë’s day’ # ours".encode(),
    ],
)
def test_settings_as_editors_save_them(tmp_path, content):
    basics = opened(tmp_path, content).basics
    assert (basics.game, basics.title) == ("ludium", "Zoë’s day")


def test_settings_that_are_not_unicode_are_read_as_windows_1252(tmp_path):
    problems = Problems()
    event = Event(write_files(tmp_path, {"event.toml": TYPED.encode("cp1252")}), problems)
    assert event.basics.title == "Zoë’s day"
    assert list(problems) == []


@pytest.mark.parametrize(
    "typed", [r'"drive\new\ballots"', r'"drive\\new\\ballots"', r"“drive\new\ballots\”"]
)
def test_a_path_with_backslashes(tmp_path, typed):
    event = opened(tmp_path, f"{TYPED}[folders]\nballots = {typed}")
    assert event.ballots == tmp_path / "drive" / "new" / "ballots"


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("max_own_vote = 1", "Did you mean max_own_votes?"),
        ('title = "Ours"', "Move it to the top"),
        ('sacks = "ten"', "a whole number"),
        ("sacks: 10", "Write each setting once"),
        ("[rule]", "Did you mean rules?"),
    ],
)
def test_a_slip_gets_its_line_and_a_hint(tmp_path, line, hint):
    [error] = errors("score", small_event(tmp_path, {"event.toml": f"{SETTINGS}    {line}"}))
    assert error.startswith("event.toml, line 7: error")
    assert hint in error


def test_mangled_settings_give_results_or_a_problem(tmp_path):
    settings = f'{SETTINGS}[folders]\nballots = "in"\n[print]\npaper = "320x450mm"\n'
    small_event(tmp_path)
    for content in mangled(settings.encode(), times=200):
        plan = api.results(write_files(tmp_path, {"event.toml": content}))
        assert (plan.results is not None) == plan.ok
