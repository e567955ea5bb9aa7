"""Making a new event folder."""

from printkit.decoding import decode
from printkit.event.folder import COMMON_SECTIONS
from printkit.event.plan import Plan
from printkit.event.settings import FILE
from printkit.event.settings_editing import with_settings
from printkit.event.starter import starter_settings
from printkit.games import game_class
from printkit.games.base import Game, NewOptions
from printkit.language import listed, quoted
from printkit.options import SettingValues, options_of
from printkit.problems import NOWHERE, Message, Place, Refusal
from printkit.sheets.registrations.choices import Choices
from printkit.sheets.write import starter_workbook


def create(plan: Plan, name: str, options: NewOptions) -> None:
    game = game_class(name)
    if (options.roster or options.districts) and not game.roster_columns:
        raise Refusal(NOWHERE, f"{game.title} takes no roster. Leave out --roster and --districts.")
    if options.choices != Choices() and not options.roster:
        raise Refusal(NOWHERE, "--column, --where, --spread and --together go with --roster.")
    if options.choices.spread and options.choices.together:
        raise Refusal(NOWHERE, "a deal can spread a column or keep one together, but not both.")
    if (
        options.hours is not None or options.people or options.settings
    ) and not game.roster_columns:
        message = (
            f"{game.title} has no plan to fit. Leave out --hours and the flags that go with it."
        )
        raise Refusal(NOWHERE, message)
    check_settings(game, options.settings)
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
        starter.settings,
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
    if starter.plan:
        plan.messages += starter.plan.lines()
    plan.next_step = starter.next_step


def check_settings(game: type[Game], settings: SettingValues) -> None:
    """Refuse a setting that the host has given, if event.toml could not hold it."""
    for section, values in settings.items():
        for name, value in values.items():
            declared = options_of(game.sections[section]) if section in game.sections else {}
            if name not in declared:
                raise Refusal(NOWHERE, f"{game.title} has no setting named {name} in [{section}].")
            try:
                declared[name].holds.parse(value)
            except ValueError as wanted:
                found = f"{name} is {quoted(str(value))}, but must be "
                raise Refusal(NOWHERE, Message(found, wanted.args[0])) from None


def replanned(file: bytes, saved: SettingValues, planned: SettingValues) -> bytes:
    """Return a blank event's event.toml, with what the plan has chosen for its list."""
    text = old = decode(file, FILE)
    for section, values in planned.items():
        before = saved.get(section, {})
        if new := {name: value for name, value in values.items() if before.get(name) != value}:
            text = with_settings(text, section, new)
    return file if text == old else text.encode()
