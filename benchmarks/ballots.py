"""`ballots` against Typst, which sets each region's list once and prints no QR codes.

Typst's accessibility tags are off, since printkit writes none.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

import pymupdf_fonts
import pypdfium2
from openpyxl import load_workbook

from benchmarks.conventions import convention
from benchmarks.harness import PRINTKIT, compare

SOURCE = """
#let region = json(sys.inputs.region)
#set text(font: "FiraGO", size: 8.6pt)
#set par(leading: 0.45em)
#let marks = for x in (10mm, 102mm, 194mm) { for y in (10mm, 145mm, 281mm) {
  if x != 102mm or y != 145mm { place(top + left, dx: x, dy: y, square(size: 6mm, fill: black)) }
} }
// Pages of a fixed size, which Typst lays out once and then takes from its cache.
#let pages = region.statements.chunks(32).map(rows => box(width: 172mm, height: 205mm, grid(
  columns: (9.8mm, 9mm, 1fr) * 2, rows: 12.8mm,
  ..rows.map(((code, district, wording)) => (
    square(size: 5mm, stroke: 0.7pt), strong(code), [#wording #h(1fr) #text(7.5pt, district)],
  )).flatten(),
)))
#for (code, name, district) in region.voters {
  set page(
    paper: "a4", margin: (x: 19mm, top: 47mm, bottom: 31mm), background: marks,
    header: [#text(21pt, strong[#name #h(1fr) #code]) \\ #district],
    footer: [#box(square(size: 5mm)) I changed my mind],
  )
  [*Cross exactly 10 boxes, in pen.* At most 7 may be for your own district's statements.]
  pages.map(page => block(page)).join()
}
"""
PEER = """
import pathlib, sys, typst
folder = pathlib.Path(sys.argv[1])
for path in sorted(folder.glob("*.json")):
    typst.compile(
        str(folder / "ballots.typ"), output=str(path.with_suffix(".pdf")), font_paths=[str(folder)],
        ignore_system_fonts=True, pdf_tags=False, sys_inputs={"region": path.name},
    )
"""


def prepare_peer(event, folder):
    folder.mkdir()
    (folder / "ballots.typ").write_text(SOURCE, encoding="utf-8")
    for font in ("figo", "figbo"):
        (folder / f"{font}.ttf").write_bytes(pymupdf_fonts.myfont(font))
    book = load_workbook(event / "event.xlsx")
    tables = {
        sheet.title: [list(map(str, row)) for row in list(sheet.values)[1:]] for sheet in book
    }
    region_of = dict(tables["Districts"])
    for region in set(region_of.values()):
        data = {
            "voters": [row for row in tables["Delegates"] if region_of[row[2]] == region],
            "statements": [row for row in tables["Statements"] if region_of[row[1]] == region],
        }
        (folder / f"{region}.json").write_text(json.dumps(data), encoding="utf-8")


def pages(paths):
    return sum(len(pypdfium2.PdfDocument(path.read_bytes())) for path in paths)


def main():
    with tempfile.TemporaryDirectory() as scratch:
        event, peer = convention(Path(scratch, "event"), 400, rounds=0), Path(scratch, "peer")
        prepare_peer(event, peer)

        def clear():
            for made in ("output", "records", "ballots"):
                shutil.rmtree(event / made, ignore_errors=True)

        ours, theirs = (*PRINTKIT, "ballots", event), (sys.executable, "-c", PEER, peer)
        compare("ballots, 400 delegates", ours, theirs, 1.0, before=clear)
        counts = pages(event.glob("output/public/*/ballots-*.pdf")), pages(peer.glob("*.pdf"))
        print("  pages    {:,} from printkit, {:,} from Typst".format(*counts))


if __name__ == "__main__":
    main()
