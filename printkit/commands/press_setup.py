"""Setting up the press for one event."""

from collections.abc import Iterator

from printkit.commands.look import look_of
from printkit.games.base import Game
from printkit.language import quoted
from printkit.papers.builtin import builtin_names
from printkit.papers.press import Press
from printkit.pdf import typefaces
from printkit.pdf.fonts import Fonts
from printkit.pdf.pictures import Pictures
from printkit.problems import Place, Refusal, did_you_mean
from printkit.sheets.files import is_litter


def press_for(game: Game, export: str = "", guides: bool = False) -> Press:
    event = game.event
    title = game.event_title
    overrides = event.folder / "templates"
    folders = (*game.template_folders, "common")
    builtin = builtin_names(folders)
    for path in sorted(overrides.glob("*.*")):
        if path.name not in builtin and not path.name.startswith("_") and not is_litter(path):
            message = f"no built-in template has this name.{did_you_mean(path.name, builtin)}"
            event.problems.warning(Place(event.label(path)), message)
    for path in sorted(overrides.glob("*/*.*")):
        if path.name in builtin:
            message = "this template is not used. Move it up into templates/ itself."
            event.problems.warning(Place(event.label(path)), message)
    pictures = Pictures(event.folder, event.problems)
    fonts = Fonts(list(_extra_faces(game)), pictures)
    errors, look = event.problems.error_count, look_of(game)
    if event.problems.error_count > errors:  # In other fonts, text might fit or not by chance.
        raise Refusal
    fonts.families.update(look.families)
    return Press(
        title,
        game.theme,
        event.print,
        overrides,
        folders,
        fonts,
        pictures,
        event.problems,
        export,
        guides,
        look.logo,
    )


def _extra_faces(game: Game) -> Iterator[typefaces.Typeface]:
    event = game.event
    for name in event.print.extra_fonts:
        path = event.folder / name.replace("\\", "/")
        if face := typefaces.from_file(path):
            yield face
        else:
            fault = (
                "is not a TrueType font that may be embedded" if path.exists() else "is not there"
            )
            message = f"the font {quoted(name)} {fault}. Name a .ttf or .ttc file."
            event.problems.error(event.settings.place("print", "extra_fonts"), message)
