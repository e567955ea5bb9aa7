"""Make the README's picture from the desk and the demo: make_picture.py DEMO_FOLDER PICTURE"""

import sys
from pathlib import Path

import pypdfium2
from PIL import Image

PAGES = {
    "ludium/output/public/round-1/ballots-thalo.pdf": 0,
    "kingmaker/output/public/cards.pdf": 8,
}
DESK = Path(__file__).parent / "pictures" / "keypad.png"
HEIGHT, GAP = 620, 18


def thumbnail(path: Path, number: int) -> Image.Image:
    page = pypdfium2.PdfDocument(path)[number]
    large = page.render(scale=2 * HEIGHT / page.get_height()).to_pil()
    return large.resize((large.width // 2, HEIGHT), Image.Resampling.LANCZOS)


def main(demo: str, target: str) -> None:
    desk = Image.open(DESK).convert("RGB")
    desk.thumbnail((desk.width, HEIGHT), Image.Resampling.LANCZOS)
    pages = [desk, *(thumbnail(Path(demo, name), number) for name, number in PAGES.items())]
    size = sum(page.width + GAP for page in pages) + GAP, HEIGHT + 2 * GAP
    picture, left = Image.new("RGB", size, "#DDDAD3"), GAP
    for page in pages:
        picture.paste(page, (left, GAP))
        left += page.width + GAP
    picture.quantize(256, dither=Image.Dither.NONE).save(target, optimize=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
