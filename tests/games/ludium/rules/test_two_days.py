"""Whole conventions through the commands, typing into the workbooks that printkit made."""

import random
import re
from collections import Counter

import openpyxl
import pytest

from printkit.sheets.write import with_rows
from tests.support import pdf
from tests.support.cli import run, score_json, write_files

pytestmark = pytest.mark.slow


def rows_of(path, sheet):
    header, *rows = openpyxl.load_workbook(path)[sheet].values
    return [dict(zip(header, row, strict=True)) for row in rows if row[0] is not None]


def type_in(path, sheet, rows, matching=""):
    path.write_bytes(with_rows(path.read_bytes(), sheet, rows, matching))


def vote(folder, number, lost=None):
    """Everyone votes, favouring the top of the printed list. Gives each delegate's votes."""
    chance, cast = random.Random(number), {}
    lists = folder / f"output/public/round-{number}"
    for book in sorted((folder / f"ballots/round-{number}").glob("*.xlsx")):
        [offered] = [
            p for p in lists.glob("online-form-*") if p.stem[12:] in (book.stem, "national")
        ]
        codes = [line.split()[0] for line in offered.read_text("utf-8").splitlines()]
        voters = [
            r["Delegate"] for r in rows_of(book, "Ballots") if r["Name"] and r["Delegate"] != lost
        ]
        # Three from each end, so that nobody gives eight to one district.
        ballots = {v: [*codes[:3], *codes[-3:], *chance.sample(codes[3:-3], 4)] for v in voters}
        rows = [
            {"Delegate": voter, **{f"Vote {n}": code for n, code in enumerate(votes, 1)}}
            for voter, votes in ballots.items()
        ]
        type_in(book, "Ballots", rows, "Delegate")
        cast |= {(book.stem, voter): votes for voter, votes in ballots.items()}
    return cast


