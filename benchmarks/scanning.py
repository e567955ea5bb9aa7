"""`scan` on simulated ballots: wrong votes, how many need a person, speed and memory.

python -m benchmarks.scanning [full|compact] [SEED] [BALLOTS]
"""

import shutil
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from benchmarks.harness import PRINTKIT, measure

SEED = 5772
BALLOTS = 1000
BALLOTS_A_PILE = 25
DEVICES = {"grey scanner": 0.38, "black-and-white scanner": 0.17, "phone": 0.45}
DISTRICTS = {
    "full": {"Thalo": 4, "Palvi": 2, "Sysland": 4, "Aroland": 7},
    "compact": {"Thalo": 25, "Palvi": 28, "Sysland": 16, "Aroland": 4},
}
"""By region, with seven statements each. Aroland's full ballot has two pages."""
WRONG = "accepted with a wrong vote"


def make_event(folder, ballots, style="full"):
    """Round 1, on A4 and again on Letter. Returns each voter's code, district and region."""
    from random import Random

    from printkit import api
    from tests.support.ballots import wording
    from tests.support.cli import write_files

    random = Random(1)
    districts = [(f"{r} {n + 1}", r) for r, count in DISTRICTS[style].items() for n in range(count)]
    # Every district needs a delegate, and a few of them in a row should show every list.
    seats = range(max(ballots, len(districts)))
    people = [(f"D{n + 1}", *districts[n * 11 % len(districts)]) for n in seats]
    tables = {
        "districts": ["District,Region", *map(",".join, districts)],
        "delegates": ["Code,Name,District", *(f"{c},Voter {c},{d}" for c, d, _ in people)],
        "statements": [
            "Code,District,Text",
            *(
                f'{101 + n},{districts[n // 7][0]},"{wording(random)}"'
                for n in range(7 * len(districts))
            ),
        ],
    }
    write_files(folder, {f"{name}.csv": "\n".join(rows) for name, rows in tables.items()})
    for paper in ("A4", "Letter"):
        settings = f'game = "ludium"\n[print]\npaper = "{paper}"\nballots = "{style}"\n'
        write_files(folder, {"event.toml": settings})
        api.write(api.ballots(folder))
        shutil.copytree(folder / "output/public/round-1", folder.parent / paper)
    return people[:ballots]


def make_pile(scratch, seed, number, people):
    """Fill in and scan some ballots. Returns each one's device, habit, meant votes and pages."""
    import cv2
    import numpy as np
    import pypdfium2

    from tests.support import scans, voters

    cv2.setNumThreads(1)
    random = np.random.default_rng([seed, number])
    paper = ("A4", "Letter")[number % 2]
    statements = (scratch / "event/statements.csv").read_text(encoding="utf-8").splitlines()
    taken = {device: [] for device in DEVICES}
    truth = {}
    for code, district, region in people:
        pdf = pypdfium2.PdfDocument(scratch / paper / f"ballots-{region.lower()}.pdf")
        starts = {mark.get_title(): mark.get_dest().get_index() for mark in pdf.get_toc()}
        first = starts[f"{code} Voter {code}"]
        form = scans.map_of(scratch / "event", pdf, first)
        own = {line.split(",")[0] for line in statements if f",{district}," in line}
        device, habit = (
            str(random.choice(list(shares), p=list(shares.values())))
            for shares in (DEVICES, voters.HABITS)
        )
        sheets, meant = voters.fill_in(pdf, first, form, own, habit, random)
        truth[code] = device, habit, sorted(meant), len(sheets)
        for sheet in sheets:
            if device == "black-and-white scanner":
                taken[device].append(scans.scanned(sheet, two_tone=True))
            else:
                picture = scans.photographed(sheet) if device == "phone" else scans.scanned(sheet)
                taken[device].append(scans.jpeg(picture, random.uniform(50, 90)))
    folder = scratch / "scans" / f"pile-{number:03}"
    folder.mkdir(parents=True)
    grey, two_tone, photos = (
        [found[index] for index in random.permutation(len(found))] for found in taken.values()
    )
    if grey:
        scans.save_pdf(folder / "grey.pdf", grey)
    if two_tone:
        rest = {"append_images": two_tone[1:], "compression": "group4"}
        two_tone[0].save(folder / "two-tone.tif", save_all=True, **rest)
    for index, photo in enumerate(photos):
        (folder / f"photo-{index}.jpg").write_bytes(photo)
    return truth


