"""A setting's declaration as a form's field, and what is typed there as its value."""

import re
from dataclasses import dataclass

from printkit.options import Setting
from printkit.sheets.cells import tidy
from printkit.sheets.table import whole_number

_SECTION_TITLES = {
    "": "Title and language",
    "print": "Paper and printer",
    "look": "Logo and colours",
    "columns": "Card headings",
}


def section_title(name: str) -> str:
    return _SECTION_TITLES.get(name, name.capitalize())


def as_typed(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else ""
    return ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)


@dataclass(frozen=True)
class SettingField:
    name: str
    declared: Setting
    saved: str
    """What event.toml has now, or else the default."""

    @property
    def label(self) -> str:
        words = "main colour" if self.name == "accent" else self.name.replace("_", " ")
        return re.sub(r"(?i)\bip\b", "IP", words.capitalize())

    @property
    def default(self) -> str:
        return as_typed(self.declared.typed_default)

    @property
    def kind(self) -> str:
        """Return its type's kind, unless it is a colour or names pictures or fonts."""
        own = {"logo": "pictures", "accent": "colour", "font": "fonts", "fonts": "fonts"}
        return own.get(self.name.rpartition("_")[2], self.declared.holds.kind)

    def value(self, typed: str) -> object:
        """Return the value for event.toml, or None for the default. Raises ValueError."""
        kind, text = self.declared.holds.kind, tidy(typed)
        if kind == "switch":
            return bool(text)
        if not text:
            return None
        value: object = _number(text) if kind == "number" else text
        if kind == "numbers":
            value = [_number(part) for part in re.findall(r"[^\s,;\[\]]+", text)]
        elif kind == "texts" and ("," in text or isinstance(self.declared.typed_default, list)):
            value = [part.strip() for part in text.split(",")]
        self.declared.holds.parse(value)
        return value


def _number(text: str) -> int | str:
    number = whole_number(text)
    return text if number is None else number
