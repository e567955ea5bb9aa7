"""The secret tables and the draw. No message here shows a value or depends on who is an Agent."""

from collections.abc import Collection, Sequence
from random import Random

from printkit.event.folder import Event
from printkit.games.ludium import tables
from printkit.games.ludium.rules.prizes import Aim, Secrets
from printkit.games.ludium.rules.setup import Delegate, Setup
from printkit.matching import key
from printkit.problems import NOWHERE, Problems
from printkit.sheets.write import csv_bytes

AGENTS_FILE = "secret/agents.csv"
DELEGATES_PER_AGENT = 20
NO_MATCH = "none"


def read_secrets(event: Event, setup: Setup, problems: Problems) -> Secrets:
    if not setup.rules.agents:
        for spec in (
            spec for spec in (tables.AGENTS, tables.KOITHUO) if event.tables.table(spec).rows
        ):
            message = f"agents is false under [rules], so {spec.name} is not read."
            problems.note(event.tables.table(spec).place or NOWHERE, message)
        return Secrets((), ())
    agents: dict[Delegate, None] = {}
    for row in event.tables.table(tables.AGENTS):
        person = setup.directory.find(row["Delegate"])
        if person and person.role == "delegate":
            agents[person] = None
        else:
            message = (
                "this is not the code or the unique name of a delegate. Check it in Delegates."
            )
            problems.error(row.place("Delegate"), message)
    aims = [
        Aim(row["Text"], row["Match"], row.place("Match"))
        for row in event.tables.table(tables.KOITHUO)
        if row.filled("Text", problems)
    ]
    return Secrets(tuple(agents), aims)


def check_matches(secrets: Secrets, codes: Collection[str], problems: Problems) -> None:
    for aim in secrets.aims:
        if aim.match and key(aim.match) != NO_MATCH and key(aim.match) not in codes:
            problems.error(
                aim.place, f"Match must be a statement's code, or {NO_MATCH}. Retype it."
            )


def draw_agents(present: Sequence[tuple[str, str]], random: Random) -> list[str]:
    """From codes with their districts. Never none, and never two from the same district."""
    wanted = max(1, (len(present) + DELEGATES_PER_AGENT // 2) // DELEGATES_PER_AGENT)
    first_of: dict[str, str] = {}
    for code, district in random.sample(present, len(present)):
        first_of.setdefault(district, code)
    return list(first_of.values())[:wanted]


def agents_file(codes: Collection[str]) -> bytes:
    return csv_bytes([["Delegate"], *([code] for code in codes)])
