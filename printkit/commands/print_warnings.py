"""What is worth a warning once a stage has been printed."""

import unicodedata

from printkit.games.base import Game
from printkit.matching import heading_key
from printkit.pdf.fonts import Fonts
from printkit.problems import NOWHERE, Place
from printkit.sheets.table import TableSpec


def warn_of_missing_characters(game: Game, fonts: Fonts) -> None:
    secret_sheets = {heading_key(spec.name) for spec in game.tables if spec.secret}
    remedy = "so it prints as a mark. Retype it, or add a font to extra_fonts under [print]."

    def is_secret(place: Place) -> bool:
        table = heading_key(place.sheet or place.file.rpartition(".")[0])
        return place.file.startswith("secret/") or table in secret_sheets

    # Try every table's, or a warning about a name on a secret paper would give that name away.
    for character in game.event.tables.characters():
        fonts.runs(character, "sans", False, False, False)
    for character in sorted(fonts.missing):
        described = f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
        in_title = [game.event.settings.place("", "title")] * (character in game.event.basics.title)
        places = [*game.event.tables.cells_with(character), *in_title]
        # Beside an open cell with the same character, a secret one would say whom its row names.
        for place in [p for p in places if not is_secret(p)] or places or [NOWHERE]:
            what = "a character in this cell" if is_secret(place) else f"the character {described}"
            if place == NOWHERE:
                what += ", in a template, handout or issued ballot"
            game.event.problems.warning(place, f"no font has {what}, {remedy}", "no font")


def warn_of_unread_polls(game: Game) -> None:
    if all(spec.name != "Polls" for spec in game.tables):
        for name in (name for name in game.event.tables.names() if heading_key(name) == "polls"):
            game.event.problems.warning(
                game.event.tables.table(TableSpec(name, "")).place or NOWHERE,
                f"the Polls table is not read in a {game.title} event, so no poll is printed or"
                ' counted. Keep polls in an event of their own, with game = "deck".',
            )
