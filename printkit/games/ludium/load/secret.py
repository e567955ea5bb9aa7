"""The secret tables and the draw. No message here shows a value or depends on who is an Agent."""

from collections.abc import Collection, Sequence
from random import Random

from printkit.event.folder import Event
from printkit.games.ludium import tables
from printkit.games.ludium.rules.prizes import Aim, Secrets
from printkit.games.ludium.rules.setup import Delegate, Setup
from printkit.games.ludium.settings import is_off
from printkit.matching import normalise
from printkit.problems import NOWHERE, Problems
from printkit.sheets.write import csv_bytes
from printkit.voting.people import People
from printkit.voting.voters import Voter

AGENTS_FILE = "secret/agents.csv"
DELEGATES_PER_AGENT = 20
NO_MATCH = "none"


def read_people(event: Event, setup: Setup) -> People:
    rows = event.tables.table(tables.AGENTS).rows
    found = {normalise(row["Delegate"]): setup.directory.find(row["Delegate"]) for row in rows}
    drawn = {row: as_voter(p) if p and p.role == "delegate" else None for row, p in found.items()}
    statements = [statement.code for statement in (*setup.statements, *setup.reserved)]
    return People(event, tables.DELEGATES, list(map(as_voter, setup.people)), drawn, statements)


def as_voter(person: Delegate) -> Voter:
    return Voter(person.code, person.name, person.district)


def read_secrets(event: Event, setup: Setup, problems: Problems) -> Secrets:
    people = read_people(event, setup)
    if not setup.rules.agents:
        for spec in (
            spec for spec in (tables.AGENTS, tables.KOITHUO) if event.tables.table(spec).rows
        ):
            message: str = is_off("agents") + f", so {spec.name} is not read."
            problems.note(event.tables.table(spec).place or NOWHERE, message, "agents are off")
        return Secrets((), ())
    agents: dict[Delegate, None] = {}
    for row in event.tables.table(tables.AGENTS):
        if role := people.role(row["Delegate"]):
            agents[_agent(setup, *role)] = None
        elif not people.knows_role(row["Delegate"]):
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


def _agent(setup: Setup, drawn: Voter, is_listed: bool) -> Delegate:
    """One who has left stays an Agent, or their leaving would show that they were one.

    They have no code, since it may now be somebody else's.
    """
    person = setup.directory.find(drawn.code) if is_listed else None
    if person and person.role == "delegate":
        return person
    return Delegate("", drawn.name, "delegate", drawn.group, "", True, None, None, NOWHERE, None)


def check_matches(secrets: Secrets, codes: Collection[str], problems: Problems) -> None:
    for aim in secrets.aims:
        if aim.match and normalise(aim.match) != NO_MATCH and normalise(aim.match) not in codes:
            problems.error(
                aim.place, f"Match must be a statement's code, or {NO_MATCH}. Retype it."
            )


def draw_agents(present: Sequence[tuple[str, str]], random: Random) -> list[str]:
    """Draw at least one Agent, and never two from the same district."""
    wanted = max(1, (len(present) + DELEGATES_PER_AGENT // 2) // DELEGATES_PER_AGENT)
    first_of: dict[str, str] = {}
    for code, district in random.sample(present, len(present)):
        first_of.setdefault(district, code)
    return list(first_of.values())[:wanted]


def agents_file(codes: Collection[str]) -> bytes:
    return csv_bytes([["Delegate"], *([code] for code in codes)])
