"""Pieces for somewhere other than an office printer: `kit --export`."""

import io
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import partial

from PIL import Image

from printkit import lazy
from printkit.matching import slug
from printkit.papers.layouts.piece_sides import Artwork
from printkit.papers.paper import Item, Rendered
from printkit.pdf.geometry import MM, Size
from printkit.pdf.pen import Pen

_Side = Callable[[Pen, Item, float], None]

_DPI = 300
_LONGEST_IMAGE = 8000
_SHOP_BLEED = 3 * MM
_TTS_COLUMNS, _TTS_ROWS = 10, 7
_TTS_PIXELS = 4096


def _single(artwork: Artwork) -> list[Rendered]:
    bleed = artwork.press.settings.bleed or _SHOP_BLEED
    sides = [artwork.draw_front, artwork.draw_back] if _has_backs(artwork) else [artwork.draw_front]
    pages = [(side, item) for item in artwork.copies() for side in sides]
    return [Rendered(_piece_a_page(artwork, pages, bleed), "-single.pdf")]


def _png(artwork: Artwork) -> list[Rendered]:
    """Make an image of each copy, numbered in the deck's order, and one of each different back."""
    bleed = artwork.press.settings.bleed
    longest = max(max(artwork.size_of(item)) for item in artwork.items) + 2 * bleed
    dpi = min(_DPI, _LONGEST_IMAGE * 72 / longest)

    def pixels(size: Size) -> tuple[int, int]:
        width, height = (round((side + 2 * bleed) * dpi / 72) for side in size)
        return width, height

    draw = partial(_images, artwork, bleed=bleed, pixels=pixels)
    decks = _by_back(artwork)
    digits = max(3, len(str(len(artwork.copies()))))
    files: list[Rendered] = []
    for item, image in zip(artwork.items, draw(artwork.draw_front, artwork.items), strict=True):
        data = _encoded(image, dpi)
        for _ in range(item.copies):
            files.append(Rendered(data, f"-png/{len(files) + 1:0{digits}}-{slug(item.label)}.png"))
    if _has_backs(artwork):
        firsts = [deck[0] for deck in decks]
        for number, image in enumerate(draw(artwork.draw_back, firsts), 1):
            files.append(Rendered(_encoded(image, dpi), f"-png/backs/back-{number}.png"))
    return files


def _tts(artwork: Artwork) -> list[Rendered]:
    """Tabletop Simulator takes one back a sheet, so each deck gets sheets of its own."""
    draw = partial(_images, artwork, bleed=0, pixels=_tts_cell)
    each = _TTS_COLUMNS * _TTS_ROWS - 1
    files = []
    for number, deck in enumerate(_by_back(artwork), 1):
        [back] = draw(artwork.draw_back, deck[:1])
        width, height = back.size
        files.append(Rendered(_encoded(back), f"-tts/deck-{number}-back.png"))
        copies = [item for item in deck for _ in range(item.copies)]
        for part, start in enumerate(range(0, len(copies), each), 1):
            cards = copies[start : start + each]
            sheet = Image.new("RGB", (width * _TTS_COLUMNS, height * _TTS_ROWS), "white")
            for cell, image in (*enumerate(draw(artwork.draw_front, cards)), (each, back)):
                row, column = divmod(cell, _TTS_COLUMNS)
                sheet.paste(image, (column * width, row * height))
            # The import dialog asks for the number of cards.
            name = f"-tts/deck-{number}-sheet-{part}-of-{len(cards)}-cards.png"
            files.append(Rendered(_encoded(sheet), name))
    return files


def _tts_cell(size: Size) -> tuple[int, int]:
    scale = min(_TTS_PIXELS / _TTS_COLUMNS / size.width, _TTS_PIXELS / _TTS_ROWS / size.height)
    return max(1, int(size.width * scale)), max(1, int(size.height * scale))


EXPORTS: Mapping[str, Callable[[Artwork], list[Rendered]]] = {
    "png": _png,
    "single": _single,
    "tts": _tts,
}


def _has_backs(artwork: Artwork) -> bool:
    return artwork.back is not None and artwork.press.settings.backs != "none"


def _by_back(artwork: Artwork) -> list[list[Item]]:
    decks: dict[Hashable, list[Item]] = {}
    for item in artwork.items:
        decks.setdefault((artwork.size_of(item), artwork.back_key(item)), []).append(item)
    return list(decks.values())


def _piece_a_page(artwork: Artwork, pages: Sequence[tuple[_Side, Item]], bleed: float) -> bytes:
    pen = artwork.press.pen(artwork.title)
    for draw, item in pages:
        page = Size(*(side + 2 * bleed for side in artwork.size_of(item)))
        with pen.page(page, bleed), pen.moved(bleed, bleed):
            draw(pen, item, bleed)
    return pen.finish()


def _images(
    artwork: Artwork,
    side: _Side,
    items: Sequence[Item],
    bleed: float,
    pixels: Callable[[Size], tuple[int, int]],
) -> Iterator[Image.Image]:
    data = _piece_a_page(artwork, [(side, item) for item in items], bleed)
    with lazy.pypdfium2.PdfDocument(data) as document:
        for item, page in zip(items, document, strict=True):
            wanted = pixels(artwork.size_of(item))
            # PDFium rounds sizes up, so aim a hair under.
            scale = min((p - 0.01) / side for p, side in zip(wanted, page.get_size(), strict=True))
            image = page.render(scale=scale).to_pil().convert("RGB")
            page.close()
            yield image if image.size == wanted else image.resize(wanted)


def _encoded(image: Image.Image, dpi: float = _DPI) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG", dpi=(dpi, dpi), compress_level=3)
    return file.getvalue()
