"""Replacing the Agents who have left. Nothing but the edits may depend on who they are."""

from collections.abc import Collection, Iterator, Sequence
from random import Random
from typing import NamedTuple

from printkit.event.folder import Event
from printkit.games.ludium import tables
from printkit.games.ludium.rules.play import Play
from printkit.games.ludium.rules.setup import Delegate
from printkit.games.preparation import RowEdit
from printkit.matching import normalise
from printkit.voting.people import People
from printkit.voting.voters import Voter


class _Role(NamedTuple):
    key: str
    cell: str
    agent: Voter
    is_filled: bool


def next_round(play: Play) -> int:
    """Return the first round in which nobody has voted."""
    last = play.rounds[-1]
    return last.number + 1 if last.has_ballot or last.final else last.number


def is_away(person: Delegate, play: Play) -> bool:
    """Return whether they will take part in no further round."""
    return person.absent or (person.last_round is not None and person.last_round < next_round(play))


def count_vacancies(event: Event, play: Play, people: People) -> int:
    if next_round(play) > play.setup.rules.rounds:
        return 0
    return sum(not role.is_filled for role in _roles(event, play, people, ()))


def successors(
    event: Event,
    play: Play,
    people: People,
    random: Random,
    leavers: Collection[str] = (),
    newcomers: Sequence[Voter] = (),
    names: Collection[str] = (),
) -> Iterator[RowEdit | None]:
    """Yield an edit, or None, for each role. The `names` will no longer find one person."""
    roles, setup = list(_roles(event, play, people, leavers)), play.setup
    # What an Advisor or the Speaker has won would pass to Koithuo, and change past figures.
    barred = {advisor.delegate.code for advisor in play.advisors} | {*leavers}
    barred |= {play.speaker.code} if play.speaker else set()
    staying = (d for d in setup.delegates if d.code not in barred and d.last_round is None)
    agents = [role.agent for role in roles if role.is_filled]
    candidates = [*(Voter(d.code, d.name, d.district) for d in staying), *newcomers]
    is_over = next_round(play) > setup.rules.rounds
    has_played = play.rounds[0].has_ballot or play.advisors or play.speaker
    for role in roles:
        free = [one for one in candidates if all(one.code != agent.code for agent in agents)]
        if role.is_filled or is_over or not free:
            is_stale = role.is_filled and normalise(role.cell) in names
            cells = {"Delegate": role.agent.code}
            yield RowEdit(tables.AGENTS, role.key, cells) if is_stale else None
            continue
        apart = [one for one in free if all(one.group != agent.group for agent in agents)]
        table_mates = [one for one in apart if one.group == role.agent.group]
        agents.append(random.choice(table_mates or apart or free))
        if has_played:  # The leaver stays on the key, and Koithuo keeps what they earned.
            yield RowEdit(tables.AGENTS, "", {"Delegate": agents[-1].code, "Replaces": role.cell})
        else:
            yield RowEdit(tables.AGENTS, role.key, {"Delegate": agents[-1].code})


def _roles(event: Event, play: Play, people: People, leavers: Collection[str]) -> Iterator[_Role]:
    """Yield the rows of Agents that no later row has replaced."""
    if not play.setup.rules.agents:
        return
    rows = event.tables.table(tables.AGENTS).keyed()
    replaced = {normalise(row["Replaces"]) for row in rows.values()}
    for key, row in rows.items():
        found = people.role(row["Delegate"])
        if found and normalise(row["Delegate"]) not in replaced:
            agent, is_listed = found
            person = play.setup.directory.find(agent.code) if is_listed else None
            is_filled = bool(person and person.role == "delegate" and not is_away(person, play))
            yield _Role(key, row["Delegate"], agent, is_filled and agent.code not in leavers)
