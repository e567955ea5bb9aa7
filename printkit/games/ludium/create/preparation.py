"""What a Ludium's organiser fills in before the day."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import ClassVar

from printkit.games.ludium import tables
from printkit.games.ludium.entry_workbooks import spare_codes
from printkit.games.ludium.load.secret import read_people
from printkit.games.ludium.load.setup import read_setup
from printkit.games.ludium.references import noted_name_change, repointed
from printkit.games.ludium.settings import Rules
from printkit.games.preparation import Cells, Preparation, RowEdit, TableColumn
from printkit.matching import normalise
from printkit.problems import Refusal
from printkit.sheets.table import Table, TableSpec
from printkit.voting.codes import starter_codes
from printkit.voting.people import used_codes
from printkit.voting.same_name import is_same_name
from printkit.voting.voters import Voter


class LudiumPreparation(Preparation):
    previews: ClassVar[Mapping[str, str]] = {
        **Preparation.previews,
        "Delegates": "badges",
        "Districts": "signs",
        "Statements": "statement-forms",
        "Phrases": "slips",
    }
    other_previews: ClassVar[Mapping[str, Sequence[str]]] = {
        "Delegates": ("briefings",),
        "Districts": ("statement-forms", "power-cards"),
    }
    open_papers = (
        "briefings", "host-plan", "welcome-script", "check-in", "tokens", "straw-polls",
        "roll-call-sheets", "token-count", "hand-tally",
    )  # fmt: skip
    reserved: ClassVar[Mapping[str, str]] = {"Statements": "Text", "War chests": "Crowns"}
    mentions: ClassVar[Mapping[TableColumn, TableColumn]] = {
        ("War chests", "Holder"): ("Districts", "District"),
        ("Log", "With"): ("Districts", "District"),
        ("Roll calls", "Vote"): ("Districts", "District"),
        ("Agents", "Delegate"): ("Delegates", "Code"),
    }
    about_the_draw = (
        "Picks the Agents: delegates who secretly work for Koithuo, the game's hidden power. They "
        "come from those present, so draw after check-in. The sealed inserts are printed once it "
        "is made."
    )

    @property
    def own(self) -> Sequence[TableSpec]:
        before = tables.DISTRICTS, tables.DELEGATES, tables.STATEMENTS, tables.KOITHUO
        return [spec for spec in before if spec in self.in_use]

    @property
    def drawn(self) -> TableSpec | None:
        return tables.AGENTS if tables.AGENTS in self.in_use else None

    def uses(self, name: str) -> bool:
        return not self._rules.switched_off(name)

    def table(self, spec: TableSpec) -> Table:
        """Return Agents as empty if its draw was made for another event."""
        table = super().table(spec)
        if spec == tables.AGENTS and table.rows:
            with suppress(Refusal):
                if not read_people(self.event, read_setup(self.event)).is_drawn:
                    return replace(table, rows=[], keys=())
        return table

    def first_cells(self, spec: TableSpec) -> Cells:
        if spec == tables.DELEGATES:
            return {"Code": next(spare_codes(self.event))}
        return {"Code": next(self.statement_codes())} if spec == tables.STATEMENTS else {}

    def companions(self, spec: TableSpec, cells: Cells) -> Iterator[tuple[TableSpec, Cells]]:
        name = cells.get("District", "")
        if spec == tables.DISTRICTS and normalise(name) not in self.taken(
            tables.STATEMENTS, "District"
        ):
            for code in islice(self.statement_codes(), self._rules.statements_per_district):
                yield tables.STATEMENTS, {"Code": code, "District": name}

    def following(self, spec: TableSpec, key: str, cells: Cells) -> Iterator[RowEdit]:
        if spec == tables.DELEGATES and (cells.get("Code") or cells.get("Name")):
            row = self.table(spec).keyed()[key]
            now = Voter(cells.get("Code") or row["Code"], cells.get("Name") or row["Name"])
            yield from repointed(self.event, {row["Code"]: now})
            if is_same_name(row["Name"], now.name):  # About any other name, the Chair is asked.
                yield from noted_name_change(self.event, row["Name"], now.name)

    def suggestions(self, spec: TableSpec, column: str, cells: Cells) -> Mapping[str, str]:
        if (spec, column) != (tables.DISTRICTS, "Nominee") or not cells.get("District"):
            return super().suggestions(spec, column, cells)
        people = self.table(tables.DELEGATES)
        return {
            p["Code"]: p["Name"]
            for p in people
            if normalise(p["District"]) == normalise(cells["District"])
        }

    @cached_property
    def _rules(self) -> Rules:
        return self.event.settings.section("rules", Rules)

    def statement_codes(self) -> Iterator[str]:
        taken = used_codes(self.event, tables.STATEMENTS, are_people=False)
        taken |= self.taken(tables.LOG, "Statement") | self.taken(tables.LOG, "With")
        return (code for code in starter_codes() if code not in taken)
