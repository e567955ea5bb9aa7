"""Which ink can be read on a `#RRGGBB` colour, on paper and in a workbook alike."""

from functools import lru_cache

INK = "#1C1B1F"
WHITE = "#FFFFFF"
_PALEST_TEXT = 1.05 / 4.5 - 0.05
"""This luminance has a contrast of 4.5 with white, as WCAG asks of text."""


def lightness(colour: str) -> float:
    red, green, blue = bytes.fromhex(colour[1:])
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 255


def ink_on(fill: str) -> str:
    return INK if lightness(fill) > 0.58 else WHITE


def readable(colour: str) -> str:
    """Darken a colour until it is readable as text on white."""
    channels = bytes.fromhex(colour[1:])
    while _luminance(channels) > _PALEST_TEXT:
        channels = bytes(int(0.97 * channel) for channel in channels)
    return f"#{channels.hex().upper()}"


def clearest_on(fill: str) -> str:
    """Choose dark or white ink by contrast in colour. `ink_on` chooses for greyscale."""
    return INK if _luminance(bytes.fromhex(fill[1:])) > 0.22 else WHITE


@lru_cache(maxsize=1024)
def contrast(one: str, other: str) -> float:
    """Return WCAG's contrast ratio, from 1 to 21."""
    darker, lighter = sorted(_luminance(bytes.fromhex(colour[1:])) for colour in (one, other))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(channels: bytes) -> float:
    red, green, blue = (
        c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in channels
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
