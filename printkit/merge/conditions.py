"""What a cell means in a condition: `::: when`, `where`, and a layout's `when` and `unless`."""

from collections.abc import Collection

from printkit.language import quoted
from printkit.matching import NO_OR_NOTHING, normalise, normalise_heading
from printkit.merge.field_syntax import read_field
from printkit.merge.fields import Fields
from printkit.problems import Answer, Place

# With what spreadsheets and forms write in printkit's other languages.
_YES = {"yes", "y", "true", "ja", "wahr", "oui", "vrai", "sí", "si", "verdadero", *"✓✔☑✅"}
_NO = {*NO_OR_NOTHING, "off", *"✗✘❌"} - {"n", "0"}  # N may be a category, and 0 is asked about.
_TICKS, _CROSSES = _YES | {"1", "x"}, _NO | {"0", "n"}


def spellings(wanted: str) -> Collection[str]:
    """Return the normalised cells that match: `yes` also finds TRUE, and `no` finds 0."""
    word = normalise(wanted)
    return _TICKS if word in _YES else _CROSSES if word in _NO else (word,)


def yes_or_no(typed: str) -> bool | None:
    word = normalise(typed).rstrip(".!")
    return True if word in _TICKS else False if word in _CROSSES else None


def is_set(fields: Fields, name: str, place: Place, printed: Collection[str]) -> bool:
    """Return whether a field is neither blank nor a no. `printed` has the fields shown with it."""
    field = read_field(name.strip().removeprefix("{").removesuffix("}"))
    found = fields.find(field._replace(optional=True), place)
    # A cell that shows £0.00 holds 0.
    value = found.row[found.column] if found.row and found.text else found.text
    if normalise(value) == "0" and normalise_heading(field.name) in map(normalise_heading, printed):
        meaning = fields.problems.ask(
            place,
            f"{quoted(field.name)} is 0 in some rows, which may mean none or be a figure to print.",
            "zero in a condition",
            Answer("none", "0 means none: leave this out", "clear the cells that hold 0."),
            Answer("figure", "Print the 0", _TO_PRINT[place.file.endswith(".toml")]),
            about=[place.file, normalise_heading(field.name)],
        )
        return meaning == "figure"
    return bool(value.strip()) and yes_or_no(value) is not False


_TO_PRINT = {
    True: 'in place of when, test only for a blank, as in unless = { Cost = "" }.',
    False: 'test only for a blank, as in ::: when Cost != "".',
}
