"""Label and badge sheets. printkit's own and an event's stocks.toml are read alike."""

import re
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from printkit.event.folder import Event
from printkit.event.settings import SettingsText
from printkit.language import TEMPLATES, listed, quoted
from printkit.matching import normalise_heading
from printkit.options import ValueType, option, switch, texts, whole
from printkit.papers.builtin import read_prose
from printkit.papers.layouts.labels import Stock
from printkit.papers.settings import checked_size, length
from printkit.pdf.geometry import MM, PAPERS, Size
from printkit.problems import Place, Problems, Refusal, did_you_mean

FILE = "stocks.toml"
BUILT_IN = TEMPLATES / "stocks" / FILE
_NEEDED = ("size", "across", "down", "left", "top")
_SHEET = ValueType("text", partial(checked_size, PAPERS, "100x150mm", 10 * MM))
_LABEL = ValueType("text", partial(checked_size, {}, "99.1x38.1mm", 10 * MM))
_ROUNDING = 0.3 * MM


@dataclass(frozen=True)
class StockSettings:
    paper: Size = option("A4", "The sheet.", _SHEET)
    size: Size = option("10x10mm", "One label.", _LABEL)
    across: int = option(1, "Labels in a row.", whole(1, 100))
    down: int = option(1, "Rows on the sheet.", whole(1, 100))
    left: float = option("0mm", "From the sheet's left edge to the first label.", length)
    top: float = option("0mm", "From the sheet's top edge to the first label.", length)
    gap_across: float = option("0mm", "Between neighbours in a row.", length)
    gap_down: float = option("0mm", "Between rows.", length)
    round: bool = option(False, "Whether the labels are circles.", switch)
    also: tuple[str, ...] = option([], "Other numbers for the same sheet.", texts)


def find_stock(event: Event, name: str, place: Place) -> Stock:
    """Find a stock among the event's own, then the built-in ones. Raise `Refusal`."""
    known = []
    for path in filter(Path.exists, (event.folder / FILE, BUILT_IN)):
        faults = Problems()
        typed = SettingsText(
            read_prose(path, FILE, {} if path == BUILT_IN else event.drafts), FILE, faults
        )
        typed.check_names(dict.fromkeys(typed.names(), StockSettings))
        sheets = {number: typed.section(number, StockSettings) for number in typed.names()}
        event.problems.extend(faults)
        faults.stop_on_errors()
        for number, sheet in sheets.items():
            known.append(number)
            if _bare(name) in map(_bare, (number, *sheet.also)):
                return _stock(name, number, sheet, typed)
    guess = did_you_mean(name, known) or f" The stocks are {listed(known)}."
    raise Refusal(place, f"there is no stock {quoted(name)}.{guess} Add any other to {FILE}.")


def _bare(name: str) -> str:
    return re.sub("^(avery)?(zweckform)?", "", normalise_heading(name))


def _stock(name: str, number: str, sheet: StockSettings, typed: SettingsText) -> Stock:
    place = typed.place("", number)
    if lacking := [setting for setting in _NEEDED if setting not in typed.names(number)]:
        raise Refusal(place, f"[{number}] needs {listed(lacking)}. Measure a sheet, and add each.")
    width, height = sheet.size
    corners = [
        (
            sheet.left + column * (width + sheet.gap_across),
            sheet.top + row * (height + sheet.gap_down),
        )
        for row in range(sheet.down)
        for column in range(sheet.across)
    ]
    reach = Size(corners[-1][0] + width, corners[-1][1] + height)
    if any(far > side + _ROUNDING for far, side in zip(reach, sheet.paper, strict=True)):
        message = f"the labels of [{number}] reach {reach}, on a sheet of {sheet.paper}."
        raise Refusal(place, f"{message} Check its paper, and measure it again.")
    if sheet.round and abs(width - height) > _ROUNDING:
        raise Refusal(place, f"[{number}] is round, so its size must be the same both ways.")
    gap = min(sheet.gap_across, sheet.gap_down)
    return Stock(name, sheet.paper, sheet.size, corners, gap, sheet.round)
