"""Simulated voters, scanners and phones. Lengths are millimetres, and darkness runs from 0 to 1.

Nothing here knows how the reader works: it draws on the printed page and then spoils the picture.
"""

import io
import json
import math
from dataclasses import dataclass

import cv2
import numpy as np
import pypdfium2
import zxingcpp
from PIL import Image

from printkit.papers.layouts.form_map import RECORD_PREFIX, FormMap, parse_tag

SCALE = 12
"""Pixels to the millimetre on the simulated paper, a little over 300 dpi."""
STYLES = ("cross", "tick", "fill")


@dataclass(frozen=True)
class Hand:
    """How one voter marks."""

    style: str = "cross"
    width: float = 0.45
    darkness: float = 0.8
    size: float = 1.0
    """Of a mark, against its box."""
    shake: float = 0.3

    @classmethod
    def with_pen(cls, random):
        width, darkness = [(0.3, 0.62), (0.4, 0.72), (0.5, 0.88), (0.85, 0.9)][random.integers(4)]
        return cls(
            random.choice(STYLES, p=(0.55, 0.3, 0.15)),
            width * random.uniform(0.85, 1.2),
            darkness * random.uniform(0.85, 1.08),
            random.uniform(0.75, 1.3),
            random.uniform(0.15, 0.55),
        )

    @classmethod
    def with_pencil(cls, random):
        style, darkness = random.choice(STYLES), random.uniform(0.18, 0.55)
        return cls(style, random.uniform(0.35, 0.7), darkness, random.uniform(0.75, 1.2))


class Sheet:
    """One side of a printed ballot, to be marked."""

    def __init__(self, pdf, page, random):
        document = pypdfium2.PdfDocument(pdf) if isinstance(pdf, bytes) else pdf
        bitmap = document[page].render(scale=SCALE * 25.4 / 72, grayscale=True)
        self.pixels = bitmap.to_numpy().reshape(bitmap.height, bitmap.width).copy()
        self.random = random

    def mark(self, box, hand, style=None):
        random, side = self.random, box.side
        strokes = _SHAPES[style or hand.style](random, hand)
        size = side * (hand.size if (style or hand.style) in ("cross", "tick") else 1)
        size *= random.uniform(0.87, 1.13)
        angle = random.normal(0, 0.12)
        turn = np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])
        centre = np.array([box.x, box.y]) + side / 2 + random.normal(0, hand.shake, 2)
        pressure = hand.darkness * random.uniform(0.85, 1.08)
        for stroke in strokes:
            self.stroke(np.array(stroke) @ turn * size + centre, hand.width, pressure)

    def dot(self, box, hand):
        """Where a pen was rested."""
        point = np.array([box.x, box.y]) + self.random.uniform(-1, box.side + 1, 2)
        end = point + self.random.normal(0, 0.2, 2)
        self.stroke(np.array([point, end]), hand.width * 1.3, hand.darkness)

    def stroke(self, points, width, darkness):
        steps = np.linspace(0, len(points) - 1, 6 * len(points))
        path = np.stack([np.interp(steps, range(len(points)), axis) for axis in points.T], axis=1)
        path += np.cumsum(self.random.normal(0, 0.025, path.shape), axis=0)
        path *= SCALE
        left, top = np.maximum(path.min(axis=0).astype(int) - 2 * SCALE, 0)
        right, bottom = path.max(axis=0).astype(int) + 2 * SCALE
        paper = self.pixels[top:bottom, left:right]
        # Drawn large, since OpenCV's lines are a whole number of pixels wide.
        large = np.zeros((3 * paper.shape[0], 3 * paper.shape[1]), np.uint8)
        line = np.rint(3 * (path - (left, top))).astype(np.int32)
        cv2.polylines(large, [line], False, 255, max(1, round(3 * width * SCALE)))
        cover = cv2.resize(large, paper.shape[::-1], interpolation=cv2.INTER_AREA) / 255
        cover *= self.random.uniform(0.8, 1.1, paper.shape)
        paper[:] = paper * (1 - np.minimum(darkness * cover, 0.95))

    def streak(self, box):
        """Dirt on the glass draws a line along or across the whole page, here through `box`."""
        random = self.random
        upright = random.random() < 0.5
        start = int(((box.x if upright else box.y) + random.uniform(0.8, box.side - 0.8)) * SCALE)
        band = (self.pixels.T if upright else self.pixels)[start : start + random.integers(2, 8)]
        band[:] = band * random.uniform(0.15, 0.7)

    def broken_streak(self, box, kind):
        """A line that stops in `box`: a `streak` or `crease` from far off, or a short `dash`."""
        random = self.random
        angle = random.integers(4) * math.pi / 2
        angle += random.uniform(0.3, 1.2) if kind == "crease" else 0
        way = np.array([math.cos(angle), math.sin(angle)])
        middle = np.array([box.x, box.y]) + box.side * random.uniform(0.3, 0.7, 2)
        end = middle + way * random.uniform(0, 0.35) * box.side
        start = end - way * (random.uniform(3, 6) if kind == "dash" else 60)
        cover = np.zeros_like(self.pixels)
        points = (tuple(map(round, point * SCALE)) for point in (start, end))
        cv2.line(cover, *points, 255, int(random.integers(2, 8)))
        self.pixels[cover > 0] = self.pixels[cover > 0] * random.uniform(0.15, 0.7)

    def thumb(self, box):
        centre = (int((box.x + self.random.uniform(-3, 6)) * SCALE), int((box.y + 2) * SCALE))
        shade, angle = int(self.random.uniform(70, 190)), self.random.uniform(-40, 40)
        cv2.ellipse(self.pixels, centre, (16 * SCALE, 9 * SCALE), angle, 0, 360, shade, -1)

    def show_through(self, back, strength):
        ghost = cv2.blur(cv2.flip(back, 1), (5, 5))
        self.pixels = cv2.subtract(self.pixels, cv2.convertScaleAbs(255 - ghost, alpha=strength))


