"""The settings between a handout's two lines of +++."""

import re
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, NamedTuple

from printkit.event.settings import TITLE, SettingsText
from printkit.options import ValueType, one_of, option, text, whole
from printkit.papers.paper import READERS, Audience
from printkit.pdf.geometry import CARDS, MM, PAPERS, Size, millimetres, parse_length, parse_size
from printkit.pdf.overflow import SMALLEST
from printkit.problems import Problems, did_you_mean

Where = tuple[tuple[str, tuple[str, ...]], ...]
"""A Where lists columns, each with the values that it may have."""

MOST_COPIES = 20_000
PAGES = {"A6": millimetres(105, 148), "A5": millimetres(148, 210), **PAPERS}
POSTERS = {"A2": millimetres(420, 594), "A1": millimetres(594, 841), "A0": millimetres(841, 1189)}

_TENT = millimetres(180, 62)  # Two fit on A4 and on Letter, with their crop marks.
_LEAST, _MOST = 10 * MM, 1000 * MM
_TURN = re.compile(r",? *\b(landscape|portrait)\b,? *")
_SIZES = (
    'a page, such as "A5", "A4 landscape" or "A1", or a piece, such as "90x55mm", "poker", '
    '"tent" or "circle 25mm".'
)


class Shape(NamedTuple):
    kind: Literal["page", "poster", "piece", "tent", "circle"] = "page"
    size: Size | None = None
    """This is the size of one face. None means the event's paper."""
    name: str = ""
    landscape: bool = False


@partial(ValueType, "text")
def _shape(value: Any) -> Shape:
    typed = " ".join(str(value).lower().split())
    landscape, rest = "landscape" in typed, _TURN.sub(" ", typed).strip()
    if not rest:
        return Shape(landscape=landscape)
    for name, page in (PAGES | POSTERS).items():
        if name.lower() == rest:
            sheet = page.turned() if landscape else page
            return Shape("poster" if name in POSTERS else "page", sheet, name)
    word, _, measure = rest.partition(" ")
    if word == "tent":
        shape = Shape("tent", parse_size(measure, {}) if measure else _TENT)
    elif word == "circle":
        across = parse_length(measure)
        shape = Shape("circle", Size(across, across) if across else None)
    else:
        shape = Shape("piece", parse_size(rest, CARDS))
    if shape.size is None:
        raise ValueError(_SIZES + did_you_mean(rest, [*PAGES, *POSTERS, *CARDS, "tent"]))
    if min(shape.size) < _LEAST - 0.01 or max(shape.size) > _MOST:
        raise ValueError(f"from {_LEAST / MM:.0f} mm to {_MOST / MM:.0f} mm each way.")
    return shape._replace(size=Size(max(shape.size), min(shape.size))) if landscape else shape


@partial(ValueType, "text")
def _where(value: Any) -> Where:
    if not isinstance(value, dict):
        raise ValueError('columns and their values in braces, such as { Team = "France" }.')
    found: dict[str, tuple[str, ...]] = {}
    for column, wanted in value.items():
        if isinstance(wanted, dict):  # TOML reads Team.Bloc = "North" as a table in a table.
            inner: Any = _where.parse(wanted)
            found |= {f"{column}.{name}": values for name, values in inner}
        else:
            found[column] = tuple(map(str, wanted if isinstance(wanted, list) else [wanted]))
    return tuple(found.items())


@partial(ValueType, "text")
def _copies(value: Any) -> int | str:
    if isinstance(value, str) and value.strip():
        if not re.fullmatch("[0-9]{1,9}", value.strip()):
            return value.strip()
        value = int(value)
    if type(value) is not int or not 0 <= value <= MOST_COPIES:
        raise ValueError(f"a whole number up to {MOST_COPIES:,}, or a column's name in quotes.")
    return value


@partial(ValueType, "text")
def _stock(value: Any) -> str:
    return str(value if type(value) is int else text.parse(value))


@partial(ValueType, "number")
def _points(value: Any) -> float:
    if type(value) not in (int, float) or not (value == 0 or SMALLEST <= value <= 72):
        raise ValueError(f"a number of points from {SMALLEST:g} to 72, without quotes.")
    return float(value)


@partial(ValueType, "choice")
def _align(value: Any) -> object:
    return value and one_of("left", "centre", "right").parse(str(value).replace("center", "centre"))


@dataclass(frozen=True)
class HandoutSettings:
    each: str = option("", "A table: one copy for each of its rows.", text)
    where: Where = option({}, "Only rows with these values.", _where)
    audience: Audience = option("public", "Who may see it.", one_of(*READERS))
    size: Shape = option("", "A page or a piece.", _shape)
    stock: str = option("", "A label or badge sheet, by its maker's number.", _stock)
    skip: int = option(0, "Labels already gone from the first sheet.", whole(0, 1000))
    copies: int | str = option(1, "A number, or a column's name.", _copies)
    layout: str = option("", "A free layout, in place of the Markdown.", text)
    back: str = option("", "A free layout for the back of each piece.", text)
    title: str = option("", "For the head of its pages, and the print list.", TITLE)
    text_size: float = option(0, "Of prose, in points. On a piece, the most.", _points)
    align: Literal["", "left", "centre", "right"] = option("", "How its lines are set.", _align)

    @property
    def is_piece(self) -> bool:
        return bool(self.stock) or self.size.kind not in ("page", "poster")


def read_settings(typed: SettingsText, problems: Problems) -> HandoutSettings:
    typed.check_names({"": HandoutSettings}, "a handout")
    settings, given = typed.section("", HandoutSettings), typed.names()
    by_column = isinstance(settings.copies, str)
    has_back = settings.size.kind in ("piece", "circle")
    for setting, is_wrong, fault in (
        ("where", "each" not in given, 'needs a table. Add a line such as each = "Players".'),
        ("copies", by_column and "each" not in given, "names a column, so each must name a table."),
        ("skip", "stock" not in given, 'is for label sheets. Add a line such as stock = "L7163".'),
        ("size", "stock" in given, "is given by the stock. Remove one of the two lines."),
        ("back", not has_back, 'is for pieces that are cut out, such as size = "90x55mm".'),
        ("text_size", "layout" in given, "is for Markdown. Set size on the layout's boxes."),
        ("align", "layout" in given, "is for Markdown. Set it on the layout's boxes."),
    ):
        if setting in given and is_wrong:
            problems.error(typed.place("", setting), f"{setting} {fault}")
    return settings