def accepted(event):
    """The votes that count with nobody's say, by delegate."""
    from openpyxl import load_workbook

    book = load_workbook(event / "ballots/round-1/scanned-1.xlsx", data_only=True)
    header, *rows = book["Ballots"].values
    columns = [at for at, title in enumerate(header) if "vote" in title.lower()]
    found = {
        row[0]: sorted(str(row[at]) for at in columns if str(row[at] or "").strip()) for row in rows
    }
    return {code: votes for code, votes in found.items() if votes}


def outcomes(truth, counted):
    found = Counter()
    for code, (device, habit, meant, _) in truth.items():
        outcome = "person" if code not in counted else "right" if counted[code] == meant else WRONG
        found[device, habit, outcome] += 1
        if outcome == WRONG:
            print(f"  {code}, {device}, {habit}: differs by {set(meant) ^ set(counted[code])}")
    return found


def report(found):
    def total(device=None, habit=None, outcome=None):
        wanted = (device, habit, outcome)
        return sum(
            count
            for key, count in found.items()
            if all(want in (None, have) for want, have in zip(wanted, key, strict=True))
        )

    print(f"  {WRONG}: {total(outcome=WRONG)} of {total():,}, limit 0")
    for device in DEVICES:
        right, clean = total(device, "clean pen", "right"), total(device, "clean pen")
        share = f"{right} of {clean} ({right / max(1, clean):.1%})"
        print(f"  clean pen, {device}: {share} need no person")
    scanners = [device for device in DEVICES if device != "phone"]
    right = sum(total(device, "clean pen", "right") for device in scanners)
    clean = sum(total(device, "clean pen") for device in scanners)
    print(f"  both scanners: {right / max(1, clean):.1%}, least 97%; for the phone, least 90%")
    for habit in sorted({habit for _, habit, _ in found} - {"clean pen"}):
        counts = (total(habit=habit, outcome=outcome) for outcome in ("right", "person", WRONG))
        print("  {:28}{:4} right{:4} to a person{:4} wrong".format(habit, *counts))


def scan(scratch, name, piles):
    event = Path(shutil.copytree(scratch / "event", scratch / name))
    return event, measure(*PRINTKIT, "scan", event, *piles)


def accepted_if_short_ballots_count(unscanned, scanned):
    """Without the void rule, nothing catches a lost mark. The recorded readings are used again."""
    from printkit import api
    from printkit.commands.opening import open_game, planning
    from printkit.voting.scan.assembling import assemble
    from printkit.voting.scan.batches import Batches
    from printkit.voting.scan.waiting import maps_in

    lenient = Path(shutil.copytree(unscanned, unscanned.with_name("lenient")))
    with (lenient / "event.toml").open("a", encoding="utf-8") as settings:
        settings.write('[rules]\nshort_ballots = "count"\n')
    api.write(api.ballots(lenient, reissue=True))  # A round keeps the rules it was issued with.
    with planning(scanned) as plan:
        game = open_game(plan)
        [batch], maps = Batches(game.event, game.poll_to_scan()), maps_in(game.event.records)
    with planning(lenient) as plan:
        rows = [b.row for b in assemble(batch.readings, maps, open_game(plan).poll_to_scan())]
    return {row.voter.code: sorted(row.votes) for row in rows if row.votes and not row.doubts}


def main():
    for style in DISTRICTS:
        simulate(style)


def simulate(style, seed=SEED, ballots=BALLOTS):
    with tempfile.TemporaryDirectory() as temporary:
        scratch, truth = Path(temporary), {}
        # Other processes do the simulating, so that this one's memory is not counted as scan's.
        with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
            people = pool.submit(make_event, scratch / "event", ballots, style).result()
            jobs = [
                pool.submit(make_pile, scratch, seed, number, people[at : at + BALLOTS_A_PILE])
                for number, at in enumerate(range(0, ballots, BALLOTS_A_PILE))
            ]
            for job in jobs:
                truth |= job.result()
        piles = sorted((scratch / "scans").iterdir())
        event, cost = scan(scratch, "whole", piles)
        _, quarter = scan(scratch, "quarter", piles[: max(1, len(piles) // 4)])
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            lenient = pool.submit(
                accepted_if_short_ballots_count, scratch / "event", event
            ).result()
        pages = sum(count for *_, count in truth.values())
        print(f"scan, {ballots:,} {style} ballots on {pages:,} pages, seed {seed}\n  {cost}")
        print(f"  {pages / cost.cpu:.1f} pages a CPU second, {pages / cost.wall:.1f} a second")
        print(f"  a quarter of the pile: {quarter}")
        report(outcomes(truth, accepted(event)))
        print('the same pages with short_ballots = "count"')
        report(outcomes(truth, lenient))


if __name__ == "__main__":
    simulate(sys.argv[1], *map(int, sys.argv[2:])) if sys.argv[1:] else main()
