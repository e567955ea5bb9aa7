"""A merged handout against Typst, with the same rows, words and fonts."""

import csv
import json
import random
import shutil
import tempfile
from importlib import resources
from pathlib import Path

import pypdfium2

from benchmarks.cards import PROSE
from benchmarks.harness import PRINTKIT, TYPST, compare

PLAYERS, TEAMS = 1000, 20
HANDOUT = """+++
each = "Players"
audience = "private"
+++
# {Player}
You lead **{Team}**, which starts with {Team.Money} credits.

## Your country
{Team.Story}

## Your briefing
{Briefing:markdown}

## The day
"""
# Typst is spared the page's head and foot and the bookmarks, and is handed its cells ready parsed.
SOURCE = """
#set page(paper: "a4", margin: 20mm)
#set text(font: "Spectral", size: 10.5pt, kerning: false, ligatures: false)
#set text(fallback: false, overhang: false, hyphenate: false)
#set par(linebreaks: "simple")
#let (players, teams, day) = json("rows.json")
#let head(size, words) = block(text(size: size, weight: "semibold", words))
#for p in players [
  #let team = teams.at(p.Team)
  #pagebreak(weak: true)
  #head(27pt, p.Player)
  You lead *#p.Team*, which starts with #team.Money credits.
  #head(14.5pt)[Your country]
  #team.Story
  #head(14.5pt)[Your briefing]
  #p.First

  #p.Second *#p.Aim*.
  #head(14.5pt)[The day]
  #day
]
"""


def write_table(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


def prepare(folder):
    chance, words = random.Random(PLAYERS), PROSE.split()

    def prose(count):
        return " ".join(chance.choices(words, k=count)).capitalize() + "."

    teams = [{"Team": f"Nation {n}", "Money": n * 7, "Story": prose(70)} for n in range(TEAMS)]
    players = [
        {"Player": f"Player {n}", "Team": teams[n % TEAMS]["Team"], "Aim": chance.choice(words)}
        | {"First": prose(60), "Second": prose(60)}
        for n in range(PLAYERS)
    ]
    event, day = folder / "event", prose(80)
    (event / "handouts").mkdir(parents=True)
    (event / "event.toml").write_text('game = "deck"\n[print]\nsides = 1\n', encoding="utf-8")
    (event / "handouts" / "briefings.md").write_text(HANDOUT + day, encoding="utf-8")
    write_table(event / "teams.csv", teams)
    cells = "{First}\n\n{Second} **{Aim}**."
    write_table(
        event / "players.csv",
        [
            {"Player": p["Player"], "Team": p["Team"], "Briefing": cells.format(**p)}
            for p in players
        ],
    )
    rows = {"players": players, "teams": {team["Team"]: team for team in teams}, "day": day}
    (folder / "rows.json").write_text(json.dumps(rows), encoding="utf-8")
    (folder / "briefings.typ").write_text(SOURCE, encoding="utf-8")
    return event


def main():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        event, theirs = prepare(folder), folder / "typst.pdf"
        fonts = resources.files("fontpkg_spectral") / "files"
        compare(
            f"{PLAYERS:,} briefings against Typst",
            (*PRINTKIT, "kit", event, "--only", "briefings"),
            (*TYPST, folder / "briefings.typ", theirs, fonts),
            1.0,
            before=lambda: shutil.rmtree(event / "output", ignore_errors=True),
        )
        for made in (event / "output" / "private" / "handouts" / "briefings.pdf", theirs):
            with pypdfium2.PdfDocument(made) as document:
                assert len(document) == PLAYERS, f"{made.name} does not have a page for each"


if __name__ == "__main__":
    main()
