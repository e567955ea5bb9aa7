"""Settings are dataclass fields that carry their own help and checks."""

import dataclasses
import json
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeVar

from printkit.language import listed
from printkit.matching import normalise_heading
from printkit.problems import Message, Remedy, did_you_mean

IN_QUOTES, _NO_QUOTES = Remedy(" in quotes"), Remedy(", without quotes")

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

SettingValues = Mapping[str, Mapping[str, object]]
"""Settings as event.toml has them, by section and then by name."""
_Section = TypeVar("_Section", bound="DataclassInstance")


class ValueType(NamedTuple):
    """A ValueType says what a setting may hold, so that a form can make a field for it."""

    kind: Literal["number", "numbers", "switch", "text", "texts", "choice"]
    parse: Callable[[Any], object]
    """The parser raises ValueError with a description of what was wanted."""
    choices: tuple[str, ...] = ()
    """These are the allowed values of a choice, or suggestions for a text."""
    bounds: tuple[int, int] | None = None


class Setting(NamedTuple):
    typed_default: object
    help: str
    holds: ValueType


def option(default: object, help: str, holds: ValueType) -> Any:
    declared = Setting(default, help, holds)
    return dataclasses.field(default=holds.parse(default), metadata={"option": declared})


def options_of(section: type[Any]) -> Mapping[str, Setting]:
    return {field.name: field.metadata["option"] for field in dataclasses.fields(section)}


def with_values(section: _Section, values: Mapping[str, object]) -> _Section:
    """Return a copy with these settings, as event.toml would give them. Raises ValueError."""
    declared = options_of(type(section))
    parsed = {name: declared[name].holds.parse(value) for name, value in values.items()}
    return dataclasses.replace(section, **parsed)


def changed_values(section: "DataclassInstance") -> dict[str, object]:
    """Return the settings that differ from their defaults."""
    values = vars(section)
    return {
        f.name: values[f.name] for f in dataclasses.fields(section) if values[f.name] != f.default
    }


def as_toml(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)


def list_example(items: str) -> Remedy:
    """End a message with a list, which has brackets in a file but not in a form."""
    return Remedy(f"[{items}].", f"{items}.")


def whole(least: int = 0, most: int = 1_000_000) -> ValueType:
    def parse(value: Any) -> int:
        if type(value) is not int or not least <= value <= most:
            raise ValueError(Message(f"a whole number from {least} to {most:,}", _NO_QUOTES, "."))
        return value

    return ValueType("number", parse, bounds=(least, most))


@partial(ValueType, "numbers")
def wholes(value: Any) -> tuple[int, ...]:
    if not isinstance(value, list) or not value or any(type(n) is not int or n < 0 for n in value):
        raise ValueError(Message("a list of whole numbers, such as ", list_example("10, 5, 2")))
    return tuple(value)


@partial(ValueType, "switch")
def switch(value: Any) -> bool:
    if not isinstance(value, bool):
        raise ValueError(Message(Remedy("true or false", "on or off"), _NO_QUOTES, "."))
    return value


@partial(ValueType, "text")
def text(value: Any) -> str:
    if not isinstance(value, str):
        raise ValueError(Message("text", IN_QUOTES, "."))
    return value.strip()


@partial(ValueType, "texts")
def texts(value: Any) -> tuple[str, ...]:
    values = [value] if isinstance(value, str) else value
    if not isinstance(values, list) or not all(isinstance(item, str) for item in values):
        example = list_example('"one", "two"')
        raise ValueError(Message("a list of texts", IN_QUOTES, ", such as ", example))
    return tuple(values)


def one_of(*choices: str) -> ValueType:
    def parse(value: Any) -> str:
        for choice in choices:
            if normalise_heading(choice) == normalise_heading(str(value)):
                return choice
        wanted = listed(map(as_toml, choices), "or")
        raise ValueError(f"{wanted}.{did_you_mean(str(value), choices)}")

    return ValueType("choice", parse, choices)
