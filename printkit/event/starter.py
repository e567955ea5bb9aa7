"""The commented event.toml of a new event."""

from collections.abc import Mapping
from typing import Any

import tomlkit

from printkit.event.settings import FORMAT
from printkit.options import options_of


def starter_settings(game: str, title: str, sections: Mapping[str, type[Any]]) -> str:
    basics = tomlkit.dumps({"game": game, "format": FORMAT, "title": title})
    text = "# Each setting below is shown with its default. To change one, remove the # before it."
    text += f"\n\n{basics}"
    for name, shape in sections.items():
        text += f"\n\n[{name}]\n"
        for setting, declared in options_of(shape).items():
            text += f"\n## {declared.help}\n# {tomlkit.dumps({setting: declared.typed_default})}"
    return text
