"""A new Ludium folder: blank, dealt from a roster, or the sample convention."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping

from printkit.games.base import NewOptions, Rows, Starter
from printkit.games.ludium import tables
from printkit.games.ludium.create import seating
from printkit.games.ludium.create.fitting import Attendance
from printkit.games.ludium.create.planning import SHORTEST_HOURS, plan_game
from printkit.games.ludium.create.presets import PRESETS
from printkit.games.ludium.create.roster import read_roster
from printkit.games.ludium.load import secret
from printkit.games.ludium.rules.setup import KOITHUO, REPORTERS, Seat
from printkit.games.ludium.settings import Rules
from printkit.options import with_values
from printkit.papers.builtin import sample_rows
from printkit.problems import NOWHERE, Problems, Refusal
from printkit.sheets.table import TableSpec
from printkit.sheets.write import starter_workbook
from printkit.voting.codes import starter_codes

KOITHUO_FILE = "secret/koithuo.xlsx"

_TITLE = "Ludium"
_ONE_ROOM, _TABLES_IN_ONE_ROOM = "Main room", 6
_SAMPLE_TITLE = "Ludium: A Better City in Ten Years"
_SAMPLE_SUBJECT = {
    "topic": "How can our city be a better place to live in ten years?",
    "criteria": "One sentence, which proposes something that the city itself could do.",
}
_STEP_WHEN_BLANK = "fill in Districts and Delegates in DIR/event.xlsx, then: printkit kit DIR"
_USUAL_GROUP = 30
"""The delegates to plan for, when there is neither a list nor a number."""


def starter(options: NewOptions, accent: str, problems: Problems) -> Starter:
    settings = _given(options)
    rules = with_values(Rules(), settings.get("rules", {}))
    title, step, report, plan = _TITLE, _STEP_WHEN_BLANK, list[str](), None
    districts: Rows = []
    people: Rows = []
    if options.sample:
        title, step = _SAMPLE_TITLE, "printkit kit DIR"
        districts, people = _sample_people(rules)
    elif options.roster:
        step = "look over DIR/event.xlsx, then print everything with: printkit kit DIR"
        roster = read_roster(options.roster, options.districts, problems, options.choices, rules)
        if roster is None:
            raise Refusal
        districts, people, report = roster.districts, roster.delegates, roster.report
    if group := _attendance(options, rules, districts, people):
        if rules.uses_regions and len(set(group.regions)) > 1:  # The host has said to keep them.
            settings["rules"] = {**settings.get("rules", {}), "uneven_regions": True}
        rules, planned, plan = plan_game(group, options.hours, settings)
        settings = dict(planned)
    if not rules.uses_regions:
        districts = [{**row, "Region": _ONE_ROOM} for row in districts]
        report = [line for line in report if not line.startswith("Regions: ")]
    filled = _tables(districts, people, rules, options.sample) if districts else {}
    files = _secret_files(options, filled, accent) if rules.agents else {}
    return Starter(title, step, list(_sheets(filled, rules)), files, report, settings, plan)


def _given(options: NewOptions) -> dict[str, Mapping[str, object]]:
    """Lay the host's own settings over the preset's. A length replaces the preset's times."""
    if options.hours is not None and not SHORTEST_HOURS <= options.hours < math.inf:
        message = f"a Ludium takes at least {SHORTEST_HOURS} hours. Give it that many, or more."
        raise Refusal(NOWHERE, message)
    preset = dict(PRESETS[options.preset].settings) if options.preset in PRESETS else {}
    if options.hours:
        preset.pop("schedule", None)
    if options.sample:
        preset["rules"] = {**_SAMPLE_SUBJECT, **preset.get("rules", {})}
    return {
        name: {**preset.get(name, {}), **options.settings.get(name, {})}
        for name in ("rules", "schedule")
    }


def _attendance(
    options: NewOptions, rules: Rules, districts: Rows, people: Rows
) -> Attendance | None:
    """Return whom to plan for. A blank event or the sample needs no plan, unless one is asked."""
    if not (options.roster or options.hours or options.people):
        return None
    if districts:
        delegates = sum(row["Role"] == "delegate" for row in people)
        return Attendance(delegates, list(Counter(row["Region"] for row in districts).values()))
    seats = [Seat("", "")] * min(options.people or _USUAL_GROUP, tables.MOST_PEOPLE)
    total = seating.usual_districts(seats, rules.uses_regions)
    dealt = seating.deal(seats, total, has_regions=rules.uses_regions)
    return Attendance(len(seats), list(dealt.region_sizes.values()))


def _sample_people(rules: Rules) -> tuple[Rows, Rows]:
    districts, people = sample_rows("ludium", "districts"), sample_rows("ludium", "delegates")
    if rules.regional_rounds:
        return districts, people
    names = [row["District"] for row in districts[:_TABLES_IN_ONE_ROOM]]
    return districts[: len(names)], [row for row in people if row["District"] in names]


def _tables(districts: Rows, people: Rows, rules: Rules, is_sample: bool) -> dict[TableSpec, Rows]:
    """The sample's statements are written. Any other event gets a code ready for each."""
    each, codes = rules.statements_per_district, starter_codes()
    written = sample_rows("ludium", "statements") if is_sample else []
    statements: list[Mapping[str, str | int]] = []
    for name in (row["District"] for row in districts):
        if is_sample:
            statements += [row for row in written if row["District"] == name][:each]
        else:
            statements += [{"Code": next(codes), "District": name} for _ in range(each)]
    return {
        tables.DISTRICTS: districts,
        tables.DELEGATES: people,
        tables.STATEMENTS: statements,
        tables.WAR_CHESTS: _holders(districts, people, rules),
    }


def _holders(districts: Rows, people: Rows, rules: Rules) -> Rows:
    holders = [row["District"] for row in districts]
    if rules.agents:
        holders.append(KOITHUO)
    if any(row["Role"] == "reporter" for row in people):
        holders.append(REPORTERS)
    return [{"Holder": name} for name in holders]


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
