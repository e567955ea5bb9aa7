"""What the kit is printed from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from printkit.games.base import Outcome
from printkit.games.ludium.load.secret import DELEGATES_PER_AGENT
from printkit.games.ludium.load.setup import IN_ONE_CATEGORY
from printkit.games.ludium.rules.actions import MOST_ADVISORS
from printkit.games.ludium.rules.prizes import Secrets
from printkit.games.ludium.rules.setup import District, Setup, Statement
from printkit.games.ludium.rules.speaker import REGIONAL_PERCENT
from printkit.games.ludium.rules.tally import influence
from printkit.games.ludium.timetable import BALLOTS_ALLOWED_FOR
from printkit.games.ludium.wording import say
from printkit.language import Phrase
from printkit.matching import normalise
from printkit.problems import Message, Remedy


@dataclass(frozen=True)
class Kit:
    """The public view, which knows nothing of the secret tables."""

    setup: Setup

    @cached_property
    def values(self) -> Mapping[str, Any]:
        """What every template of the kit is given."""
        setup = self.setup
        return {
            "rules": setup.rules,
            "sacks": setup.winnable_sacks,
            "prices": setup.prices,
            "minutes": setup.schedule,
            "timetable": setup.timetable,
            "two_days": bool(setup.rules.regional_rounds) and len(setup.timetable.days) > 1,
            "schedule": setup.timetable.outline,
            "polls": setup.schedule.straw_polls,
            "has_judges": bool(setup.with_role("judge")),
            "regions": setup.regions,
            "colours": setup.colours,
            "has_reporters": bool(setup.with_role("reporter")),
            "in_one_category": IN_ONE_CATEGORY,
            "most_advisors": MOST_ADVISORS,
            "regional_percent": REGIONAL_PERCENT,
            "delegates_per_agent": DELEGATES_PER_AGENT,
            "most_ballots": BALLOTS_ALLOWED_FOR,
            "influence": influence,
            "button": _button,
        }

    def opening(self, district: District) -> Sequence[Statement]:
        """Return its typed statements, then enough of its reserved codes to make up the number."""
        typed, reserved = (found.get(normalise(district.name), []) for found in self._by_district)
        lacking = max(0, self.setup.rules.statements_per_district - len(typed))
        return [*typed, *reserved[:lacking]]

    @cached_property
    def _by_district(self) -> tuple[dict[str, list[Statement]], ...]:
        typed: dict[str, list[Statement]] = {}
        reserved: dict[str, list[Statement]] = {}
        seen = set()
        for statement in (*self.setup.statements, *self.setup.reserved):
            # A reserved code may since have been typed in under statements/.
            if normalise(statement.code) not in seen:
                seen.add(normalise(statement.code))
                pile = typed if statement.text else reserved
                pile.setdefault(normalise(statement.district), []).append(statement)
        return typed, reserved


@dataclass(frozen=True)
class ChairsKit(Kit):
    secrets: Secrets


def _button(action: str) -> Phrase:
    """Return the desk's name for a Log action."""
    return say(f"actions.{action}.title")


def kit_outcome(setup: Setup, secrets: Secrets) -> Outcome[Kit, ChairsKit]:
    return Outcome(
        Kit(setup),
        ChairsKit(setup, secrets),
        [] if secrets.in_play or not setup.rules.agents else [_what_inserts_lack(secrets)],
        "print what DIR/output/control/print-list.pdf lists. "
        f"{'For the first vote' if setup.statements else 'Once Statements is typed in'}: "
        "printkit ballots DIR",
    )


def _what_inserts_lack(secrets: Secrets) -> Message:
    write = Remedy(
        "type Koithuo's statements into secret/koithuo.xlsx",
        "type Koithuo's statements in Set-up",
        "tables",
    )
    draw = Remedy("run printkit draw after check-in", "make the draw after check-in", "draw")
    again = Remedy(", then run kit again.", ", then make the kit again.")
    if secrets.aims:
        return Message("The sealed inserts are left out until the Agents are drawn: ", draw, again)
    if secrets.agents:
        return Message("The sealed inserts list no statements yet: ", write, again)
    return Message(
        "The sealed inserts are left out. To play with Agents, ", write, ", and ", draw, "."
    )
