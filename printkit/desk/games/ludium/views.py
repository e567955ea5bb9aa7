"""The typed way from a snapshot to this game's views."""

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from printkit.event.folder import Event
from printkit.games.ludium.game import Ludium
from printkit.games.ludium.load.play import Scored
from printkit.live.snapshot import Snapshot

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


def view(snapshot: Snapshot, function: Callable[[Event, Scored, *Ts], T], *arguments: *Ts) -> T:
    game = snapshot.game
    assert isinstance(game, Ludium)
    return snapshot.memoize(
        (function, *arguments), lambda: function(game.event, game.read(), *arguments)
    )
