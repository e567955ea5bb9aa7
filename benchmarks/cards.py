"""`kit --only cards` against Typst, with the same cards and font."""

import csv
import json
import random
import shutil
import sys
import tempfile
from importlib import resources
from pathlib import Path

import pypdfium2

from benchmarks.harness import PRINTKIT, compare

LIMITS = {1000: 1.5, 5000: 1.0}
PROSE = """
    the a of to in and at with from each every any one two three your their may must cannot noble
    king queen regent army ship port town city castle siege council treasury bishop herald envoy
    crown writ pardon rebel harvest winter border marches tribute ransom oath banner garrison moves
    pays gains loses holds summons discards returns before after unless until immediately nearest
    friendly defended parliament chancellor commission mercenary reinforcements fortification
"""
# Only a title and text in a frame: Typst is spared the band, the emblem and fitting the text.
TYPST = """
#set page(paper: "a4", margin: (x: 9.75mm, y: 15.1mm))
#set text(font: "Spectral", size: 10pt)
#let card(c) = box(width: 63.5mm, height: 88.9mm, inset: 5.6mm, stroke: 0.5pt)[
  #text(size: 13.5pt, weight: "semibold", c.Title)

  #c.Text
]
#grid(columns: 3, ..json("cards.json").map(card))
"""
COMPILE = (
    "import sys, typst; typst.compile(sys.argv[1], output=sys.argv[2],"
    " font_paths=[sys.argv[3]], ignore_system_fonts=True)"
)


def cards(count):
    chance, words = random.Random(count), PROSE.split()
    return [
        {
            "Title": f"{chance.choice(words).title()} {number}",
            "Text": " ".join(chance.choices(words, k=40)).capitalize() + ".",
        }
        for number in range(1, count + 1)
    ]


def race(folder, count, limit):
    event, rows = folder / "event", cards(count)
    event.mkdir()
    (event / "event.toml").write_text('game = "deck"\n[print]\nbacks = "none"\n', encoding="utf-8")
    with (event / "cards.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, ["Title", "Text"])
        writer.writeheader()
        writer.writerows(rows)
    (folder / "cards.json").write_text(json.dumps(rows), encoding="utf-8")
    (folder / "cards.typ").write_text(TYPST, encoding="utf-8")
    fonts = resources.files("fontpkg_spectral") / "files"
    compare(
        f"{count:,} cards against Typst",
        (*PRINTKIT, "kit", event, "--only", "cards"),
        (sys.executable, "-c", COMPILE, folder / "cards.typ", folder / "typst.pdf", fonts),
        limit,
        before=lambda: shutil.rmtree(event / "output", ignore_errors=True),
    )
    for made in (event / "output" / "public" / "cards.pdf", folder / "typst.pdf"):
        with pypdfium2.PdfDocument(made) as document:
            assert len(document) == -(-count // 9), f"{made.name} does not have nine cards a page"


def main():
    for count, limit in LIMITS.items():
        with tempfile.TemporaryDirectory() as scratch:
            race(Path(scratch), count, limit)


if __name__ == "__main__":
    main()
