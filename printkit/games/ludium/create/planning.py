"""The settings of a new Ludium, and its plan in words. What the host has set is kept."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import NamedTuple

from printkit.games.game_plan import GamePlan, PlannedDay, PlannedPart
from printkit.games.ludium.create import fitting
from printkit.games.ludium.create.fitting import Attendance, TimeAllowed
from printkit.games.ludium.schedule import Schedule
from printkit.games.ludium.settings import Rules
from printkit.games.ludium.timetable import USUAL_START, Day, build_timetable, in_hours
from printkit.language import counted, listed
from printkit.options import SettingValues, changed_values, with_values

SHORTEST_HOURS = 1.5

_BALLOT_SETTINGS = ("votes_per_ballot", "max_own_votes", "regional_platform", "national_platform")
_ROUND_SETTINGS = {"regional_rounds", "national_rounds"}
_NAMES_OF_PARTS = {
    "speaker_race": "the race for Speaker",
    "sponsorships": "sponsorships",
    "side_contests": "debates",
    "crowns": "crowns",
    "agents": "secret Agents",
    "powers": "special powers",
}


class Planned(NamedTuple):
    rules: Rules
    settings: SettingValues
    """What event.toml is to say."""
    plan: GamePlan


def plan_game(group: Attendance, hours: float | None, given: SettingValues) -> Planned:
    """With no `hours`, the game is the whole two days, unless `given` says otherwise."""
    own_rules, own_times = given.get("rules", {}), given.get("schedule", {})
    time = TimeAllowed.of(int(hours * 60)) if hours else fitting.TWO_DAYS
    schedule = with_values(Schedule(start=USUAL_START if hours else ""), own_times)
    whole = Rules(speaker_race=group.has_rivals)
    chosen = _in_use(fitting.fit_parts(group, time, schedule) if hours else whole)
    if group.delegates >= fitting.PHONES_FROM:
        chosen["phones"] = True
    fitted = fitting.fit_ballots(with_values(Rules(), {**chosen, **own_rules}), group)
    rules, refitted = with_values(fitted, own_rules), list[str]()
    if not fitting.ballots_decide(rules, group) and fitting.ballots_decide(fitted, group):
        new = asdict(fitted)
        refitted = [
            name for name in _BALLOT_SETTINGS if own_rules.get(name, new[name]) != new[name]
        ]
        own_rules = {**own_rules, **{name: new[name] for name in refitted}}
        rules = with_values(fitted, own_rules)
    is_hosts_own = own_times.keys() - {"start"} or own_rules.keys() & _ROUND_SETTINGS
    if hours or not is_hosts_own:
        schedule = with_values(fitting.fit_schedule(rules, group, time, schedule), own_times)
    settings = {
        "rules": {**_in_use(rules), **own_rules},
        "schedule": {**changed_values(schedule), **own_times},
    }
    summary = list(_summary(rules, group))
    if refitted:
        names = listed(name.replace("_", " ") for name in refitted)
        summary.append(f"Changed {names}, to suit {counted(group.districts, 'district')}.")
    days = build_timetable(schedule, rules, group.regions).days
    plan = GamePlan(
        [
            (group.delegates, "Delegates"),
            (group.districts, "Districts"),
            (rules.rounds, "Rounds"),
        ],
        summary,
        list(_left_out(rules, group, own_rules)),
        [_planned_day(day, len(days)) for day in days],
    )
    return Planned(rules, settings, plan)


def _in_use(rules: Rules) -> dict[str, object]:
    """Return the changed rules, but for those that a switch has cleared."""
    values = changed_values(rules)
    if not rules.crowns:
        values.pop("sacks")
    if not rules.sponsorships:
        values.pop("max_sponsorships")
    return values


def _summary(rules: Rules, group: Attendance) -> Iterator[str]:
    rounds = counted(rules.national_rounds, "round")
    if rules.regional_rounds:
        regional = counted(rules.regional_rounds, "round")
        rounds = f"{regional} in the regions and {rules.national_rounds} as a nation"
    yield (
        f"{counted(group.delegates, 'delegate')} in {counted(group.districts, 'district')} write "
        f"{counted(group.districts * rules.statements_per_district, 'statement')}, and vote for "
        f"{rounds}. A ballot has {counted(rules.votes_per_ballot, 'vote')}, and the best "
        f"{rules.national_platform} make the platform."
    )
    off = _switched_off(rules)
    if played := [words for name, words in _NAMES_OF_PARTS.items() if name not in off]:
        yield f"The game has {listed(played)}."
    if rules.phones:
        yield "Delegates vote by phone, with paper for those who have none. The room needs Wi-Fi."


def _switched_off(rules: Rules) -> list[str]:
    changed = changed_values(rules)
    return [name for name in _NAMES_OF_PARTS if name in changed]


def _left_out(rules: Rules, group: Attendance, own: Mapping[str, object]) -> Iterator[str]:
    whole = Rules()
    lacking = {name: _NAMES_OF_PARTS[name] for name in _switched_off(rules)}
    if rules.rounds < whole.rounds:
        lacking["national_rounds"] = f"{whole.rounds - rules.rounds} of the {whole.rounds} rounds"
    if (fewer := whole.statements_per_district - rules.statements_per_district) > 0:
        lacking["statements_per_district"] = (
            f"{fewer} of each district's {whole.statements_per_district} statements"
        )
    if not group.has_rivals and "speaker_race" in lacking.keys() - own.keys():
        yield f"{lacking.pop('speaker_race')}, since one region would give only one candidate."
    if for_time := [words for name, words in lacking.items() if name not in own]:
        yield f"{listed(for_time)}, to fit the time."
    if as_set := [words for name, words in lacking.items() if name in own]:
        yield f"{listed(as_set)}, as the game is set."


def _planned_day(day: Day, days: int) -> PlannedDay:
    span = f"{day.parts[0].start} to {day.end}" if day.end else in_hours(day.minutes)
    parts = [PlannedPart(part.start, part.minutes, str(part.title)) for part in day.parts]
    return PlannedDay(f"{day.title if days > 1 else 'The day'}: {span}", parts)
