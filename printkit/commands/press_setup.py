"""Setting up the press for one event."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from printkit.commands.look import look_of
from printkit.games.base import Game
from printkit.language import quoted
from printkit.papers.builtin import builtin_names
from printkit.papers.press import Press
from printkit.pdf import typefaces
from printkit.pdf.fonts import Fonts
from printkit.pdf.pictures import Pictures
from printkit.problems import Answer, Place, Refusal, did_you_mean
from printkit.sheets.files import is_litter
from printkit.sheets.names import is_set_aside


def press_for(game: Game, export: str = "", guides: bool = False) -> Press:
    event, problems = game.event, game.event.problems
    overrides = event.folder / "templates"
    folders = (*game.template_folders, "common")
    _ask_about_templates(game, builtin_names(folders))
    pictures = Pictures(event.folder, event.problems)
    fonts = Fonts(list(_extra_faces(game)), pictures, event.basics.language)
    errors, look = event.problems.error_count, look_of(game)
    if event.problems.error_count > errors:  # In other fonts, text might fit or not by chance.
        raise Refusal
    fonts.families.update(look.families)
    press = Press(
        game.event_title, game.theme, event.print, overrides, folders, fonts, pictures, problems
    )
    return replace(
        press,
        watermark=game.practice_mark,
        drafts=event.drafts,
        export=export,
        guides=guides,
        logo=look.logo,
    )


def _ask_about_templates(game: Game, builtin: Collection[str]) -> None:
    """Ask about misnamed templates, which would leave printkit's own wording on the paper."""
    event, folder = game.event, game.event.folder / "templates"
    paths = [*folder.glob("*.*"), *(p for p in folder.glob("*/*.*") if p.name in builtin)]
    for path in sorted(paths):
        parts = path.relative_to(folder).parts
        if "/".join(parts) in builtin or is_litter(path) or any(map(is_set_aside, parts)):
            continue
        if path.parent == folder and path.name in (p.template_name for p in game.papers()):
            continue  # A paper may take a template that printkit has none of.
        others = (other for other in paths if other != path and other.is_file())
        if any("/".join(parts).encode() in other.read_bytes() for other in others):
            continue  # Another includes it.
        if parts[1:]:
            message = "this template is not used. To use it, move it up into templates/ itself."
        else:
            message = f"no built-in template has this name.{did_you_mean(path.name, builtin)}"
        unused = Answer("leave", "Print without it", "start its name with _.")
        label = event.label(path)
        event.problems.ask(Place(label), message, "unused template", unused, about=[label])


def _extra_faces(game: Game) -> Iterator[typefaces.Typeface]:
    event = game.event
    for name in event.print.extra_fonts:
        path = event.folder / name.replace("\\", "/")
        if face := typefaces.from_file(path):
            yield face
        else:
            fault = "is not there"
            if path.exists():
                fault = "is not a TrueType font that may be embedded"
            message = f"the font {quoted(name)} {fault}. Name a .ttf or .ttc file."
            event.problems.error(event.settings.place("print", "extra_fonts"), message)
