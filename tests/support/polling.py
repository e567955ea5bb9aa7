"""A small event to vote in on paper, and to scan.

North (N1 to N4) votes on 101 to 112, on one page. South (S1, S2) votes on 201 to 212, on two.
A ballot has three votes, at most two for its own district. Oak (N1, N2) has the odd statements.
"""

from pathlib import Path

import numpy as np
import pypdfium2
from openpyxl import load_workbook

from tests.support import scans
from tests.support.cli import run, score_json, write_files

PEN = scans.Hand()


class Polling:
    def __init__(self, folder):
        self.folder = Path(folder)
        self.random = np.random.default_rng(1)
        self._saved = 0

    def set_up(self):
        self.settings()
        districts = {"N1": "Oak", "N2": "Oak", "N3": "Elm", "N4": "Elm", "S1": "Ash", "S2": "Fir"}
        statements = [f"{n},{('Elm', 'Oak')[n % 2]},Plan {n}" for n in range(101, 113)]
        long = "A long plan. " * 28
        statements += [f"{n},{('Fir', 'Ash')[n % 2]},{long}" for n in range(201, 213)]
        tables = {
            "districts": ["District,Region", "Oak,North", "Elm,North", "Ash,South", "Fir,South"],
            "delegates": [
                "Code,Name,District",
                *(f"{c},Voter {c},{d}" for c, d in districts.items()),
            ],
            "statements": ["Code,District,Text", *statements],
        }
        return write_files(self.folder, {f"{n}.csv": "\n".join(rows) for n, rows in tables.items()})

    def settings(self, more="", votes=3, own=2):
        rules = f"votes_per_ballot = {votes}\nmax_own_votes = {own}\nstatements_per_district = 6"
        write_files(self.folder, {"event.toml": f'game = "ludium"\n[rules]\n{rules}\n{more}\n'})

    def sheet(self, who, crosses=(), page=1, hand=PEN, round=1):
        """A page of a delegate's ballot, or of "Spare 1" in the North. Its `boxes` are by code."""
        name = "ballots-south" if who[:2] in ("S1", "S2") else "ballots-north"
        name = f"spare-{name}" if who.startswith("Spare") else name
        path = self.folder / f"output/public/round-{round}/{name}.pdf"
        pdf = pypdfium2.PdfDocument(path.read_bytes())
        [first] = [m.get_dest().get_index() for m in pdf.get_toc() if m.get_title().startswith(who)]
        form = scans.map_of(self.folder, pdf, first)
        sheet = scans.Sheet(pdf, first + page - 1, self.random)
        sheet.boxes = {**form.pages[page - 1], "changed": form.correction}
        for code in crosses:
            sheet.mark(sheet.boxes[str(code)], hand)
        return sheet

    def path(self, name):
        (self.folder.parent / "scans").mkdir(exist_ok=True)
        return self.folder.parent / "scans" / name

    def save(self, sheet):
        self._saved += 1
        path = self.path(f"scan-{self._saved}.jpg")
        path.write_bytes(scans.jpeg(scans.scanned(sheet, dpi=150), 85))
        return path

    def scan(self, *pages, status=0):
        """Each is a sheet or a path."""
        paths = [self.save(page) if isinstance(page, scans.Sheet) else page for page in pages]
        return run("scan", self.folder, *paths, status=status)

    def workbook(self, number=1):
        return self.folder / f"ballots/round-1/scanned-{number}.xlsx"

    def review(self, number=1):
        return self.folder / f"output/control/round-1/scanned-{number}-review.pdf"

    def rows(self, number=1):
        """Each row's delegate, its votes as they count now, and why it waits."""
        _, *rows = load_workbook(self.workbook(number), data_only=True)["Ballots"].values
        return [
            (r[0], [v for v in r[3:7] if str(v or "").strip()], r[-2] or "") for r in rows if r[-1]
        ]

    def tallies(self):
        """As `score` sees round 1: the votes, and who is void or missing."""
        rounds = score_json(self.folder)["rounds"]
        tallies = rounds[0]["tallies"] if rounds else ()
        votes = {int(s["code"]): s["votes"] for t in tallies for s in t["statements"] if s["votes"]}
        return votes, *([who for t in tallies for who in t[kind]] for kind in ("void", "missing"))