def _jittered(random, points, amount=0.06):
    return np.array(points) + random.normal(0, amount, np.shape(points))


def _cross(random, hand):
    return _jittered(random, [[(-0.42, -0.42), (0.42, 0.42)], [(0.42, -0.42), (-0.42, 0.42)]])


def _tick(random, hand):
    tail = random.uniform(0.4, 0.75)
    return [_jittered(random, [(-0.36, 0), (-0.1, 0.34), (tail * 0.85, -tail)], 0.05)]


def _zigzag(random, turns, reach):
    points = [(reach * (-1) ** n, reach * (2 * n / turns - 1)) for n in range(turns + 1)]
    return _jittered(random, points, 0.04)


def _fill(random, hand):
    return [_zigzag(random, round(random.uniform(5, 7) / hand.width), 0.4)]


def _scribble(random, hand):
    """Over a mark that is taken back: from a few strokes to a blot, and wider than the box."""
    reach = random.uniform(0.5, 0.75)
    strokes = [_zigzag(random, random.integers(6, 15), reach)]
    if hand.style == "fill" or random.random() < 0.5:
        strokes.append(_zigzag(random, random.integers(5, 12), reach)[:, ::-1])
    return strokes


def _ring(random, hand):
    angles = np.linspace(0, 2.1 * math.pi, 14)
    return [np.stack([np.cos(angles), np.sin(angles)], axis=1) * random.uniform(0.7, 1)]


def _slip(random, hand):
    """A short stroke: the start of a mark that was thought better of."""
    return [_jittered(random, [(-0.3, -0.3), np.array((-0.3, -0.3)) + random.uniform(0.15, 0.45)])]


_SHAPES = {
    "cross": _cross, "tick": _tick, "fill": _fill, "scribble": _scribble, "ring": _ring,
    "slip": _slip,
}  # fmt: skip


def scanned(sheet, dpi=None, two_tone=False):
    """As an office scanner sees it: a little askew, any way up, and sometimes printed shrunk."""
    random = sheet.random
    dpi = dpi or random.choice((150, 200, 300))
    page = _printed(sheet, dpi / 25.4)
    height, width = page.shape
    matrix = cv2.getRotationMatrix2D((width / 2, height / 2), random.uniform(-2.5, 2.5), 1)
    matrix[1, 1] *= random.uniform(0.99, 1.01)  # The feed rollers slip.
    matrix[:, 2] += random.uniform(-2, 2, 2) * dpi / 25.4
    lid = int(random.choice((235, 60)))
    picture = cv2.warpAffine(page, matrix, (width, height), borderValue=lid)
    picture = cv2.GaussianBlur(picture, (0, 0), random.uniform(0.4, 0.9))
    white, black = random.uniform(225, 262), random.uniform(5, 40)
    picture = cv2.convertScaleAbs(picture, alpha=(white - black) / 255, beta=black)
    picture = np.rot90(_noisy(picture, random.uniform(1, 5), random), random.integers(4))
    if two_tone:
        return Image.fromarray(picture > random.uniform(135, 175))
    return Image.fromarray(picture)


