"""Which ink can be read on a `#RRGGBB` colour, on paper and in a workbook alike."""

INK = "#1C1B1F"
WHITE = "#FFFFFF"


def lightness(colour: str) -> float:
    """How light it prints in greyscale, from 0 to 1."""
    red, green, blue = bytes.fromhex(colour[1:])
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 255


def ink_on(fill: str) -> str:
    return INK if lightness(fill) > 0.58 else WHITE
