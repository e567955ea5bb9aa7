"""The day's times, for the room's screen before anything is published."""

from printkit.event.folder import Event
from printkit.games.ludium.schedule import Schedule
from printkit.games.ludium.settings import Rules
from printkit.games.ludium.wording import say
from printkit.language import Phrase


def timetable(event: Event) -> list[tuple[str, Phrase]]:
    """It reads no table, so an error in one never blanks the screen."""
    section = event.settings.section
    parts = section("schedule", Schedule).parts(section("rules", Rules))
    return [(part.start, say(f"timetable.{part.name}", round=part.round)) for part in parts]
