"""Making a new event folder."""

from printkit.event.folder import COMMON_SECTIONS
from printkit.event.plan import Plan
from printkit.event.settings import FILE
from printkit.event.starter import starter_settings
from printkit.games import game_class
from printkit.games.base import NewOptions
from printkit.language import listed, quoted
from printkit.problems import NOWHERE, Place, Refusal
from printkit.sheets.write import starter_workbook


def create(plan: Plan, name: str, options: NewOptions) -> None:
    game = game_class(name)
    if (options.roster or options.districts) and not game.roster_columns:
        raise Refusal(NOWHERE, f"{game.title} takes no roster. Leave out --roster and --districts.")
    if (options.choices.columns or options.choices.where) and not options.roster:
        raise Refusal(NOWHERE, "--column and --where go with --roster.")
    if options.preset and options.preset not in game.presets:
        remedy = f"Use {listed(game.presets, 'or')}." if game.presets else "Leave it out."
        raise Refusal(
            Place("--preset"), f"{game.title} has no preset {quoted(options.preset)}. {remedy}"
        )
    if plan.folder.is_file():
        raise Refusal(Place(str(plan.folder)), "this is a file. Choose a name for a new folder.")
    starter = game.starter(options, plan.problems)
    settings = starter_settings(
        name,
        options.title or starter.title,
        {**game.sections, **COMMON_SECTIONS},
        game.presets.get(options.preset, {}),
    )
    files = {
        "event.xlsx": starter_workbook(starter.tables, game.theme.accent),
        **starter.files,
        # Last, so that a folder is an event only once it is whole.
        FILE: settings.encode(),
    }
    # A secret draw or an identical file is what an interrupted run leaves, and may stay.
    taken = [
        file
        for file, data in files.items()
        if (path := plan.folder / file).exists()
        and (file == FILE or not (file.startswith("secret/") or path.read_bytes() == data))
    ]
    if taken:
        message = f"this folder already has {listed(taken)}. Choose a new folder."
        raise Refusal(Place(str(plan.folder)), message)
    plan.changes.once = {plan.folder / file: data for file, data in files.items()}
    plan.messages += starter.messages
    plan.next_step = starter.next_step
