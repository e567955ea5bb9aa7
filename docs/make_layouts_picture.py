"""Makes layouts.png from the example event. Run it with: make picture"""

import io
from pathlib import Path

from PIL import Image, ImageDraw

from printkit import api

HERE = Path(__file__).parent
SHOWN = ("001", "003", "005", "007")
GAP, CORNER = 50, 36


def main():
    outputs = api.kit(HERE / "examples" / "layouts", export="png").changes.outputs
    cards = [
        Image.open(io.BytesIO(output.data))
        for name, output in outputs.items()
        if Path(name).name.startswith(SHOWN)
    ]
    size = sum(card.width + GAP for card in cards) + GAP, cards[0].height + 2 * GAP
    table, left = Image.new("RGB", size, "#D9D6CF"), GAP
    for card in cards:
        mask = Image.new("L", card.size)
        ImageDraw.Draw(mask).rounded_rectangle((0, 0, *card.size), CORNER, fill=255)
        table.paste(card, (left, GAP), mask)
        left += card.width + GAP
    table.reduce(2).save(HERE / "pictures" / "layouts.png", optimize=True)


if __name__ == "__main__":
    main()
