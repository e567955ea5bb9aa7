"""A new Ludium folder: blank, dealt from a roster, or the sample convention."""

from collections.abc import Mapping
from pathlib import Path
from random import Random

from printkit.games.base import NewOptions, Rows, Starter
from printkit.games.ludium import tables
from printkit.games.ludium.create.roster import read_roster
from printkit.games.ludium.load import secret
from printkit.games.ludium.rules.setup import KOITHUO, REPORTERS
from printkit.games.ludium.settings import Rules
from printkit.papers.builtin import sample_rows
from printkit.problems import Problems, Refusal
from printkit.sheets.table import TableSpec
from printkit.sheets.write import starter_workbook
from printkit.voting.codes import starter_codes

KOITHUO_FILE = "secret/koithuo.xlsx"

_TITLE = "Ludium"
_SAMPLE_TITLE = "Ludium: A Better City in Ten Years"


def starter(options: NewOptions, accent: str, problems: Problems) -> Starter:
    if options.sample:
        return _sample(options.random, accent)
    if options.roster:
        return _from_roster(options.roster, options.districts, accent, problems)
    return Starter(
        _TITLE,
        "fill in Districts and Delegates in DIR/event.xlsx, then: printkit kit DIR",
        _sheets({}),
        _koithuo_file([], accent),
    )


def _from_roster(path: Path, districts: int | None, accent: str, problems: Problems) -> Starter:
    roster = read_roster(path, districts, problems)
    if roster is None:
        raise Refusal
    codes, each = starter_codes(), Rules().statements_per_district
    filled: dict[TableSpec, Rows] = {
        tables.DISTRICTS: roster.districts,
        tables.DELEGATES: roster.delegates,
        tables.STATEMENTS: [
            {"Code": next(codes), "District": row["District"]}
            for row in roster.districts
            for _ in range(each)
        ],
        tables.WAR_CHESTS: _holders(roster.districts, roster.delegates),
    }
    return Starter(
        _TITLE,
        "look over DIR/event.xlsx, then print everything with: printkit kit DIR",
        _sheets(filled),
        _koithuo_file([], accent),
        [*roster.report, f"Readied {each} statement codes for each district."],
    )


def _sample(random: Random, accent: str) -> Starter:
    districts, people = sample_rows("ludium", "districts"), sample_rows("ludium", "delegates")
    filled: dict[TableSpec, Rows] = {
        tables.DISTRICTS: districts,
        tables.DELEGATES: people,
        tables.STATEMENTS: sample_rows("ludium", "statements"),
        tables.WAR_CHESTS: _holders(districts, people),
    }
    agents = secret.draw_agents(
        [(p["Code"], p["District"]) for p in people if p["District"]], random
    )
    return Starter(
        _SAMPLE_TITLE,
        "printkit kit DIR",
        _sheets(filled),
        {
            **_koithuo_file(sample_rows("ludium", "koithuo"), accent),
            secret.AGENTS_FILE: secret.agents_file(agents),
        },
    )


def _holders(districts: Rows, people: Rows) -> Rows:
    reporters = [REPORTERS] if any(row["Role"] == "reporter" for row in people) else []
    return [
        {"Holder": name} for name in (*(row["District"] for row in districts), KOITHUO, *reporters)
    ]


def _sheets(filled: Mapping[TableSpec, Rows]) -> list[tuple[TableSpec, Rows]]:
    return [(spec, filled.get(spec, [])) for spec in tables.TABLES if not spec.secret]


def _koithuo_file(rows: Rows, accent: str) -> dict[str, bytes]:
    """Apart from event.xlsx, which is open on the Chair's desk all day."""
    return {KOITHUO_FILE: starter_workbook([(tables.KOITHUO, rows)], accent)}
