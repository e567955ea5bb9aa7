"""What a screen declares: its place in the navigation, and its routes, each with its role."""

import pkgutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from typing import Any, Literal, NamedTuple, TypeVar

from werkzeug import Response

from printkit.desk.keys import Person, Role
from printkit.desk.reading import Snapshot
from printkit.desk.wording import say
from printkit.games.base import Game
from printkit.language import Phrase
from printkit.problems import Problem

Function = TypeVar("Function", bound=Callable[..., Any])
Group = Literal["prepare", "floor", "chair", "room"]

MEGABYTE = 1 << 20


class Route(NamedTuple):
    rule: str
    method: str
    role: Role
    function: Callable[..., Any]
    most_bytes: int
    screen: "Screen"


@dataclass(eq=False)
class Screen:
    name: str
    """Its routes are `NAME.FUNCTION`, and the navigation leads to `NAME.show`."""
    group: Group | None = None
    """With none, it is not in the navigation."""
    icon: str = ""
    order: int = 50
    needs: Callable[[Game], object] | None = None
    """The view, or a test, that a game must have for this screen to exist."""
    needs_event: bool = True
    urgency: Callable[[Snapshot], int] = lambda reading: 0
    """The desk opens on the most urgent screen that the person may see."""
    mends: Callable[[Problem], str | None] = lambda problem: None
    """Where on this screen a problem is mended, as an address."""
    key_holder: Callable[[str], Person | None] = lambda key: None
    """For a screen with keys of its own."""
    refused: Callable[[int], Response] | None = None
    """A screen for delegates words its own refusals, in the event's language."""
    routes: dict[str, Route] = field(default_factory=dict)

    @property
    def title(self) -> Phrase:
        return say(f"{self.name}.title")

    @property
    def is_for_delegates(self) -> bool:
        return self.refused is not None

    def get(self, rule: str, role: Role) -> Callable[[Function], Function]:
        return self._route(rule, "GET", role, MEGABYTE)

    def post(
        self, rule: str, role: Role, most_bytes: int = MEGABYTE
    ) -> Callable[[Function], Function]:
        return self._route(rule, "POST", role, most_bytes)

    def suits(self, game: Game | None) -> bool:
        if not self.needs or game is None:
            return not self.needs
        return bool(self.needs(game))

    def _route(
        self, rule: str, method: str, role: Role, most_bytes: int
    ) -> Callable[[Function], Function]:
        def register(function: Function) -> Function:
            endpoint = f"{self.name}.{function.__name__}"
            assert endpoint not in self.routes, "give each route a function of its own"
            self.routes[endpoint] = Route(rule, method, role, function, most_bytes, self)
            return function

        return register


@cache
def all_screens() -> Sequence[Screen]:
    package = import_module("printkit.desk.screens")
    names = (module.name for module in pkgutil.iter_modules(package.__path__))
    modules = (import_module(f"{package.__name__}.{name}") for name in names)
    found = dict.fromkeys(module.screen for module in modules if hasattr(module, "screen"))
    return sorted(found, key=lambda screen: (screen.order, screen.name))


@cache
def all_routes() -> dict[str, Route]:
    return {name: route for screen in all_screens() for name, route in screen.routes.items()}
