"""Voting cards as they are printed, and phones that use them."""

import re

from tests.support.cli import run
from tests.support.pdf import text


def printed_keys(folder):
    """By voter's code, read from the kit's own cards."""
    run("kit", folder, "--only", "voting-cards")
    printed = text(folder / "output/private/voting-cards.pdf")
    return dict(re.findall(r"(\w+)\s+Key (\w{4}-\w{4})", printed))


class Phone:
    """With no scripts: it sends what the page's form holds."""

    def __init__(self, desk, key):
        self.client = desk.client()
        self.page = self.client.post("/vote", data={"key": key}, follow_redirects=True)

    def open(self, address="/vote"):
        self.page = self.client.get(address, follow_redirects=True)
        return self.page

    def vote(self, *votes):
        hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', self.page.text))
        data = {**hidden, "vote": list(votes)}
        self.page = self.client.post("/vote", data=data, follow_redirects=True)
        return self.page

    @property
    def boxes(self):
        return re.findall(r'type="checkbox" name="vote" value="([^"]*)"', self.page.text)

    @property
    def ticked(self):
        return re.findall(r'name="vote" value="([^"]*)" checked', self.page.text)
