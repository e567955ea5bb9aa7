"""The commented event.toml of a new event."""

from collections.abc import Mapping
from typing import Any

from printkit.event.settings import FORMAT
from printkit.options import as_toml, options_of


def starter_settings(game: str, title: str, sections: Mapping[str, type[Any]]) -> str:
    lines = [
        "# Each setting below is shown with its default. To change one, remove the # before it.",
        "",
        f"game = {as_toml(game)}",
        f"format = {FORMAT}",
        f"title = {as_toml(title)}",
    ]
    for name, shape in sections.items():
        lines += ["", "", f"[{name}]"]
        for setting, declared in options_of(shape).items():
            lines += ["", f"## {declared.help}", f"# {setting} = {as_toml(declared.typed_default)}"]
    return "\n".join(lines) + "\n"