def test_the_sample_goes_the_whole_way_round(tmp_path):
    for command in (
        ["new", "ludium", tmp_path, "--sample"],
        ["kit", tmp_path],
        ["ballots", tmp_path],
    ):
        assert run(*command).stderr == ""
    cast = vote(tmp_path, 1)
    assert "Round 1 is final" in run("score", tmp_path).stdout
    votes = Counter(
        code for (region, _), ballot in cast.items() if region == "thalo" for code in ballot
    )
    sheet = pdf.text(tmp_path / "output/public/round-1/results-thalo.pdf")
    for code, count in votes.items():
        figures = re.search(rf"\b\d+ {code} .*? (\d+) [\d.]+% (\d+)", sheet).groups()
        assert figures == (str(count), str(-(-100 * count // votes.total())))
    run("ballots", tmp_path)
    ballot = pdf.text(tmp_path / "output/public/round-2/ballots-thalo.pdf")
    first = {row["code"] for row in score_json(tmp_path)["rounds"][0]["tallies"][0]["statements"]}
    assert {code for code in first if re.search(rf"\b{code}\b", ballot)} == set(votes)


def test_two_days_from_a_roster_to_the_certificates(tmp_path):
    people = [f"Person {n},Voter,T{n % 4},{'North' if n % 4 < 2 else 'South'}" for n in range(16)]
    roster = "\n".join(["First name,Last name,District,Region", *people])
    write_files(tmp_path, {"roster.csv": roster})
    folder, book = tmp_path / "event", tmp_path / "event/event.xlsx"
    run("new", "ludium", folder, "--roster", tmp_path / "roster.csv")
    write_files(folder, {"event.toml": 'game = "ludium"'})  # The original rules, not the fitted.
    run("kit", folder)
    assert not (folder / "output/private/inserts.pdf").exists()

    # The morning: a no-show, a walk-in, the draw, and statements typed by two people at once.
    delegates = rows_of(book, "Delegates")
    nominee = {row["District"]: row["Code"] for row in reversed(delegates)}
    no_show, careless = delegates[-1]["Code"], nominee["T1"]
    type_in(
        book,
        "Delegates",
        [{"Code": no_show, "Absent": "x"}, {"Code": "W1", "Name": "Wanda Late", "District": "T0"}],
        "Code",
    )
    type_in(
        book, "Districts", [{"District": d, "Nominee": c} for d, c in nominee.items()], "District"
    )
    type_in(folder / "secret/koithuo.xlsx", "Koithuo", [{"Text": "Free the harbour"}])
    run("draw", folder)
    run("kit", folder, "--for", "Wanda Late")
    assert all("Wanda Late" in pdf.text(path) for path in folder.glob("output/*/reprints/*"))
    assert len(list(folder.glob("output/*/reprints/*"))) == 1
    ready = [f"{r['Code']},{r['District']},Plan {r['Code']}" for r in rows_of(book, "Statements")]
    halves = {"statements/one.csv": ready[:14], "statements/two.csv": ready[14:]}
    write_files(
        folder, {name: "\n".join(["Code,District,Text", *rows]) for name, rows in halves.items()}
    )

    def log(number, action, **cells):
        type_in(book, "Log", [{"Round": number, "Action": action, **cells}])

    for number in range(1, 7):
        run("ballots", folder)
        cast = vote(folder, number, lost=careless if number == 1 else None)
        assert no_show not in {voter for _, voter in cast}
        if number == 1:
            first = cast
            assert f"({careless})" in run("score", folder).stdout.partition("Missing")[2]
            log(1, "close")
        if number == 2:
            kept, retired = (ballot := next(iter(cast.values())))[0], ballot[5]
            log(2, "merge", Statement=kept, With=retired, Text="The merged plan")
            assert "waits a round" in run("score", folder).stderr
        assert f"Round {number} is final" in run("score", folder).stdout
    public = folder / "output/public"
    assert "The merged plan" not in pdf.text(public / "round-2/results-north.pdf")
    assert "The merged plan" in pdf.text(public / "round-3/results-north.pdf")

    # The lost ballot turns up, and is counted late.
    before = score_json(folder, ["waits a round"])
    found = {f"Vote {n}": code for n, code in enumerate(first["north", "W1"], 1)}
    type_in(
        folder / "ballots/round-1/north.xlsx",
        "Ballots",
        [{"Delegate": careless, **found}],
        "Delegate",
    )
    assert "Round 1 has changed, and is now at revision 2" in run("score", folder).stdout
    assert "North 8 9 +1" in pdf.lines(public / "round-1/changes.pdf")
    after = score_json(folder, ["waits a round"])
    assert after["platforms"] == before["platforms"]
    assert after["rounds"][1:] == before["rounds"][1:]

    calls = [
        ("North", "T0", "T0"),
        ("North", "T1", "T0"),
        ("South", "T2", "T3"),
        ("South", "T3", "T3"),
    ]
    calls += [("national", f"T{n}", "T3" if n else "T0") for n in range(4)]
    type_in(
        book,
        "Roll calls",
        [{"Election": e, "Ballot": 1, "District": d, "Vote": v} for e, d, v in calls],
    )
    for code in after["ties"].get("platform", ()):
        log("end", "tiebreak", Statement=code)
    log("end", "ip", District="T1", Amount=500, Text="A great speech")
    type_in(
        folder / "secret/koithuo.xlsx",
        "Koithuo",
        [{"Text": "Free the harbour", "Match": "none"}],
        "Text",
    )
    counts = {"T0": 7, "T1": 1, "T2": 30, "T3": 2, "Koithuo": 3}
    type_in(book, "War chests", [{"Holder": h, "Crowns": n} for h, n in counts.items()], "Holder")
    log("end", "reveal")
    run("score", folder)
    assert "Nothing is awaited" in pdf.text(folder / "output/control/script.pdf")
    assert "1 T2 30" in pdf.lines(public / "prizes.pdf")
    star, chalice, *_ = pdf.page_texts(folder / "output/control/certificates.pdf")
    agents = (folder / "secret/agents.csv").read_text("utf-8-sig").split()
    assert f"awarded to {'Koithuo' if nominee['T3'] in agents else 'T3'}" in star
    assert "The Chalice of Saethryd is awarded to T1" in chalice