def photographed(sheet, pixels=None):
    """As a phone sees it on a table: tilted, curled, unevenly lit and not quite sharp."""
    random = sheet.random
    height = pixels or int(random.choice((2048, 3264, 4032)))
    width = height * 3 // 4
    size = np.array(sheet.pixels.shape[::-1]) / SCALE
    resolution = min(width / size[0], height / size[1]) * random.uniform(0.7, 0.86)
    page = _printed(sheet, min(resolution, SCALE))

    # Each point of a coarse mesh over the photograph is traced back to the paper.
    step = 32
    mesh = np.stack(np.meshgrid(*(np.arange(step / 2, n, step) for n in (width, height))), axis=-1)
    unit = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
    angle, tilt = random.normal(0, 0.05), random.uniform(-0.1, 0.1, 2)
    turn = np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])
    corners = (unit - 0.5) * (1 + (unit - 0.5) @ tilt * 2)[:, None] * size * resolution @ turn
    corners += np.array([width, height]) * (0.5 + random.uniform(-0.02, 0.02, 2))
    back = cv2.getPerspectiveTransform(corners.astype(np.float32), unit)
    u, v = np.moveaxis(cv2.perspectiveTransform(mesh, back), -1, 0)
    bow, wave, lift = random.uniform(-3, 3, 2), random.uniform(-0.8, 0.8, 2), random.uniform(0, 4)
    corner = lift * np.exp(-np.hypot(*(np.array([u, v]).T - unit[random.integers(4)]).T) * 5)
    x = u + (bow[0] * np.sin(math.pi * v) + wave[0] * np.sin(2 * math.pi * u) + corner) / size[0]
    y = v + (bow[1] * np.sin(math.pi * u) + wave[1] * np.sin(2 * math.pi * v) + corner) / size[1]
    across, down = (
        cv2.resize((share * side).astype(np.float32), (width, height))
        for share, side in ((x, page.shape[1]), (y, page.shape[0]))
    )
    table = int(random.uniform(40, 200))
    picture = cv2.remap(page, across, down, cv2.INTER_LINEAR, borderValue=table)

    light = random.uniform(0.62, 0.95) * (1 - random.uniform(0, 0.3) * np.hypot(u - 0.4, v - 0.4))
    if random.random() < 0.6:  # The shadow of the phone or a hand.
        heading = random.uniform(0, 2 * math.pi)
        beyond = (u - 0.5) * math.cos(heading) + (v - 0.5) * math.sin(heading)
        edge = np.clip((beyond - random.uniform(-0.2, 0.4)) / random.uniform(0.01, 0.15), 0, 1)
        light *= 1 - random.uniform(0.15, 0.5) * edge
    light = cv2.resize((np.clip(light, 0.1, 1) * 255).astype(np.uint8), (width, height))
    picture = cv2.multiply(cv2.convertScaleAbs(picture, alpha=0.88, beta=30), light, scale=1 / 255)
    picture = cv2.GaussianBlur(picture, (0, 0), random.uniform(0.06, 0.2) * resolution)
    if random.random() < 0.3:  # A shaking hand.
        picture = cv2.blur(picture, (max(1, round(random.uniform(0.2, 0.5) * resolution)), 1))
    picture = _noisy(picture, random.uniform(1.5, 5), random)
    return Image.fromarray(np.rot90(picture, random.integers(4)))


def _printed(sheet, resolution):
    """The sheet at so many pixels a millimetre. One in three was printed with "fit to page"."""
    random = sheet.random
    shrink = random.uniform(0.9, 0.97) if random.random() < 1 / 3 else 1
    width, height = (round(side * resolution / SCALE) for side in sheet.pixels.shape[::-1])
    small = round(width * shrink), round(height * shrink)
    page = np.full((height, width), 255, np.uint8)
    left, top = (width - small[0]) // 2, (height - small[1]) // 2
    shrunk = cv2.resize(sheet.pixels, small, interpolation=cv2.INTER_AREA)
    page[top : top + small[1], left : left + small[0]] = shrunk
    return page


def _noisy(picture, amount, random):
    tile = np.rint(random.normal(0, amount, (509, 503))).astype(np.int8)
    height, width = picture.shape
    noise = np.tile(tile, (height // 509 + 1, width // 503 + 1))[:height, :width]
    return cv2.add(picture, np.ascontiguousarray(noise), dtype=cv2.CV_8U)


def map_of(event, pdf, page=0):
    """The recorded map that a printed page's QR codes name."""
    document = pypdfium2.PdfDocument(pdf) if isinstance(pdf, bytes) else pdf
    [code, _] = zxingcpp.read_barcodes(document[page].render(scale=2).to_pil())
    record = event / "records" / f"{RECORD_PREFIX}{parse_tag(code.text).map_name.lower()}.json"
    return FormMap.from_record(json.loads(record.read_bytes())["data"])


def jpeg(picture, quality):
    data = io.BytesIO()
    picture.save(data, "JPEG", quality=int(quality))
    return data.getvalue()


def save_pdf(path, jpegs, size=(595, 842)):
    """One picture a page, as a scanner's PDF holds them."""
    document = pypdfium2.PdfDocument.new()
    for data in jpegs:
        picture = pypdfium2.PdfImage.new(document)
        picture.load_jpeg(io.BytesIO(data), inline=True)
        across, down = picture.get_px_size()
        width, height = size if across < down else size[::-1]
        picture.set_matrix(pypdfium2.PdfMatrix().scale(width, height))
        page = document.new_page(width, height)
        page.insert_obj(picture)
        page.gen_content()
    document.save(path)
