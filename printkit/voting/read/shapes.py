"""Tells a ballot sheet's shape from its header, and makes sure that no vote is left unread."""

import re
from collections.abc import Collection

from printkit.language import listed, quoted
from printkit.matching import key
from printkit.problems import Problems, Refusal, column_letters
from printkit.sheets.grid import Broken, Sheet
from printkit.sheets.headers import is_misspelt, is_near
from printkit.voting.ballot import Entry
from printkit.voting.read.blocks import Block, blocks_of
from printkit.voting.read.forms import FormReader, answer_columns
from printkit.voting.read.grids import GridReader, is_mark, statement_columns
from printkit.voting.read.headings import Role, bare
from printkit.voting.read.items import ItemReader
from printkit.voting.read.lists import ListReader, LongReader
from printkit.voting.read.reader import Reader
from printkit.voting.read.vocabulary import Known

_SHAPES = (
    "A pile needs a header with Delegate and then Vote 1, Vote 2 and so on; or a column for each "
    "statement's code; or one column with all of a ballot's codes; or Statement, with a row for "
    "each vote."
)
_NAMES_OF_AN_ANSWER = ("vote", "votes", "statements", "ballot")
_LIKE_VOID = ("Void", "Voided", "Spoilt", "Spoiled", "Invalid")


def read_pile(
    sheet: Sheet, known: Known, items: ItemReader, source: str, problems: Problems
) -> list[Entry]:
    """A sheet's entries. Raises `Refusal` when its shape cannot be told."""
    blocks = blocks_of(sheet, known, problems)
    if not blocks and sheet.lines and not _is_a_programs_own(sheet, known):
        raise _no_header(sheet)
    entries: list[Entry] = []
    for block in blocks:
        _check_misspelt_void(block, problems)
        entries += _reader(block, known, items, source, problems).entries()
    return entries


def _reader(
    block: Block, known: Known, items: ItemReader, source: str, problems: Problems
) -> Reader:
    shared = (block, known, items, source, problems)
    statements = statement_columns(block, items)
    marked = [column for column in statements if any(map(is_mark, block.values(column)))]
    if block.turned:
        return GridReader(*shared, statements)
    if votes := list(block.columns(Role.VOTE)):
        if marked:
            raise _two_readings(block, [votes[0], marked[0]])
        _check_unread_votes(block, votes, known, problems)
        return ListReader(*shared, votes)

    lists, singles = answer_columns(block, items)
    if marked or len(statements) > 1:
        if lists:
            raise _two_readings(block, [next(iter(statements)), *lists])
        return GridReader(*shared, statements)
    others = block.columns(Role.OTHER)
    long = [column for column, title in others.items() if bare(title) == "statement"]
    named = [column for column, title in others.items() if bare(title) in _NAMES_OF_AN_ANSWER]
    candidates = sorted({*lists, *long}) or singles or named
    if len(candidates) > 1:
        raise _two_readings(block, candidates)
    if candidates:
        _check_unread_votes(block, candidates, known, problems)
        if long and not lists:
            return LongReader(*shared, long)
        return FormReader(*shared, candidates[0])
    if statements:
        return GridReader(*shared, statements)
    if others and not block.unheaded() and not any(any(block.values(at)) for at in others):
        # A form that nobody has answered yet.
        return ListReader(*shared, [])
    raise Refusal(
        block.sheet.place(block.header.number),
        f"no column here holds votes for this event's statements. {_SHAPES} "
        "If these are not ballots, move them out of the ballots folder.",
    )


def _check_unread_votes(
    block: Block, read: Collection[int], known: Known, problems: Problems
) -> None:
    """A vote in a column that is not read would leave its ballot short, or let a long one pass."""
    titles = block.columns(Role.OTHER)
    for column in [*titles, *block.unheaded()]:
        if column in read or column not in block.filled_columns:
            continue
        title = titles.get(column, "")
        lines = [line for line in block.lines if column in line.cells]
        coded = [line for line in lines if key(line.cells[column]) in known.wordings]
        is_beside = min(read) - 1 <= column <= max(read) + 1
        if not coded or not (is_beside or len(coded) == len(lines)):
            continue
        if not title or isinstance(title, Broken) or _is_like_a_vote(title):
            heading = f"is headed {quoted(title)}" if title else "has no heading"
            problems.error(
                block.place(coded[0].number, column),
                f"{quoted(coded[0].cells[column])} looks like a vote, but its column {heading} "
                "and is not read. Head the column like the other votes, or empty it.",
            )
        elif len(coded) == len(lines):
            problems.warning(
                block.heading_place(column),
                f"the column {quoted(title)} holds statement codes, and is not read. "
                "If they are votes, head it like the other votes.",
            )


def _is_like_a_vote(title: str) -> bool:
    word = re.sub(r"[\d\W]", "", title)
    return not word or (word != title and is_misspelt(word, "Vote")) or key(word) == "vote"


def _check_misspelt_void(block: Block, problems: Problems) -> None:
    if block.columns(Role.VOID):
        return
    for column, title in block.columns(Role.OTHER).items():
        is_alike = len(title.split()) <= 3 and not re.match(r"\S*\d", title)
        if is_alike and any(is_near(title, w) for w in _LIKE_VOID) and any(block.values(column)):
            problems.warning(
                block.heading_place(column),
                f"{quoted(title)} is not read. If it marks void ballots, change it to Void.",
            )


def _is_a_programs_own(sheet: Sheet, known: Known) -> bool:
    """Microsoft Forms hides a sheet of its own, and Numbers adds a summary to what it exports."""
    texts = [text for line in sheet.lines for text in line.cells.values()]
    if sheet.hidden:
        return not any(key(t) in known.delegates or key(t) in known.wordings for t in texts)
    return texts[0].startswith("This document was exported from Numbers")


def _two_readings(block: Block, columns: Collection[int]) -> Refusal:
    names = (f"{column_letters(at)} ({quoted(block.header.cells[at], 30)})" for at in columns)
    return Refusal(
        block.heading_place(min(columns)),
        f"the votes could be in column {listed(names, 'or', most=4)}. Delete whichever holds "
        "none. If each holds one vote, head them Vote 1, Vote 2 and so on.",
    )


def _no_header(sheet: Sheet) -> Refusal:
    place = sheet.place(sheet.lines[0].number)
    hint = ""
    for line in sheet.lines[:20]:
        for column, title in line.cells.items():
            if not hint and len(line.cells) > 1 and is_near(title, "Delegate"):
                place = sheet.place(line.number, column)
                hint = f" If {quoted(title)} names the voter, change it to Delegate."
    return Refusal(
        place,
        f"this sheet has data, but no header that printkit knows.{hint} {_SHAPES} "
        "If these are not ballots, move them out of the ballots folder.",
    )
