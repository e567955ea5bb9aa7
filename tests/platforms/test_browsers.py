"""Check-in, the keypad and a phone's vote in Firefox, WebKitGTK and Chromium, through WebDriver."""

import os
import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest

from printkit.event import journal
from tests.support.cli import run
from tests.support.ludium import Convention
from tests.support.phones import printed_keys

if not os.environ.get("PLATFORM_TESTS"):
    pytest.skip("run these with: make test-platforms", allow_module_level=True)

from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver import Keys
from selenium.webdriver.support.wait import WebDriverWait

pytestmark = pytest.mark.slow


def program(name):
    return shutil.which(name) or pytest.fail(f"{name} is not installed")


def firefox(stack):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit(stack):
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
    stack.callback(screen.terminate)
    environment = {**os.environ, "DISPLAY": f":{screen.stdout.readline().strip()}"}
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=environment)
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


def chromium(stack):
    options = webdriver.ChromeOptions()
    options.binary_location = program("chromium")
    for flag in ("headless", "disable-background-networking", "disable-component-update"):
        options.add_argument(f"--{flag}")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    return webdriver.Chrome(options, webdriver.ChromeService(program("chromedriver")))


class Window:
    def __init__(self, driver):
        self.driver = driver

    def open(self, address, width):
        self.driver.set_window_size(width, 900)
        self.driver.get(address)

    def until(self, condition):
        """An element may be replaced between finding and reading it, so errors are tried again."""
        wait = WebDriverWait(self.driver, 60, 0.1, [WebDriverException])
        return wait.until(lambda driver: condition())

    def find(self, selector):
        return self.until(lambda: self.driver.find_element("css selector", selector))

    def shows(self, selector, words):
        self.until(lambda: words in self.driver.find_element("css selector", selector).text)

    def look(self, name):
        """Check that nothing sticks out. SCREENSHOTS names a folder."""
        assert self.driver.execute_script(
            "return document.documentElement.scrollWidth <= innerWidth"
        )
        if folder := os.environ.get("SCREENSHOTS"):
            self.driver.save_screenshot(Path(folder, f"{self.driver.name}-{name}.png"))


@pytest.fixture(scope="module", params=[firefox, webkit, chromium])
def window(request):
    with ExitStack() as stack:
        yield Window(stack.enter_context(request.param(stack)))


@pytest.fixture
def game(tmp_path):
    return Convention(tmp_path / "event", phones=True)


def ballots(game):
    return [(entry.row["Delegate"], entry.row["Votes"]) for entry in journal.read(game.folder)]


def test_check_in(window, game, running_desk):
    window.open(running_desk(game).link.replace("/?", "/check-in?"), 1280)
    window.find("#guest-E2 [value=absent]").click()
    window.shows("#guest-E2 .tag", "Absent")
    window.until(lambda: window.driver.execute_script("return document.readyState == 'complete'"))
    window.find("#f-find").send_keys("bob oak")
    window.until(lambda: len(window.driver.find_elements("css selector", ".door-list li")) == 1)
    window.find("#guest-O2 [value=here]").click()
    window.shows("#door-count", "1 of 7")
    window.look("check-in")
    assert not window.find("#offline").is_displayed()
    assert len(journal.read(game.folder)) == 2


def test_the_keypad(window, game, running_desk):
    window.open(running_desk(game).link.replace("/?", "/keypad?"), 1280)
    window.shows("#pad-name", "Next ballot")
    window.find("#pad-input").send_keys("O1", Keys.ENTER, "11", Keys.ENTER, "31", Keys.ENTER)
    window.shows("#pad-echo", "31 is not on this ballot")
    window.look("keypad")
    window.find("#pad-input").send_keys("21", Keys.ENTER, Keys.ENTER)
    window.shows("#pad-pile", "Saved")
    window.shows("#pad-count", "1 of 8")
    assert ballots(game) == [("O1", ["11", "21"])]


def test_a_phones_vote(window, game, running_desk):
    keys = printed_keys(game)
    run("ballots", game)
    window.open(f"{running_desk(game).url}/vote", 360)
    window.find("#key").send_keys(keys["E1"], Keys.ENTER)
    window.find("[name=vote][value='12']").click()
    window.find(".send button").click()
    window.shows("main > .bad", "too few votes")
    window.find("[name=vote][value='22']").click()
    window.look("phone-ballot")
    window.driver.refresh()
    window.shows("#left", "All 2 chosen")
    window.find(".send button").click()
    window.shows(".good", "Your ballot is counted")
    window.look("phone-receipt")
    assert ballots(game) == [("E1", ["12", "22"])]
