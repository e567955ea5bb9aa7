"""The commented event.toml of a new event."""

from collections.abc import Mapping
from typing import Any

from printkit import lazy
from printkit.event.settings import FORMAT, Basics
from printkit.options import options_of


def starter_settings(
    game: str,
    title: str,
    sections: Mapping[str, type[Any]],
    preset: Mapping[str, Mapping[str, object]],
) -> str:
    basics = lazy.tomlkit.dumps({"game": game, "format": FORMAT, "title": title})
    text = "# A setting with # before it shows its default. To change one, remove the #."
    language = options_of(Basics)["language"]
    text += f'\n\n{basics}\n## {language.help}\n# language = "{language.typed_default}"\n'
    for name, shape in sections.items():
        text += f"\n\n[{name}]\n"
        for setting, declared in options_of(shape).items():
            chosen = preset.get(name, {})
            line = lazy.tomlkit.dumps({setting: chosen.get(setting, declared.typed_default)})
            text += f"\n## {declared.help}\n{'' if setting in chosen else '# '}{line}"
    return text
