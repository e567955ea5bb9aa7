"""Small decks, and finding their cards on the printed page. Positions are in millimetres."""

import csv
import io
import re
from importlib import resources

import numpy
import pypdfium2
from PIL import Image

from tests.support import pdf
from tests.support.cli import run, write_files


def table(rows):
    """A CSV file with a column for every key."""
    text = io.StringIO()
    writer = csv.DictWriter(text, list(dict.fromkeys(name for row in rows for name in row)))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode()


def deck(folder, rows, files=(), game="deck", **settings):
    """An event with these cards and [print] settings. It has no backs unless they are asked for."""
    lines = [f"{name} = {value!r}" for name, value in {"backs": "none", **settings}.items()]
    toml = "\n".join([f'game = "{game}"', "[print]", *lines]).replace("True", "true")
    return write_files(folder, {"event.toml": toml, "cards.csv": table(rows), **dict(files)})


def printed(folder):
    """The cards' PDF, which must come with no warning."""
    assert run("kit", folder, "--only", "cards").stderr == ""
    return folder / "output" / "public" / "cards.pdf"


def numbered(count, **columns):
    return [{"Title": f"Card {number:02}", **columns} for number in range(1, count + 1)]


def encoded(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def solid(colour, size=(750, 500)):
    return encoded(Image.new("RGB", size, colour))


class Sheet:
    """A page as pixels."""

    DPI = 127

    def __init__(self, source, page=0):
        pixels = numpy.asarray(pdf.picture(source, page, self.DPI).convert("RGB")).astype("int32")
        self.pixels = pixels[..., 0] << 16 | pixels[..., 1] << 8 | pixels[..., 2]

    def box(self, colour):
        """Left, top, right and bottom of everything in exactly this colour, or None."""
        found = self.pixels == int(colour[1:], 16)
        xs, ys = numpy.flatnonzero(found.any(0)), numpy.flatnonzero(found.any(1))
        if not len(xs):
            return None
        return numpy.array([xs[0], ys[0], xs[-1] + 1, ys[-1] + 1]) * 25.4 / self.DPI

    def centre(self, colour):
        return self.box(colour).reshape(2, 2).mean(0)

    def at(self, x, y):
        return f"#{self.pixels[int(y * self.DPI / 25.4), int(x * self.DPI / 25.4)]:06X}"


def black_strokes(source, page=0):
    """Left, top, right and bottom of each line drawn in pure black, as crop marks are."""
    raw, found = pypdfium2.raw, []
    sheet = pdf.document(source)[page]
    for path in sheet.get_objects([raw.FPDF_PAGEOBJ_PATH]):
        inks = [raw.c_uint() for _ in range(4)]
        raw.FPDFPageObj_GetStrokeColor(path, *inks)
        if raw.FPDFPath_CountSegments(path) != 2 or any(ink.value for ink in inks[:3]):
            continue
        ends = []
        for index in range(2):
            x, y = raw.c_float(), raw.c_float()
            raw.FPDFPathSegment_GetPoint(raw.FPDFPath_GetPathSegment(path, index), x, y)
            point, holder = (x.value, y.value), path
            while holder is not None:
                point, holder = holder.get_matrix().on_point(*point), holder.container
            ends.append((point[0] / pdf.MM, (sheet.get_height() - point[1]) / pdf.MM))
        (left, right), (top, bottom) = map(sorted, zip(*ends, strict=True))
        found.append(tuple(round(edge, 2) for edge in (left, top, right, bottom)))
    return found


def svg(body, size="0 0 100 100"):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{size}">{body}</svg>'.encode()


def spectral(style):
    """A real font file, such as one that printkit itself does not use."""
    return (resources.files("fontpkg_spectral") / "files" / f"Spectral-{style}.ttf").read_bytes()


def font_names(path):
    """Of the embedded fonts, without what marks a subset or tells two files apart."""
    found = re.findall(rb"/BaseFont /\w+\+([\w-]+?)(?:-[0-9a-f]{4})?\s", path.read_bytes())
    return {name.decode() for name in found}


class Face(Sheet):
    """One side of a card, measured from its trimmed corner."""

    def __init__(self, folder, page=0):
        assert run("kit", folder, "--export", "single").stderr == ""
        self.path = folder / "output/public/cards-single.pdf"
        super().__init__(self.path, page)

    def box(self, colour):
        found = super().box(colour)
        return None if found is None else list(found - 3)

    def at(self, x, y):
        return super().at(x + 3, y + 3)
