import pytest
from PIL import Image, ImageChops

from printkit.papers.layouts.poster import OVERLAP, Poster, Tiling
from printkit.papers.paper import Paper, Printout
from printkit.papers.press import Press
from printkit.papers.settings import PrintSettings
from printkit.papers.theme import Theme
from printkit.pdf.fonts import Fonts
from printkit.pdf.geometry import MM, PAPERS, Box, millimetres
from printkit.pdf.pictures import Pictures
from printkit.pdf.text import Style
from printkit.problems import Problems, Refusal
from tests.support import pdf

PIXELS_A_MM = 2
GREEN = "#00FF00"


def paint(pen, press, item, box):
    pen.rect(box, fill=GREEN)
    pen.circle(box.centre, min(box.width, box.height) / 3, fill="#0000FF")
    pen.label("middle", Box(*box.centre, 60, 20), Style())


def render(folder, size, paper="A4", tiled=False):
    problems, theme = Problems(), Theme("#884400", "crown")
    settings, pictures = PrintSettings(paper=PAPERS[paper]), Pictures(folder, problems)
    press = Press("Event", theme, settings, folder, ["common"], Fonts(), pictures, problems)
    layout = Poster(lambda press: millimetres(*size), paint, tiled)
    [result] = layout.render(press, Paper("map", "Map", "kit", "public", layout, list), Printout())
    assert not list(problems)
    return result


def picture(data, page=0):
    return pdf.picture(data, page, 25.4 * PIXELS_A_MM).convert("RGB")


def artwork(image):
    """Cropped to the green and blue of the drawing."""
    red, green, blue = image.split()
    coloured = ImageChops.subtract(ImageChops.lighter(green, blue), red)
    return image.crop(coloured.point(lambda level: 255 * (level > 128)).getbbox())


@pytest.mark.parametrize(
    ("size", "paper", "sheet", "name"),
    [
        ((400, 574), "A4", (420, 594), "A2"),
        ((401, 574), "A4", (594, 841), "A1"),
        ((800, 300), "A4", (841, 594), "A1"),
        ((500, 700), "Letter", (609.6, 914.4), "24 x 36 in"),
        ((900, 1300), "A4", (920, 1320), "920 x 1320 mm"),
    ],
)
def test_one_sheet_holds_the_drawing_at_full_size(tmp_path, size, paper, sheet, name):
    result = render(tmp_path, size, paper)
    assert pdf.page_sizes(result.data) == [sheet]
    assert name in result.stock
    drawn = [side / PIXELS_A_MM for side in artwork(picture(result.data)).size]
    assert drawn == pytest.approx(size, abs=1.1)


@pytest.mark.parametrize(("paper", "columns", "rows"), [("A4", 3, 2), ("Letter", 2, 3)])
def test_tiles_laid_with_their_overlap_make_the_whole(tmp_path, paper, columns, rows):
    size = (460, 505)
    tiles = render(tmp_path, size, paper, tiled=True).data
    assert len(pdf.page_sizes(tiles)) == columns * rows
    whole = artwork(picture(render(tmp_path, size).data))
    joined = Image.new("RGB", whole.size, "white")
    for index in range(columns * rows):
        tile, (row, column) = artwork(picture(tiles, index)), divmod(index, columns)
        step = [side - PIXELS_A_MM * OVERLAP / MM for side in tile.size]
        joined.paste(tile, (round(column * step[0]), round(row * step[1])))
    unlike = ImageChops.difference(whole, joined).convert("L").point(lambda level: level > 60)
    # Only the cut lines, the marks and rounding at the edges may differ.
    assert unlike.histogram()[1] < 0.015 * whole.width * whole.height
    assert pdf.ink_margin(tiles) >= 9.5


def test_each_tile_says_which_it_is_and_what_to_cut(tmp_path):
    pages = pdf.page_texts(render(tmp_path, (460, 505), tiled=True).data)
    assert all(f"Map · sheet {number} of 6" in page for number, page in enumerate(pages, 1))
    assert "Lay this sheet first" in pages[0]
    assert "dashed line," in pages[1]
    assert "dashed lines," in pages[4]


def test_a_mark_is_printed_on_both_tiles_of_its_join(tmp_path):
    tiling = Tiling.best(millimetres(300, 200), PAPERS["A4"])
    tiles = render(tmp_path, (300, 200), tiled=True).data
    assert (tiling.columns, tiling.rows) == (2, 1)
    marks = list(tiling.marks())
    assert len(marks) == 2
    for column in (0, 1):
        part, tile = tiling.part(column, 0), artwork(pdf.picture(tiles, column, 254).convert("RGB"))
        for x, y in marks:
            # A white quarter of the mark, just right of the cut.
            spot = round((x - part.x) / MM * 10) + 7, round(y / MM * 10) + 7
            assert min(tile.getpixel(spot)) > 200


def test_too_large_a_poster_is_refused(tmp_path):
    with pytest.raises(Refusal, match="2500 mm at most"):
        render(tmp_path, (2600, 500))
