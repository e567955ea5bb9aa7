"""Who may do what. A route asks for a permission, and each role has its own set of them."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

from printkit.games.slips import Slips
from printkit.sheets.table import TableSpec

OVERRIDE = "Override"


class Permission(Enum):
    PUBLIC = auto()
    VOTE = auto()
    KEEP_SCORE = auto()
    RUN_EVENT = auto()


PUBLIC, VOTE, KEEP_SCORE, RUN_EVENT = Permission


class Role(Enum):
    ANYONE = frozenset({PUBLIC})
    DELEGATE = frozenset({PUBLIC, VOTE})
    SCOREKEEPER = frozenset({PUBLIC, KEEP_SCORE})
    CHAIR = frozenset(Permission)


ANYONE, DELEGATE, SCOREKEEPER, CHAIR = Role


class Person(NamedTuple):
    role: Role = ANYONE
    name: str = ""
    code: str = ""
    """Only a delegate has a code."""

    def may(self, permission: Permission) -> bool:
        return permission in self.role.value

    @property
    def is_chair(self) -> bool:
        return self.role is CHAIR

    def may_add(self, slips: Slips, spec: TableSpec, row: Mapping[str, str]) -> bool:
        """The game says which of its actions and tables are the Chair's alone."""
        if self.is_chair:
            return True
        if spec != slips.log:
            return spec in slips.scorekeepers_tables
        action = slips.actions.get(row.get("Action", ""))
        return not row.get(OVERRIDE) and not (action and action.name in slips.chairs_actions)
