"""Shrinking a card's words to fit. On a card no word is ever broken: that is an error too."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

from printkit.pdf.blocks import Block, Setter
from printkit.pdf.flow import Page, stack
from printkit.pdf.fonts import Fonts
from printkit.pdf.geometry import Size
from printkit.pdf.look import Look
from printkit.pdf.overflow import SMALLEST, Overflow
from printkit.pdf.text import SetText, Span, Style, Text, set_text

_STEP = 0.5
_LONGEST_TIED = 16


def font_sizes(largest: float, smallest: float = SMALLEST) -> Iterator[float]:
    """Yield the sizes to try. They are few, so that a deck's cards look alike."""
    size = largest
    while size > smallest:
        yield size
        size -= max(_STEP, size // 10 * _STEP)
    yield smallest


def without_widow(spans: tuple[Span, ...]) -> tuple[Span, ...]:
    """Tie the last two words together, since one alone on a centred line looks lost."""
    whole = "".join([span.text for span in spans])
    words = whole.rsplit(" ", 2)
    if len(words) < 3 or len(words[1] + words[2]) > _LONGEST_TIED:
        return spans
    index = max(index for index, span in enumerate(spans) if " " in span.text)
    tied = "\u00a0".join(spans[index].text.rsplit(" ", 1))
    return (*spans[:index], spans[index]._replace(text=tied), *spans[index + 1 :])


def fit_words(fonts: Fonts, text: Text, style: Style, room: Size, column: str) -> SetText:
    """Set text at the largest size that fits, or raise `Overflow` for the cell in `column`."""
    for sized in styles_down_to(style, SMALLEST):
        fitted = set_text(fonts, text, sized, room.width)
        if fitted.height <= room.height + 0.01 and not fitted.split_word:
            return fitted
    if fitted.split_word:
        raise _long_word(fitted.split_word, room.width, column)
    raise Overflow(f"its {column}", fitted.height / max(1.0, room.height) - 1, column)


@lru_cache(maxsize=256)
def styles_down_to(style: Style, smallest: float) -> list[Style]:
    return [style._replace(size=size) for size in font_sizes(style.size, smallest)]


def stack_within(fonts: Fonts, blocks: Sequence[Block], look: Look, room: Size) -> Page | None:
    """Stack the blocks at the look's own size. Return None if they do not fit."""
    setter = _setter(fonts, look)
    setter.split_word = 0
    page = stack(blocks, room.width, setter)
    return page if page.height <= room.height + 0.01 and not setter.split_word else None


def text_overflow(fonts: Fonts, blocks: Sequence[Block], look: Look, room: Size) -> Overflow:
    """Return the error for a card's Text that does not fit even at the smallest size."""
    setter = Setter(fonts, look._replace(size=SMALLEST))
    height = stack(blocks, room.width, setter).height
    if not setter.split_word:
        return Overflow("its Text", height / max(1.0, room.height) - 1, "Text")
    return _long_word(setter.split_word, room.width, "Text")


def _long_word(width: float, room: float, column: str) -> Overflow:
    return Overflow(f"a word in its {column}", width / max(1.0, room) - 1, column)


# A deck has few looks, and a setter is costly to make.
_setter = lru_cache(maxsize=64)(partial(Setter, one_page=True))
