"""A layout as it was read, and its boxes with one row's fields filled."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

from printkit.matching import normalise
from printkit.merge.conditions import is_set, spellings
from printkit.merge.field_syntax import Field, split
from printkit.merge.fields import Fields, field_names, uses_serial
from printkit.merge.free_layout.keys import CONDITIONS, PARSERS, BoxValues
from printkit.options import as_toml
from printkit.problems import Message, Place, Problems


class RawValue(NamedTuple):
    """This is a key's value as it stands in the file, with its line."""

    value: Any
    place: Place

    def texts(self) -> list[str]:
        values = self.value if isinstance(self.value, list) else [self.value]
        return [value for value in values if isinstance(value, str)]

    def fields(self) -> list[Field]:
        return [part for text in self.texts() for part in split(text) if isinstance(part, Field)]

    def filled(self, fields: Fields) -> Any:
        if isinstance(self.value, list):
            return [fields.text(str(value), self.place) for value in self.value]
        return fields.text(self.value, self.place) if isinstance(self.value, str) else self.value

    def source(self, fields: Fields) -> Place:
        """Return the place to blame: the cell of the value's longest field, or its own line."""
        found = [fields.find(field, self.place) for field in self.fields()]
        cells = [each for each in found if each.row]
        return max(cells, key=lambda each: len(each.text)).cell if cells else self.place


@dataclass(frozen=True, eq=False)
class LayoutBox:
    typed: Mapping[str, RawValue]
    place: Place
    fixed: BoxValues

    @cached_property
    def varying(self) -> list[tuple[str, RawValue]]:
        """Return the keys that have fields, but for the text, which is filled as it is set."""
        keys = ((name, typed) for name, typed in self.typed.items() if name in PARSERS)
        return [(name, typed) for name, typed in keys if name != "text" and typed.fields()]

    @cached_property
    def conditions(self) -> list[tuple[bool, RawValue]]:
        return [(name == "when", self.typed[name]) for name in CONDITIONS if name in self.typed]

    def is_shown(self, fields: Fields, printed: Sequence[str]) -> bool:
        return all(_holds(typed, fields, printed) == wanted for wanted, typed in self.conditions)

    def values(self, fields: Fields) -> BoxValues | None:
        """Fill the box's fields. Return None if a value cannot be used, which is reported."""
        if not self.varying:
            return self.fixed
        found: dict[str, Any] = {}
        errors = fields.problems.error_count
        for name, typed in self.varying:
            before = fields.problems.error_count
            is_address = name == "qr" and isinstance(typed.value, str)
            value = fields.address(typed.value, typed.place) if is_address else typed.filled(fields)
            if fields.problems.error_count > before or (value == "" and name != "at"):
                if name == "repeat":
                    found[name] = 0
                continue
            try:
                found[name] = PARSERS[name](value)
            except ValueError as wanted:
                shown = "this value" if _is_secret(typed, fields) else as_toml(value)[:60]
                message = Message(f"{name} in ", typed.place, f" is given {shown}, but must be ")
                fields.problems.error(typed.source(fields), message + str(wanted))
        if fields.problems.error_count > errors:
            return None
        return self.fixed._replace(**found) if found else self.fixed


class BoxGroup(NamedTuple):
    """A group is boxes that follow each other. Those alike on every face are stored once."""

    alike: bool
    boxes: tuple[LayoutBox, ...]


@dataclass(frozen=True, eq=False)
class FreeLayout:
    name: str
    background: RawValue | None
    boxes: Sequence[LayoutBox]

    @cached_property
    def runs(self) -> list[BoxGroup]:
        def is_alike(box: LayoutBox) -> bool:
            return not box.conditions and not any(typed.fields() for typed in box.typed.values())

        return [BoxGroup(alike, tuple(boxes)) for alike, boxes in groupby(self.boxes, is_alike)]

    @cached_property
    def colours_vary(self) -> bool:
        """Return whether one face may have text on a ground that another has not."""
        return bool(self.background and self.background.fields()) or any(
            box.conditions or any(name in ("colour", "fill") for name, _ in box.varying)
            for box in self.boxes
        )

    @cached_property
    def uses_serial(self) -> bool:
        return any(map(uses_serial, self._texts))

    @cached_property
    def field_names(self) -> list[str]:
        return [name for text in self._texts for name in field_names(text)]

    @cached_property
    def printed_fields(self) -> list[str]:
        texts = (box.typed["text"] for box in self.boxes if "text" in box.typed)
        return [field.name for typed in texts for field in typed.fields()]

    def key(self, fields: Fields) -> Hashable:
        """Return a key that two rows share if their faces are the same."""
        # A fault is reported when its box is drawn, since that box may be left out.
        quiet = replace(fields, problems=Problems())
        return self, tuple(quiet.text(text, Place()) for text in self._texts)

    @cached_property
    def _texts(self) -> list[str]:
        every = [typed for box in self.boxes for typed in box.typed.values()]
        texts = [text for typed in (*every, self.background) if typed for text in typed.texts()]
        for box in self.boxes:
            texts += [f"{{{n}?}}" for _, typed in box.conditions for n in _subjects(typed.value)]
        return [text for text in dict.fromkeys(texts) if "{" in text]


def _subjects(condition: Any) -> Iterator[str]:
    if isinstance(condition, bool):
        return iter(())
    names = [condition] if isinstance(condition, str) else condition
    return (name.strip().strip("{}?") for name in names)


def _holds(condition: RawValue, fields: Fields, printed: Sequence[str]) -> bool:
    """Test a condition: fields that must be set, or a table of fields and their values."""
    wanted, place = condition
    if isinstance(wanted, bool):
        return wanted
    if not isinstance(wanted, dict):
        return all(is_set(fields, name, place, printed) for name in _subjects(wanted))
    for name, values in wanted.items():
        found = normalise(fields.value(name, place))
        allowed = values if isinstance(values, list) else [values]
        if not any(found in spellings(str(value)) for value in allowed):
            return False
    return True


def _is_secret(typed: RawValue, fields: Fields) -> bool:
    return any(fields.find(field, typed.place).secret for field in typed.fields())
