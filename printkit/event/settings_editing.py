"""Changing settings in the text of event.toml, with its comments and order kept."""

import re
from collections.abc import Mapping
from typing import Any

from printkit import lazy
from printkit.event.settings import FILE, SECTION_HEADING, parse_toml, strict_toml
from printkit.problems import Place, Refusal


def with_settings(text: str, section: str, changes: Mapping[str, object]) -> str:
    """Return the text with settings changed. None removes a setting, restoring its default."""
    wanted = parse_toml(text, FILE)
    source = strict_toml(text, FILE)
    for name in changes.keys() - _within(wanted, section).keys():
        if changes[name] is not None:
            source = _uncommented(source, section, name)
    try:
        document = lazy.tomlkit.parse(source)
        for values in (_within(wanted, section), _within(document, section)):
            for name, value in changes.items():
                if value is None:
                    values.pop(name, None)
                else:
                    values[name] = value
        edited = lazy.tomlkit.dumps(document)
    except lazy.tomlkit.exceptions.TOMLKitError:
        edited = text
    if parse_toml(edited, FILE) != wanted:
        message = (
            "this file is laid out in a way that the desk cannot edit. Change the file itself."
        )
        raise Refusal(Place(FILE), message)
    return edited.replace("\n", "\r\n") if "\r\n" in text else edited


def _within(values: Any, section: str) -> Any:
    found = values.setdefault(section, {}) if section else values
    if not isinstance(found, Mapping):
        raise Refusal(Place(FILE), f"write [{section}] on a line of its own.")
    return found


def _uncommented(source: str, section: str, name: str) -> str:
    """Uncomment a setting's default, so that the new value goes under its help text."""
    lines, current = source.split("\n"), ""
    for at, line in enumerate(lines):
        if heading := SECTION_HEADING.match(line):
            current = heading[1]
        elif current == section and re.match(rf"\s*# ?{re.escape(name)} = ", line):
            uncommented = line.strip().removeprefix("#").strip()
            tried = "\n".join([*lines[:at], uncommented, *lines[at + 1 :]])
            try:
                lazy.tomlkit.parse(tried)
            except lazy.tomlkit.exceptions.TOMLKitError:
                continue
            return tried
    return source
