"""An event's [look], with its files read. Paper and screens both start from this."""

from typing import NamedTuple

from printkit.games.base import Game
from printkit.language import quoted
from printkit.papers.logo import Logo, as_logo
from printkit.papers.theme import Theme
from printkit.pdf.event_files import BadFileError, EventFiles
from printkit.pdf.fonts import Family
from printkit.pdf.own_fonts import OwnFamily, OwnFonts
from printkit.pdf.pictures import Pictures


class EventLook(NamedTuple):
    theme: Theme
    logo: Logo | None
    families: dict[Family, OwnFamily]
    """These replace `title`, `serif` and `sans`."""


def look_of(game: Game) -> EventLook:
    """Read the look's files. One that cannot be used is reported at its setting, and left out."""
    text = _family(game, "text_font", game.event.look.text_font)
    title = _family(game, "title_font", game.event.look.title_font)
    families = {"serif": text, "sans": text, "title": title or text}
    return EventLook(game.theme, _logo(game), {n: own for n, own in families.items() if own})


def _logo(game: Game) -> Logo | None:
    event = game.event
    if not event.look.logo:
        return None
    place = event.settings.place("look", "logo")
    picture = Pictures(event.folder, event.problems).load(event.look.logo, place, "logo")
    return as_logo(picture, game.theme.accent) if picture else None


def _family(game: Game, setting: str, name: str) -> OwnFamily | None:
    event = game.event
    try:
        fonts = OwnFonts(EventFiles(event.folder))
        return fonts.family(name, alone=setting == "title_font") if name else None
    except BadFileError as fault:
        place = event.settings.place("look", setting)
        event.problems.error(place, f"the {setting} {quoted(name)} {fault}")
        return None
