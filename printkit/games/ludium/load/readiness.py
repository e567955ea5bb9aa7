"""Checks before the first ballot that the game can be played fairly, and to its timetable.

These faults stop the kit. They never stop a scoring, and are not raised once play has begun.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from printkit.event.folder import Event
from printkit.games.ludium import tables
from printkit.games.ludium.rules.playable import can_be_cast, regional_advantage, votes_needed
from printkit.games.ludium.rules.setup import District, Setup
from printkit.language import counted
from printkit.pdf.colour import colour_of
from printkit.problems import Answer, Message, Place, Remedy

_Fault = tuple[Place, str]


def report_before_play(event: Event, setup: Setup) -> None:
    """Warn of what will stop the kit, so that the desk shows it at once."""
    if "timetable" in event.problems.spared:  # This command prints no kit.
        return
    faults = list(_faults(event, setup))
    advantage = ""
    if setup.rules.regional_rounds and not setup.rules.uneven_regions and setup.districts:
        advantage = regional_advantage(setup.region_sizes)
    if not (faults or advantage) or _has_begun(event):
        return
    for place, message in faults:
        event.problems.warning(place, message, "left out")
    if advantage:
        event.problems.ask(
            setup.districts[0].place._replace(row=0, column=0),
            f"the regions are uneven. {advantage} To be fair, give each as many districts.",
            "uneven regions",
            Answer("keep", "Keep these regions", "set uneven_regions = true under [rules]."),
            about=sorted(setup.region_sizes.values()),
        )


def check_for_kit(event: Event, setup: Setup) -> None:
    """Only the kit checks colours, so that one never holds up a round."""
    if not (event.problems.error_count or _has_begun(event)):
        for place, message in _faults(event, setup):
            event.problems.error(place, message)
    for row in event.tables.table(tables.DISTRICTS):
        try:
            colour_of(row["Colour"] or "blue")
        except ValueError as wanted:
            message = f"Colour is {row.shown('Colour')}, but must be {wanted}"
            event.problems.error(row.place("Colour"), message)


def _has_begun(event: Event) -> bool:
    return event.records.get("ballots-1") is not None or any(event.ballots.glob("round-*/*"))


def _faults(event: Event, setup: Setup) -> Iterator[_Fault]:
    for message in _ballots_that_cannot_be_cast(setup):
        yield event.settings.place("rules", "votes_per_ballot"), message
    for part, minutes in setup.timetable.shortfalls:
        what = f"round {part.round}" if part.round else "the ending"
        yield (
            event.settings.place("schedule", "round_starts" if part.round else "ending_start"),
            f"{what} starts at {part.start}, which leaves {counted(minutes, 'minute')} too little "
            "for what comes before it. Start it later, or shorten those parts or lunch.",
        )
    schedule = setup.schedule
    longest = max(schedule.debate, schedule.press_speech + schedule.press_questions)
    if setup.rules.side_contests and longest > schedule.stage:
        yield (
            event.settings.place("schedule", "stage"),
            f"the stage has {counted(schedule.stage, 'minute')} at a time, which is "
            f"{longest - schedule.stage} too few for a debate or a press conference. Give it more, "
            "or shorten those.",
        )


def _ballots_that_cannot_be_cast(setup: Setup) -> Iterator[str]:
    """A district is taken to write at least as many statements as it is asked for."""
    rules, typed = setup.rules, Counter(statement.district for statement in setup.statements)

    def written(districts: Sequence[District]) -> list[int]:
        return [max(typed[d.name], rules.statements_per_district) for d in districts]

    lists = {"the first ballot": written(setup.districts)}
    if rules.regional_rounds:
        lists = {f"the ballot in {name}": written(own) for name, own in setup.regions.items()}
    stuck = {
        ballot: sum(counts)
        for ballot, counts in lists.items()
        if counts and not can_be_cast(rules, sum(counts), max(counts))
    }
    if rules.regional_rounds and not stuck:
        sent_on = sum(min(sum(counts), rules.regional_platform) for counts in lists.values())
        if 0 < sent_on < votes_needed(rules):
            stuck["the national ballot"] = sent_on
    remedy = Remedy(
        "Lower votes_per_ballot, raise max_own_votes, or give that ballot more statements.",
        "Lower the votes per ballot, allow more own votes, or give that ballot more statements.",
        "settings",
    )
    for ballot, statements in stuck.items():
        yield Message(
            f"{ballot} will have {counted(statements, 'statement')}, too few for a valid ballot of "
            f"{counted(votes_needed(rules), 'vote')} with at most {rules.max_own_votes} for the "
            "voter's own district. ",
            remedy,
        )
