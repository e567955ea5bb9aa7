"""Reading real PDFs back: text, positions and pixels. Positions are millimetres from top left."""

from pathlib import Path
from typing import NamedTuple

import pypdfium2

MM = 72 / 25.4


class Found(NamedTuple):
    page: int
    left: float
    top: float
    right: float
    bottom: float


def document(source):
    return pypdfium2.PdfDocument(source if isinstance(source, bytes) else Path(source).read_bytes())


def page_texts(source):
    """Each page's text, with white space folded."""
    texts = (page.get_textpage().get_text_range() for page in document(source))
    return [" ".join(text.replace("\ufffe", "-").split()) for text in texts]


def text(source):
    return " ".join(page_texts(source))


def lines(source):
    texts = (page.get_textpage().get_text_range() for page in document(source))
    return [" ".join(line.split()) for text in texts for line in text.splitlines()]


def page_sizes(source):
    return [tuple(round(side / MM, 1) for side in page.get_size()) for page in document(source)]


def find(source, words):
    """Where each occurrence of `words` is printed."""
    found = []
    for number, page in enumerate(document(source)):
        characters, height = page.get_textpage(), page.get_height()
        search = characters.search(words, match_case=True)
        while hit := search.get_next():
            boxes = [characters.get_charbox(i) for i in range(hit[0], hit[0] + hit[1])]
            left, bottom, right, top = zip(*boxes, strict=True)
            edges = min(left), height - max(top), max(right), height - min(bottom)
            found.append(Found(number, *(edge / MM for edge in edges)))
    return found


def picture(source, page=0, dpi=100):
    return document(source)[page].render(scale=dpi / 72).to_pil()


def ink_margin(source):
    """The least distance from any ink to the edge of its page."""
    least = float("inf")
    for page in document(source):
        image = page.render(scale=2 / MM).to_pil().convert("L")
        if box := image.point(lambda level: 255 * (level < 235)).getbbox():
            least = min(least, box[0], box[1], image.width - box[2], image.height - box[3])
    return least / 2


def smallest_type(source):
    """The smallest font size used, in points."""
    raw = pypdfium2.raw
    sizes = set()
    for page in document(source):
        characters = page.get_textpage()
        for index in range(characters.count_chars()):
            if chr(raw.FPDFText_GetUnicode(characters, index)).strip():
                sizes.add(raw.FPDFText_GetFontSize(characters, index))
    return min(sizes)
