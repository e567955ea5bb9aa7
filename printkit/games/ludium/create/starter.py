"""A new Ludium folder: blank, dealt from a roster, or the sample convention."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from printkit.games.base import NewOptions, Rows, Starter
from printkit.games.ludium import tables
from printkit.games.ludium.create.presets import PRESETS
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
_ONE_ROOM, _TABLES_IN_ONE_ROOM = "Main room", 6
_SAMPLE_TITLE = "Ludium: A Better City in Ten Years"


def starter(options: NewOptions, accent: str, problems: Problems) -> Starter:
    rules = replace(Rules(), **PRESETS.get(options.preset, {}).get("rules", {}))
    title, report = _TITLE, list[str]()
    if options.sample:
        title, step, filled = _SAMPLE_TITLE, "printkit kit DIR", _sample(rules)
    elif options.roster:
        step = "look over DIR/event.xlsx, then print everything with: printkit kit DIR"
        filled, report = _from_roster(options, options.roster, rules, problems)
    else:
        step, filled = (
            "fill in Districts and Delegates in DIR/event.xlsx, then: printkit kit DIR",
            {},
        )
    if filled:
        filled[tables.WAR_CHESTS] = _holders(filled[tables.DISTRICTS], filled[tables.DELEGATES])
    if filled and not rules.regional_rounds:
        filled[tables.DISTRICTS] = [
            {**row, "Region": _ONE_ROOM} for row in filled[tables.DISTRICTS]
        ]
        report = [line for line in report if not line.startswith("Regions: ")]
    files = _secret_files(options, filled, accent) if rules.agents else {}
    return Starter(title, step, list(_sheets(filled, rules)), files, report)


def _from_roster(
    options: NewOptions, path: Path, rules: Rules, problems: Problems
) -> tuple[dict[TableSpec, Rows], list[str]]:
    roster = read_roster(path, options.districts, problems, options.choices)
    if roster is None:
        raise Refusal
    codes, each = starter_codes(), rules.statements_per_district
    filled: dict[TableSpec, Rows] = {
        tables.DISTRICTS: roster.districts,
        tables.DELEGATES: roster.delegates,
        tables.STATEMENTS: [
            {"Code": next(codes), "District": row["District"]}
            for row in roster.districts
            for _ in range(each)
        ],
    }
    return filled, [*roster.report, f"Readied {each} statement codes for each district."]


def _sample(rules: Rules) -> dict[TableSpec, Rows]:
    districts, people, statements = (
        sample_rows("ludium", name) for name in ("districts", "delegates", "statements")
    )
    if not rules.regional_rounds:
        districts = districts[:_TABLES_IN_ONE_ROOM]
        names = [row["District"] for row in districts]
        people = [row for row in people if row["District"] in names]
        statements = [
            row
            for name in names
            for row in [s for s in statements if s["District"] == name][
                : rules.statements_per_district
            ]
        ]
    return {tables.DISTRICTS: districts, tables.DELEGATES: people, tables.STATEMENTS: statements}


def _holders(districts: Rows, people: Rows) -> Rows:
    reporters = [REPORTERS] if any(row["Role"] == "reporter" for row in people) else []
    return [
        {"Holder": name} for name in (*(row["District"] for row in districts), KOITHUO, *reporters)
    ]


def _sheets(filled: Mapping[TableSpec, Rows], rules: Rules) -> Iterator[tuple[TableSpec, Rows]]:
    """Yield each sheet, without the columns and Log actions that are switched off."""
    for spec in tables.TABLES:
        columns = tuple(
            column._replace(choices=tuple(c for c in column.choices if not rules.switched_off(c)))
            for column in spec.columns
            if not rules.switched_off(column.name)
        )
        rows = [
            {c: v for c, v in row.items() if not rules.switched_off(c)}
            for row in filled.get(spec, ())
        ]
        if not (spec.secret or rules.switched_off(spec.name)):
            yield spec._replace(columns=columns), rows


def _secret_files(
    options: NewOptions, filled: Mapping[TableSpec, Rows], accent: str
) -> dict[str, bytes]:
    """Keep the secret tables out of event.xlsx, which is open on the Chair's desk all day."""
    aims = sample_rows("ludium", "koithuo") if options.sample else []
    files = {KOITHUO_FILE: starter_workbook([(tables.KOITHUO, aims)], accent)}
    if options.sample:
        seated = [
            (str(p["Code"]), str(p["District"])) for p in filled[tables.DELEGATES] if p["District"]
        ]
        files[secret.AGENTS_FILE] = secret.agents_file(secret.draw_agents(seated, options.random))
    return files
