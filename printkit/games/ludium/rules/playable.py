"""Whether a game's ballots can be cast, and what each region can expect to earn."""

from collections.abc import Mapping, Sequence

from printkit.games.ludium.settings import Rules
from printkit.language import counted

FEWEST_DISTRICTS = 3
"""In a region. The roll call of two districts ties, and each must vote for the other's ideas."""

_IP_A_TALLY = 100


def ballot_sizes(rules: Rules, regions: Sequence[int]) -> list[int]:
    """Return the statements on each region's first ballot, if any, and then on the nation's."""
    written = [districts * rules.statements_per_district for districts in regions]
    if not rules.regional_rounds:
        return [sum(written)]
    return [*written, sum(min(size, rules.regional_platform) for size in written)]


def votes_needed(rules: Rules) -> int:
    return rules.votes_per_ballot if rules.short_ballots == "void" else 1


def can_be_cast(rules: Rules, statements: int, own: int) -> bool:
    """Return whether a voter whose district wrote `own` of the statements has a valid ballot."""
    return statements - max(0, own - rules.max_own_votes) >= votes_needed(rules)


def regional_advantage(districts: Mapping[str, int]) -> str:
    """Say who gains by these numbers of districts in each region. Even regions give nothing."""
    fewest, most = (pick(districts, key=districts.__getitem__) for pick in (min, max))
    if districts[fewest] == districts[most]:
        return ""
    return (
        f"{fewest} has {counted(districts[fewest], 'district')} and {most} has {districts[most]}. "
        f"Each region shares about {_IP_A_TALLY} IP a round, so equal play earns a district "
        f"{round(_IP_A_TALLY / districts[fewest])} in {fewest}, and "
        f"{round(_IP_A_TALLY / districts[most])} in {most}."
    )
