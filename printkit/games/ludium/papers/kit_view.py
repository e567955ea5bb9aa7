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
from printkit.matching import normalise


@dataclass(frozen=True)
class Minutes:
    """The game's timings, which no score depends on."""

    writing: int = 60
    early: int = 10
    voting: int = 60
    debate_turn: int = 3
    debate: int = 4 * debate_turn
    debate_notice: int = 15
    press_speech: int = 5
    press_questions: int = 5
    straw_speech: int = 2
    presentation: int = 10
    speech: int = 20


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
            "prices": setup.prices,
            "minutes": Minutes(writing=setup.schedule.writing, voting=setup.schedule.voting),
            "schedule": list(setup.schedule.parts(setup.rules)),
            "has_judges": bool(setup.with_role("judge")),
            "regions": setup.regions,
            "colours": setup.colours,
            "has_reporters": bool(setup.with_role("reporter")),
            "in_one_category": IN_ONE_CATEGORY,
            "most_advisors": MOST_ADVISORS,
            "regional_percent": REGIONAL_PERCENT,
            "delegates_per_agent": DELEGATES_PER_AGENT,
            "influence": influence,
        }

    def opening(self, district: District) -> Sequence[Statement]:
        """Return its typed statements, then enough of its readied codes to make up the number."""
        typed, readied = (found.get(normalise(district.name), []) for found in self._by_district)
        lacking = max(0, self.setup.rules.statements_per_district - len(typed))
        return [*typed, *readied[:lacking]]

    @cached_property
    def _by_district(self) -> tuple[dict[str, list[Statement]], ...]:
        typed: dict[str, list[Statement]] = {}
        readied: dict[str, list[Statement]] = {}
        seen = set()
        for statement in (*self.setup.statements, *self.setup.readied):
            # A readied code may since have been typed in under statements/.
            if normalise(statement.code) not in seen:
                seen.add(normalise(statement.code))
                pile = typed if statement.text else readied
                pile.setdefault(normalise(statement.district), []).append(statement)
        return typed, readied


@dataclass(frozen=True)
class ChairsKit(Kit):
    secrets: Secrets


def kit_outcome(setup: Setup, secrets: Secrets) -> Outcome[Kit, ChairsKit]:
    return Outcome(
        Kit(setup),
        ChairsKit(setup, secrets),
        [] if secrets.in_play or not setup.rules.agents else [_what_inserts_lack(secrets)],
        "print what DIR/output/control/print-list.pdf lists. "
        f"{'For the first vote' if setup.statements else 'Once Statements is typed in'}: "
        "printkit ballots DIR",
    )


def _what_inserts_lack(secrets: Secrets) -> str:
    write = "type Koithuo's statements into secret/koithuo.xlsx"
    draw = "run printkit draw after check-in"
    if secrets.aims:
        return f"The sealed inserts are left out until the Agents are drawn: {draw}, then kit."
    if secrets.agents:
        return f"The sealed inserts list no statements yet: {write}, then run kit again."
    return f"The sealed inserts are left out. To play with Agents, {write}, and {draw}."
