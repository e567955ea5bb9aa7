"""The day's times, for the room's screen before anything is published."""

from collections import Counter

from printkit.event.folder import Event
from printkit.games.ludium.schedule import Schedule
from printkit.games.ludium.settings import Rules
from printkit.games.ludium.tables import DISTRICTS
from printkit.games.ludium.timetable import build_timetable
from printkit.language import Phrase
from printkit.matching import normalise


def timetable(event: Event) -> list[tuple[str, Phrase]]:
    """An error in a table never blanks the screen, so Districts is read as far as it can be."""
    section = event.settings.section
    districts = event.catalogue(event.problems.empty_copy(), event.overlay).table(DISTRICTS)
    regions = Counter(normalise(row["Region"]) for row in districts)
    times = build_timetable(
        section("schedule", Schedule), section("rules", Rules), list(regions.values())
    )
    lines = []
    for day in times.days:
        if day.end and day.number > 1:
            lines.append(("", day.title))
        lines += [(part.start, part.title) for part in day.main_parts if part.start]
    return lines
