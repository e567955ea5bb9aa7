"""Seeded Ludium events of any size, as xlsx."""

import random
from itertools import islice

from openpyxl import Workbook

from printkit import api
from printkit.voting.codes import starter_codes

REGIONS = ("Thalo", "Palvi", "Sysland", "Aroland")
WORDS = "open fund repair share every public night market school river library path bus garden"


def save(path, **sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    path.parent.mkdir(parents=True, exist_ok=True)
    book.save(path)


def convention(folder, delegates, rounds, districts=100):
    """Seven statements a district, so 175 a region, with `rounds` rounds of ballots entered."""
    chance = random.Random(delegates)
    region_of = {f"District {n + 1}": REGIONS[n % 4] for n in range(districts)}
    names = list(region_of)
    people = {f"D{n + 1}": names[n % districts] for n in range(delegates)}
    codes = islice(starter_codes(), 7 * districts)
    creators = {code: names[n // 7] for n, code in enumerate(codes)}
    save(
        folder / "event.xlsx",
        Districts=[("District", "Region"), *region_of.items()],
        Delegates=[
            ("Code", "Name", "District"),
            *((c, f"Delegate {c}", d) for c, d in people.items()),
        ],
        Statements=[
            ("Code", "District", "Text"),
            *(
                (int(c), d, " ".join(chance.choices(WORDS.split(), k=10)))
                for c, d in creators.items()
            ),
        ],
    )
    (folder / "event.toml").write_text('game = "ludium"\n', encoding="utf-8")
    live = list(creators)
    header = ("Delegate", *(f"Vote {n}" for n in range(1, 11)))
    for number in range(1, rounds + 1):
        voted = set()
        for region in REGIONS:
            offered = [c for c in live if number > 3 or region_of[creators[c]] == region]
            rows = [header]
            for code in (c for c, district in people.items() if region_of[district] == region):
                votes = chance.sample(offered, 10)
                voted.update(votes)
                rows.append((code, *map(int, votes)))
            save(folder / f"ballots/round-{number}/{region}.xlsx", Ballots=rows)
        live = [code for code in live if code in voted]
        if number == 3:
            live = [c for found in api.results(folder).results["platforms"].values() for c in found]
    return folder
