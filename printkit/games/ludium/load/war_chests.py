"""Reading War chests."""

from printkit.event.remarks import with_remarks_settled
from printkit.games.ludium.rules.setup import KOITHUO, REPORTERS, Setup
from printkit.games.ludium.settings import is_off
from printkit.matching import normalise
from printkit.problems import Answer, Problems
from printkit.sheets.table import Table


def read_chests(
    table: Table, setup: Setup, has_koithuo: bool, problems: Problems
) -> dict[str, int]:
    if not setup.rules.crowns:
        for row in [row for row in table if row["Crowns"]][:1]:
            problems.ask(
                row.place("Crowns"),
                is_off("crowns") + ", so War chests is not counted.",
                "switched off",
                Answer("leave", "Leave it out", "clear it, or start its name with _."),
                about=[table.spec.name],
            )
        return {}
    competing = {KOITHUO: has_koithuo, REPORTERS: bool(setup.with_role("reporter"))}
    competing |= {d.name: False for d in setup.left_out} | {d.name: True for d in setup.districts}
    holders = {normalise(name): name for name in competing}
    chests: dict[str, int] = {}
    for row in with_remarks_settled(table, problems):
        crowns = row.integer("Crowns", problems, least=0)
        if crowns is None or not row.filled("Holder", problems):
            continue
        holder, place = holders.get(normalise(row["Holder"])), row.place("Holder")
        if holder is None:
            problems.error(place, setup.why_no_district(row["Holder"]))
        elif holder in chests:
            problems.error(place, f"{holder} is counted twice. Put its total in one row.")
        else:
            chests[holder] = crowns
            if crowns and not competing[holder]:
                problems.ask(
                    place,
                    f"{holder} is not in this game, so this count is not used.",
                    "chest of no player",
                    Answer("leave", "Leave it out", "clear the count."),
                    about=[holder, crowns],
                )
    return chests
