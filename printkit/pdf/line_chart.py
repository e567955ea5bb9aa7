"""A chart of running totals. Each leading line is named at its end, so it reads in greyscale."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from printkit.contrast import WHITE
from printkit.pdf.blocks import Setter, Slice
from printkit.pdf.colour import MUTED, NAMED, RULE, tint
from printkit.pdf.geometry import MM, Box, Point
from printkit.pdf.pen import Pen
from printkit.pdf.text import SetText, Style

MOST_NAMED = 6
_COLOURS = ("orange", "teal", "purple", "pink", "green")
_FIGURES = Style("sans", 8, colour=MUTED)
_MOST_GRID_LINES, _MOST_STEP_LABELS = 6, 12


class Series(NamedTuple):
    name: str
    values: Sequence[int]


@dataclass(frozen=True)
class LineChart:
    description: str
    """This is for a reader who cannot see the chart."""
    steps: Sequence[str]
    series: Sequence[Series]
    """The first few are coloured and named, and the rest are grey."""

    def slices(self, setter: Setter, width: float) -> Sequence[Slice]:
        colours = [setter.look.accent, *(NAMED[name] for name in _COLOURS)]
        labels = [
            _label(setter, one, colour, 0.3 * width)
            for one, colour in zip(self.series, colours, strict=False)
        ]
        ticks = _ticks([value for one in self.series for value in one.values])
        left = max(setter.text(str(tick), _FIGURES).width for tick in ticks) + 2 * MM
        right = max(label.width for label in labels) + 7 * MM
        height = 0.5 * width

        def draw(pen: Pen, x: float, y: float) -> None:
            plot = Box(x + left, y + 3 * MM, width - left - right, height - 10 * MM)

            def point(step: int, value: int) -> Point:
                share = (value - ticks[0]) / (ticks[-1] - ticks[0])
                across = plot.width * step / (len(self.steps) - 1)
                return plot.x + across, plot.bottom - share * plot.height

            self._draw_axes(pen, setter, plot, ticks, point)
            lines = [[point(*pair) for pair in enumerate(one.values)] for one in self.series]
            for line in lines[MOST_NAMED:]:
                pen.line(*line, colour=tint(MUTED, 0.3), weight=0.6)
            levels = _spread([line[-1][1] for line in lines[:MOST_NAMED]], 4.2 * MM, plot.bottom)
            for line, label, level in reversed([*zip(lines, labels, levels, strict=False)]):
                colour = label.style.colour
                pen.line(*line, colour=colour, weight=2.2 if line is lines[0] else 1.3)
                pen.line(line[-1], (plot.right + 5 * MM, level), colour=colour, weight=0.4)
                for centre in line[1:] if len(line) <= _MOST_STEP_LABELS else line[-1:]:
                    pen.circle(centre, 2.1, fill=colour, stroke=WHITE)
                pen.text(label, plot.right + 6 * MM, level - label.height / 2)

        return [Slice(height, draw, setter.look.unit, 0.4 * setter.look.unit, keep=True)]

    def _draw_axes(
        self,
        pen: Pen,
        setter: Setter,
        plot: Box,
        ticks: Sequence[int],
        point: Callable[[int, int], Point],
    ) -> None:
        for tick in ticks:
            level, text = point(0, tick)[1], setter.text(str(tick), _FIGURES)
            colour = RULE if tick else MUTED
            pen.line((plot.x, level), (plot.right, level), colour=colour, weight=0.35)
            pen.text(text, plot.x - 2 * MM - text.width, level - text.height / 2)
        captions = [setter.text(step, _FIGURES) for step in self.steps]
        room = max(caption.width for caption in captions) + 2 * MM
        every = int(room * (len(captions) - 1) / plot.width) + 1
        for step in range(len(captions) - 1, -1, -every):
            caption = captions[step]
            pen.text(caption, point(step, 0)[0] - caption.width / 2, plot.bottom + 2 * MM)


def _label(setter: Setter, series: Series, colour: str, room: float) -> SetText:
    """Set a line's name and total on one line. A long name is cut short."""
    style, name = Style("sans", 8.5, True, colour=colour), " ".join(series.name.split())
    while (text := setter.text(f"{series.values[-1]} · {name}", style)).width > room and name[2:]:
        name = f"{name[:-2].rstrip()}…"
    return text


def _ticks(values: Sequence[int]) -> range:
    """Return round numbers from below the least value, or zero, to above the greatest."""
    low, high = min(0, *values), max(1, *values)
    sizes = (size * 10**power for power in count() for size in (1, 2, 5))
    step = next(size for size in sizes if high - low <= size * _MOST_GRID_LINES)
    return range(low // step * step, high + step, step)


def _spread(levels: Sequence[float], gap: float, lowest: float) -> list[float]:
    """Move labels apart until none overlaps the next. They are given from the top down."""
    spread: list[float] = []
    for level in levels:
        spread.append(max(level, spread[-1] + gap) if spread else level)
    return [min(level, lowest - gap * (len(spread) - at - 1)) for at, level in enumerate(spread)]
