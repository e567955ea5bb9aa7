"""The [print] section of event.toml."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from printkit.options import ValueType, as_toml, one_of, option, switch, texts, whole
from printkit.pdf.geometry import CARDS, MM, PAPERS, Size, parse_length, parse_size
from printkit.problems import Message, Remedy, did_you_mean

BALLOT_STYLES = ("full", "compact", "write-in")

_LARGEST = 5000 * MM  # PDF viewers stop at 200 inches.


def under_print(before: str, after: str = "") -> Remedy:
    """Return a remedy that names [print] between these words, or at the desk, Settings."""
    return Remedy(f"{before} [print]{after}", f"{before} Settings{after}", "settings")


def checked_size(named: Mapping[str, Size], example: str, least: float, value: object) -> Size:
    size = parse_size(str(value), named)
    if size is None:
        names = f"{', '.join(map(as_toml, named))} or " if named else ""
        raise ValueError(f'{names}a size such as "{example}".{did_you_mean(str(value), named)}')
    if min(size) < least - 0.01 or max(size) > _LARGEST:
        raise ValueError(f"from {least / MM:.0f} mm to {_LARGEST / MM:.0f} mm each way.")
    return size


card_size = partial(checked_size, CARDS, "70x100mm", 10 * MM)
paper_size = partial(checked_size, PAPERS, "320x450mm", 100 * MM)


@partial(ValueType, "text")
def length(value: Any) -> float:
    found = parse_length(str(value))
    if found is None or found < 0:
        raise ValueError('a length with its unit, such as "3mm" or "0.125in".')
    return found


@partial(ValueType, "texts")
def _shift(value: Any) -> tuple[float, float]:
    parts = value if isinstance(value, list) else str(value).replace(",", " ").split()
    lengths = [parse_length(str(part)) for part in parts]
    if len(lengths) != 2 or lengths[0] is None or lengths[1] is None:
        example = Remedy('["1mm", "-0.5mm"].', "1mm, -0.5mm.")
        raise ValueError(Message("two lengths, right and then down, such as ", example))
    return lengths[0], lengths[1]


@dataclass(frozen=True)
class PrintSettings:
    paper: Size = option(
        "A4",
        'A4, Letter, A3, Legal, Tabloid, or a size such as "320x450mm".',
        ValueType("text", paper_size, tuple(PAPERS)),
    )
    sides: int = option(
        2, "1 or 2: the sides of a sheet that you print on. 1 leaves out blank backs.", whole(1, 2)
    )
    ballots: str = option(
        "full",
        "full (with the wording), compact (one side of codes) or write-in (a quarter page).",
        one_of(*BALLOT_STYLES),
    )
    card: Size = option(
        "poker",
        'poker, bridge, tarot, mini, square, or a size such as "70x100mm".',
        ValueType("text", card_size, tuple(CARDS)),
    )
    backs: str = option(
        "duplex",
        "Card backs: duplex, manual (all fronts, then all backs), fold or none.",
        one_of("duplex", "manual", "fold", "none"),
    )
    flip: str = option(
        "long",
        "The edge on which the printer turns a sheet: long or short.",
        one_of("long", "short"),
    )
    bleed: float = option("0mm", "How far a card's colour runs past its cut line.", length)
    gap: float = option("0mm", "Space between cards. With no gap or bleed they share cuts.", length)
    offset: tuple[float, float] = option(
        ["0mm", "0mm"],
        Message("Moves card sheets right and down.", Remedy(" See: printkit calibrate")),
        _shift,
    )
    back_offset: tuple[float, float] = option(
        ["0mm", "0mm"], "Moves only their backs, further right and down.", _shift
    )
    low_ink: bool = option(False, "Outlines instead of fills on cards.", switch)
    extra_fonts: tuple[str, ...] = option(
        [], "TrueType files for scripts that printkit's own fonts lack, such as Tibetan.", texts
    )

    @property
    def for_ballots(self) -> str:
        if self.sides == 2 and self.ballots == "write-in":
            return "print the slips on one side and the lists on both"
        return "print on one side" if self.sides == 1 else "print on both sides"
