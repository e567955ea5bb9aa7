"""Hashing what each item of a PDF shows, wherever in the file it falls."""

import hashlib
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager

from printkit.pdf.colour import INK
from printkit.pdf.fonts import Fonts
from printkit.pdf.geometry import Box, Point
from printkit.pdf.pen import Pen
from printkit.pdf.pictures import Picture
from printkit.pdf.text import SetText


def fingerprint(drawn: list[str]) -> str:
    return hashlib.sha256("\n".join(drawn).encode(errors="replace")).hexdigest()[:12]


class Fingerprints:
    """Fingerprints collects what is drawn for each item of one printout."""

    def __init__(self) -> None:
        self.is_on = False
        self.by_item: dict[int, list[str]] = {}
        """Each key is the `id` of an item."""
        self.shared: set[str] = set()
        """These stored drawings were made for one item, and other items may show them too."""
        self._open: list[list[str]] = []
        self._items_begun = 0

    def restart(self, is_on: bool) -> None:
        self.is_on, self.by_item, self.shared = is_on, {}, set()

    def add(self, drawn: str) -> None:
        if self._open:
            self._open[-1].append(drawn)

    @contextmanager
    def item(self, item: object) -> Iterator[None]:
        self._items_begun += 1
        self._open.append(self._open[-1] if self._open else self.by_item.setdefault(id(item), []))
        try:
            yield
        finally:
            self._open.pop()

    def of_drawing(self, draw: Callable[[], object]) -> str:
        begun = self._items_begun
        self._open.append([])
        try:
            draw()
        finally:
            found = fingerprint(self._open.pop())
        if self._items_begun > begun:
            self.shared.add(found)
        return found


class FingerprintingPen(Pen):
    """This pen also tells `fingerprints` what it draws."""

    def __init__(
        self, fonts: Fonts, title: str, watermark: str, fingerprints: Fingerprints
    ) -> None:
        super().__init__(fonts, title, watermark)
        self._fingerprints, write = fingerprints, self._write
        self._of_form: dict[Hashable, str] = {}

        def write_and_add(operators: str) -> None:
            write(operators)
            # A letter's code depends on all the text before it, so text is hashed by its words.
            if not operators.startswith("BT"):
                fingerprints.add(operators)

        self._write = write_and_add

    def text(self, text: SetText, x: float, y: float, lines: slice = slice(None)) -> None:
        runs = [f"{atom.face.name} {atom.size:.2f} {atom.text}" for atom in text.atoms]
        self._fingerprints.add(f"{x:.2f} {y:.2f} {text.style.colour} {lines} {' '.join(runs)}")
        super().text(text, x, y, lines)

    def icon(self, name: str, centre: Point, size: float, colour: str = INK) -> None:
        self._fingerprints.add(f"{name} {centre} {size} {colour}")
        super().icon(name, centre, size, colour)

    def picture(self, picture: Picture, box: Box, ink: str = "") -> None:
        self._fingerprints.add(f"{picture.digest!r} {ink}")
        super().picture(picture, box, ink)

    def reuse(self, key: Hashable, draw: Callable[[], object]) -> None:
        def draw_and_hash() -> None:
            self._of_form[key] = self._fingerprints.of_drawing(draw)

        super().reuse(key, draw_and_hash)
        self._fingerprints.add(self._of_form.get(key, ""))
