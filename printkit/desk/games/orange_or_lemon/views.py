"""The typed way from a snapshot to this game's views."""

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from printkit.event.folder import Event
from printkit.games.orange_or_lemon.game import OrangeOrLemon
from printkit.games.orange_or_lemon.rules.deal import Deal
from printkit.games.orange_or_lemon.rules.play import BoardPlay
from printkit.games.orange_or_lemon.rules.setup import BoardSetup
from printkit.live.snapshot import Snapshot

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


def view(
    snapshot: Snapshot,
    function: Callable[[Event, tuple[BoardSetup, Deal, BoardPlay], *Ts], T],
    *arguments: *Ts,
) -> T:
    game = snapshot.game
    assert isinstance(game, OrangeOrLemon)
    return snapshot.memoize(
        (function, *arguments), lambda: function(game.event, game.read(), *arguments)
    )
