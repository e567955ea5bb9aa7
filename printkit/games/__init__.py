"""The games. A new one is a folder and a line here."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from printkit.games.base import Game

GAMES = {
    "ludium": "ludium.game:Ludium",
    "orange-or-lemon": "orange_or_lemon.game:OrangeOrLemon",
    "kingmaker": "custom.game:Kingmaker",
    "summit": "custom.summit:Summit",
    "deck": "custom.game:Deck",
}
DEMOS = ("ludium", "orange-or-lemon", "kingmaker", "summit")


def game_class(name: str) -> "type[Game]":
    module, attribute = GAMES[name].split(":")
    found: type[Game] = getattr(import_module(f"{__name__}.{module}"), attribute)
    return found
