"""Copying a template, or starting the Phrases table, for the organiser to edit."""

from pathlib import Path

import jinja2
from jinja2 import meta

from printkit.commands.opening import open_game
from printkit.commands.wording_check import phrases_of
from printkit.event.plan import Plan
from printkit.event.voice import PHRASES, built_in_phrases
from printkit.games.base import Game
from printkit.language import TEMPLATES, listed, quoted
from printkit.papers.template_helpers import template_helpers
from printkit.papers.translating import FILTERS
from printkit.problems import Place, Refusal, did_you_mean
from printkit.sheets.write import csv_bytes

_ALWAYS_THERE = {"_", "ngettext", "N_", "bold", "range", *template_helpers("#000000")}


def copy_template(plan: Plan, typed: str) -> None:
    game = open_game(plan)
    if typed.casefold() == PHRASES.name.casefold():
        files = {plan.folder / "phrases.csv": _phrases_table(game)}
        plan.next_step = "fill in Ours in DIR/phrases.csv, and leave any {name} in braces as it is."
    else:
        sources = _named(game, typed)
        files = {plan.folder / "templates" / path.name: _with_values(path) for path in sources}
        plan.next_step = "edit what is in DIR/templates, then run: printkit check DIR"
    if not (new := {path: data for path, data in files.items() if not path.exists()}):
        message = "this is already there, and stays as it is. To start afresh, delete it first."
        raise Refusal(Place(game.event.label(next(iter(files)))), message)
    plan.changes.once.update(new)


def _phrases_table(game: Game) -> bytes:
    if place := game.event.tables.table(PHRASES).place:
        raise Refusal(place, "this event already has a Phrases table. Edit that one.")
    now = built_in_phrases(game.event.basics.language)
    rows = [[text, "", now.get(text, "")] for text in phrases_of(game)]
    return csv_bytes(row[: 3 if now else 2] for row in (["Phrase", "Ours", "Now"], *rows))


def _named(game: Game, typed: str) -> list[Path]:
    """Find a template by its file's name or its paper's. Briefings have a file for each role."""
    folders = (*game.template_folders, "common")
    paths = {
        path.name: path
        for name in reversed(folders)
        for path in sorted((TEMPLATES / name).glob("*.*"))
    }
    names = {path.stem: name for name, path in paths.items()} | {name: name for name in paths}
    names |= {p.name: p.template_name for p in game.papers() if p.template_name in paths}
    if (name := names.get(typed.casefold().strip())) is None:
        stems = sorted({path.stem for path in paths.values() if not path.name.startswith("_")})
        remedy = did_you_mean(typed, stems) or f" The templates are {listed(stems)}."
        raise Refusal(Place(), f"this game has no template named {quoted(typed)}.{remedy}")
    parts = f"{paths[name].stem.removesuffix('s')}-"
    includes = "{% include" in paths[name].read_text(encoding="utf-8")
    return [
        paths[name],
        *(path for other, path in paths.items() if includes and other.startswith(parts)),
    ]


def _with_values(path: Path) -> bytes:
    source = path.read_text(encoding="utf-8")
    environment = jinja2.Environment()
    environment.filters.update(FILTERS, markdown=str)
    used = meta.find_undeclared_variables(environment.parse(source)) - _ALWAYS_THERE
    values = listed(sorted(used | {"event_title"}))
    note = f"Yours to edit. It may use {values}. Delete this file to go back to printkit's own."
    return f"{{# {note} #}}\n{source}".encode()
