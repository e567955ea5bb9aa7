"""Settings are dataclass fields that carry their own help and checks."""

import dataclasses
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from printkit.language import listed
from printkit.matching import heading_key
from printkit.problems import did_you_mean


@dataclass(frozen=True)
class Option:
    typed_default: object
    """As it would be written in event.toml."""
    help: str
    parse: Callable[[Any], object]
    """Raises ValueError with what was wanted."""


def option(default: object, help: str, parse: Callable[[Any], object]) -> Any:
    declared = Option(default, help, parse)
    return dataclasses.field(default=parse(default), metadata={"option": declared})


def options_of(section: type[Any]) -> Mapping[str, Option]:
    return {field.name: field.metadata["option"] for field in dataclasses.fields(section)}


def as_toml(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)


def whole(least: int = 0, most: int = 1_000_000) -> Callable[[Any], int]:
    def parse(value: Any) -> int:
        if type(value) is not int or not least <= value <= most:
            raise ValueError(f"a whole number from {least} to {most:,}, without quotes.")
        return value

    return parse


def wholes(value: Any) -> tuple[int, ...]:
    if not isinstance(value, list) or not value or any(type(n) is not int or n < 0 for n in value):
        raise ValueError("a list of whole numbers, such as [10, 5, 2].")
    return tuple(value)


def switch(value: Any) -> bool:
    if not isinstance(value, bool):
        raise ValueError("true or false, without quotes.")
    return value


def text(value: Any) -> str:
    if not isinstance(value, str):
        raise ValueError("text in quotes.")
    return value.strip()


def texts(value: Any) -> tuple[str, ...]:
    values = [value] if isinstance(value, str) else value
    if not isinstance(values, list) or not all(isinstance(item, str) for item in values):
        raise ValueError('a list of texts in quotes, such as ["one", "two"].')
    return tuple(values)


def one_of(*choices: str) -> Callable[[Any], str]:
    def parse(value: Any) -> str:
        for choice in choices:
            if heading_key(choice) == heading_key(str(value)):
                return choice
        wanted = listed(map(as_toml, choices), "or")
        raise ValueError(f"{wanted}.{did_you_mean(str(value), choices)}")

    return parse
