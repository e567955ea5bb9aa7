"""Make the README's picture from the demo's pages: make_picture.py DEMO_FOLDER PICTURE"""

import sys
from pathlib import Path

import pypdfium2
from PIL import Image

PAGES = {
    "ludium/output/public/round-1/ballots-thalo.pdf": 0,
    "ludium/output/public/round-2/results-thalo.pdf": 0,
    "kingmaker/output/public/cards.pdf": 8,
    "orange-or-lemon/output/public/board.pdf": 0,
}
HEIGHT, GAP = 620, 18


def thumbnail(path: Path, number: int) -> Image.Image:
    page = pypdfium2.PdfDocument(path)[number]
    large = page.render(scale=2 * HEIGHT / page.get_height()).to_pil()
    return large.resize((large.width // 2, HEIGHT), Image.Resampling.LANCZOS)


def main(demo: str, target: str) -> None:
    pages = [thumbnail(Path(demo, name), number) for name, number in PAGES.items()]
    size = sum(page.width + GAP for page in pages) + GAP, HEIGHT + 2 * GAP
    picture, left = Image.new("RGB", size, "#DDDAD3"), GAP
    for page in pages:
        picture.paste(page, (left, GAP))
        left += page.width + GAP
    picture.quantize(256, Image.Quantize.FASTOCTREE).save(target, optimize=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
