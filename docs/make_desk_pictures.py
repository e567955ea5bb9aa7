"""Makes the desk's pictures from the sample, with the system's Chromium: make picture"""

import io
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from printkit import api
from printkit.commands.opening import open_game

PICTURES = Path(__file__).parent / "pictures"
STILL_TO_VOTE = 7


def prepare(folder):
    """The sample with phones, and its first ballot issued."""
    api.write(api.new("ludium", folder, sample=True))
    settings = folder / "event.toml"
    typed = settings.read_text("utf-8").replace("# phones = false", "phones = true")
    settings.write_text(typed, "utf-8")
    api.write(api.kit(folder, only=["voting-cards"]))
    api.write(api.ballots(folder))
    return open_game(api.Plan(folder))


def save(page, name):
    page.evaluate("document.fonts.ready")
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    picture.quantize(256, dither=Image.Dither.NONE).save(PICTURES / f"{name}.png", optimize=True)


def photograph(browser, link, game):
    site, _, key = link.partition("/?key=")
    poll, random = game.boxes()[0].poll, Random(1)
    voters = [poll.find(voter.code) for voter in game.phone_voters() if voter.expected]
    random.shuffle(voters)

    def votes(voter):
        return random.sample([option.code for option in poll.lists[voter.scope]], 10)

    page = browser.new_page(viewport={"width": 1180, "height": 740})
    page.goto(link)
    for voter in voters[STILL_TO_VOTE:]:
        row = {"Round": 1, "Delegate": voter.code, "Votes": votes(voter)}
        page.request.post(
            f"{site}/api/entries",
            headers={"Authorization": f"Bearer {key}"},
            data={"id": voter.code, "table": "Ballots", "row": row},
            fail_on_status_code=True,
        )

    page.goto(f"{site}/keypad")
    expect(page.locator("#pad-name")).to_have_text("Next ballot")
    first, second, third = voters[:3]
    for code in (first.code[1:], *votes(first), "", second.code[1:], *votes(second)[:6]):
        page.keyboard.type(f"{code}\n")
    expect(page.locator("#pad-pile")).to_contain_text("Saved")
    save(page, "keypad")

    page.goto(f"{site}/slips/press")
    page.get_by_label("District").select_option(index=1)
    expect(page.locator("#slip-effect")).to_contain_text("pays 5 crowns")
    save(page, "slip")

    page.goto(f"{site}/round")
    expect(page.locator("#round-steps")).to_contain_text(f"Waiting for {STILL_TO_VOTE - 1}")
    save(page, "round")

    line = {"Round": 1, "Action": "press", "District": "Oakham", "Amount": 3}
    for typing in ("first", "second"):
        page.request.post(
            f"{site}/api/entries",
            headers={"Authorization": f"Bearer {key}"},
            data={"id": typing, "table": "Log", "row": line},
            fail_on_status_code=True,
        )
    page.goto(f"{site}/questions")
    save(page, "question")

    phone = browser.new_page(viewport={"width": 360, "height": 740})
    phone.goto(f"{site}/vote")
    phone.get_by_label("Type the key").fill(game.card_keys.of(third.code))
    phone.get_by_role("button", name="Continue").click()
    for place in (0, 2):
        phone.locator("[name=vote]").nth(place).check()
    phone.evaluate("scrollTo(0, 0)")
    save(phone, "phone")


def main():
    expect.set_options(timeout=60_000)
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Path(scratch, "event")
        game = prepare(folder)
        command = [sys.executable, "-m", "printkit", "desk", folder, "--no-open", "--port", "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as desk:
            try:
                link = desk.stdout.readline().split()[1]
                photograph(playwright.chromium.launch(executable_path=chromium), link, game)
            finally:
                desk.terminate()


if __name__ == "__main__":
    main()
