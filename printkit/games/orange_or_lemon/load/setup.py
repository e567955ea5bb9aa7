"""Reading the Players, Motions, Votes and Board tables."""

from collections.abc import Iterator
from dataclasses import replace

from printkit.event.remarks import with_remarks_settled
from printkit.games.orange_or_lemon.rules.board import (
    LABELS,
    ROWS,
    SIDES,
    UNDECIDED,
    Lane,
    pair_in,
    parse_label,
    parse_lane,
    parse_side,
)
from printkit.games.orange_or_lemon.rules.moves import SHARED_LANE, shared_lane
from printkit.games.orange_or_lemon.rules.setup import (
    BoardSetup,
    Motion,
    Player,
    Slip,
    no_such_label,
    no_such_lane,
    no_such_motion,
    no_such_player,
    seen_from,
)
from printkit.games.orange_or_lemon.tables import BOARD, MOTIONS, PLAYERS, VOTES
from printkit.language import quoted
from printkit.matching import NO_OR_NOTHING, normalise
from printkit.problems import Answer, Message, Place, Problems, Reference
from printkit.sheets.catalogue import Catalogue
from printkit.sheets.table import Row, Table


def read_setup(tables: Catalogue, problems: Problems) -> BoardSetup:
    """Read every table but Votes, which the kit does not need."""
    players = dict(_players(tables.table(PLAYERS), problems))
    motions = dict(_motions(tables.table(MOTIONS), problems))
    return BoardSetup(players, motions, {}, *_board(tables.table(BOARD), problems))


def with_slips(setup: BoardSetup, tables: Catalogue, problems: Problems) -> BoardSetup:
    rows = with_remarks_settled(tables.table(VOTES), problems)
    return replace(setup, slips=_slips(rows, setup, problems))


def _by_name(table: Table, column: str, problems: Problems) -> Iterator[tuple[str, Row]]:
    first: dict[str, Row] = {}
    for row in table:
        if not row.filled(column, problems):
            continue
        earlier = first.setdefault(normalise(row[column]), row)
        if earlier is row:
            yield normalise(row[column]), row
        else:
            other = earlier.place(column)
            found = Message(f"{quoted(row[column])} is also in ", Reference(other, other.cell))
            problems.error(row.place(column), found + ". Rename or delete one of them.")


def _players(table: Table, problems: Problems) -> Iterator[tuple[str, Player]]:
    for found_by, row in _by_name(table, "Player", problems):
        row.filled("Votes", problems)
        votes = row.integer("Votes", problems, least=0) or 0
        faction = parse_side(row.choice("Faction", problems) or "")
        troops = "" if normalise(row["Troops"]) in NO_OR_NOTHING else row["Troops"]
        player = Player(row["Player"], votes, faction, row["Role"], troops, row["Briefing"], row)
        yield found_by, player


def _motions(table: Table, problems: Problems) -> Iterator[tuple[str, Motion]]:
    for found_by, row in _by_name(table, "Motion", problems):
        text = row.filled("Text", problems)
        stances = {side: stance for side in SIDES if (stance := row.choice(side.title(), problems))}
        is_king = row.choice("Kind", problems) == "king"
        day = row.integer("Day", problems, least=1)
        yield found_by, Motion(row["Motion"], text, is_king, stances, day, row["Proposer"], row)


def _slips(table: list[Row], setup: BoardSetup, problems: Problems) -> dict[str, dict[str, Slip]]:
    players, motions = setup.players, setup.motions
    slips: dict[str, dict[str, Slip]] = {}
    for row in table:
        # A row with no figure at all is a slip still to be typed, not an abstention.
        if not is_typed(row):
            continue
        code, name = row.filled("Motion", problems), row.filled("Player", problems)
        motion, player = motions.get(normalise(code)), players.get(normalise(name))
        if code and not motion:
            problems.error(row.place("Motion"), no_such_motion(code, motions))
        if name and not player:
            problems.error(row.place("Player"), no_such_player(name, players))
        james, william = (row.integer(side.title(), problems, least=0) for side in SIDES)
        if not motion or not player or (james is None and william is None):
            continue
        larger = row.place("James" if (james or 0) > (william or 0) else "William")
        slip = Slip(player.name, james or 0, william or 0, row.place(), larger)
        earlier = slips.setdefault(normalise(code), {}).setdefault(normalise(name), slip)
        if earlier is not slip:
            _report_second_row(earlier, slip, motion, row.place("Player"), problems)
    return slips


def is_typed(votes_row: Row) -> bool:
    return bool(votes_row["James"] or votes_row["William"])


def _report_second_row(
    first: Slip, second: Slip, motion: Motion, cell: Place, problems: Problems
) -> None:
    found = f"{first.player} already votes on {motion.code} in "
    # Within one sheet, the second row may be somebody else's slip under the wrong name.
    elsewhere = (first.source.file, first.source.sheet) != (cell.file, cell.sheet)
    if not elsewhere or (first.james, first.william) != (second.james, second.william):
        other = seen_from(cell, first.source)
        problems.error(cell, Message(found, other, ". Keep one row for each slip."))


def _board(table: Table, problems: Problems) -> tuple[dict[str, Lane], dict[str, Place]]:
    board = dict.fromkeys(LABELS, UNDECIDED)
    sources: dict[str, Place] = {}
    for row in table:
        card = parse_label(row.filled("Card", problems))
        lane = parse_lane(row.filled("Lane", problems))
        if row["Lane"] and not lane:
            problems.error(row.place("Lane"), no_such_lane(row["Lane"]))
        if row["Card"] and not card:
            problems.error(row.place("Card"), no_such_label(row["Card"]))
        elif card in sources:
            other = Reference(sources[card], f"row {sources[card].row}")
            message = Message(f"{card} is also in ", other, ". Keep one row for each card.")
            problems.error(row.place("Card"), message)
        elif card and lane:
            board[card], sources[card] = lane, row.place("Lane")
    return board, sources


def ask_about_shared_lanes(setup: BoardSetup, problems: Problems) -> None:
    """Ask about a row whose two cards start in one lane, which the umpire may have allowed."""
    for _, card in map(pair_in, ROWS):
        if breach := shared_lane(setup.board, card):
            edit = f"take {card} off Board, and begin the Log with a place line with an Override."
            problems.ask(
                setup.board_sources[card],
                f"{breach} If one is mistyped, mend it.",
                SHARED_LANE,
                Answer("allow", "Leave them both there", edit),
                about=[card, setup.board[card].name],
            )
