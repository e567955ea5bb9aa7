"""Tells a ballot sheet's shape from its header, and makes sure that no vote is left unread."""

import re
from collections.abc import Collection

from printkit.language import listed, quoted
from printkit.matching import key
from printkit.problems import Problems, Refusal, column_letters
from printkit.sheets.grid import Broken, Sheet
from printkit.sheets.headers import is_misspelt, is_near
from printkit.voting.ballot import Ballot
from printkit.voting.poll import Nouns
from printkit.voting.read.forms import FormReader, answer_columns
from printkit.voting.read.grids import GridReader, is_mark, option_columns
from printkit.voting.read.headings import Role, bare, vote_number
from printkit.voting.read.items import ItemReader
from printkit.voting.read.known_names import Vocabulary
from printkit.voting.read.lists import ListReader, LongReader
from printkit.voting.read.ranks import RankGridReader
from printkit.voting.read.reader import Reader
from printkit.voting.read.tables import BallotTable, tables_of

_NAMES_OF_AN_ANSWER = ("vote", "votes", "ballot")
_LIKE_VOID = ("Void", "Voided", "Spoilt", "Spoiled", "Invalid")


def read_sheet(
    sheet: Sheet, vocabulary: Vocabulary, items: ItemReader, source: str, problems: Problems
) -> list[Ballot]:
    """A sheet's ballots. Raises `Refusal` when its shape cannot be told."""
    if vocabulary.is_secret and sheet.lines and _is_a_programs_own(sheet, vocabulary):
        return []
    tables = tables_of(sheet, vocabulary, problems)
    if not tables and sheet.lines and not _is_a_programs_own(sheet, vocabulary):
        raise _no_header(sheet, vocabulary.nouns)
    ballots: list[Ballot] = []
    for table in tables:
        _check_misspelt_void(table, problems)
        ballots += _reader(table, vocabulary, items, source, problems).ballots()
    return ballots


def _reader(
    table: BallotTable, vocabulary: Vocabulary, items: ItemReader, source: str, problems: Problems
) -> Reader:
    shared = (table, vocabulary, items, source, problems)
    options = option_columns(table, items)
    marked = [column for column in options if any(map(is_mark, table.values(column)))]
    grid = RankGridReader if vocabulary.is_ranked else GridReader
    if table.turned:
        return grid(*shared, options)
    if votes := list(table.columns(Role.VOTE)):
        if marked:
            raise _two_readings(table, [votes[0], marked[0]])
        _check_unread_votes(table, votes, vocabulary, problems)
        if vocabulary.is_ranked:
            votes.sort(key=lambda column: vote_number(table.header.cells[column]))
        return ListReader(*shared, votes)

    lists, singles = answer_columns(table, items)
    if marked or len(options) > 1:
        if lists:
            raise _two_readings(table, [next(iter(options)), *lists])
        return grid(*shared, options)
    others = table.columns(Role.OTHER)
    option = table.nouns.option
    long = [column for column, title in others.items() if bare(title) == bare(option)]
    named = [
        column
        for column, title in others.items()
        if bare(title) in (*_NAMES_OF_AN_ANSWER, f"{option}s")
    ]
    candidates = sorted({*lists, *long}) or singles or named
    if len(candidates) > 1:
        raise _two_readings(table, candidates)
    if candidates:
        _check_unread_votes(table, candidates, vocabulary, problems)
        if long and not lists:
            return LongReader(*shared, long)
        return FormReader(*shared, candidates[0])
    if options:
        return grid(*shared, options)
    if others and not table.unheaded() and not any(any(table.values(at)) for at in others):
        # A form that nobody has answered yet.
        return ListReader(*shared, [])
    raise Refusal(
        table.sheet.place(table.header.number),
        f"no column here holds votes for this event's {option}s. {_shapes(table.nouns)}",
    )


def _check_unread_votes(
    table: BallotTable, read: Collection[int], vocabulary: Vocabulary, problems: Problems
) -> None:
    """A vote in a column that is not read would leave its ballot short, or let a long one pass."""
    titles = table.columns(Role.OTHER)
    for column in [*titles, *table.unheaded()]:
        if column in read or column not in table.filled_columns:
            continue
        title = titles.get(column, "")
        lines = [line for line in table.lines if column in line.cells]
        coded = [line for line in lines if key(line.cells[column]) in vocabulary.wordings]
        is_beside = min(read) - 1 <= column <= max(read) + 1
        if not coded or not (is_beside or len(coded) == len(lines)):
            continue
        if not title or isinstance(title, Broken) or _is_like_a_vote(title):
            heading = f"is headed {quoted(title)}" if title else "has no heading"
            problems.error(
                table.place(coded[0].number, column),
                f"{quoted(coded[0].cells[column])} looks like a vote, but its column {heading} "
                "and is not read. Head the column like the other votes, or empty it.",
            )
        elif len(coded) == len(lines):
            problems.warning(
                table.heading_place(column),
                f"the column {quoted(title)} holds {table.nouns.option} codes, and is not read. "
                "If they are votes, head it like the other votes.",
            )


def _is_like_a_vote(title: str) -> bool:
    word = re.sub(r"[\d\W]", "", title)
    return not word or (word != title and is_misspelt(word, "Vote")) or key(word) == "vote"


def _check_misspelt_void(table: BallotTable, problems: Problems) -> None:
    if table.columns(Role.VOID):
        return
    for column, title in table.columns(Role.OTHER).items():
        is_alike = len(title.split()) <= 3 and not re.match(r"\S*\d", title)
        if is_alike and any(is_near(title, w) for w in _LIKE_VOID) and any(table.values(column)):
            problems.warning(
                table.heading_place(column),
                f"{quoted(title)} is not read. If it marks void ballots, change it to Void.",
            )


def _is_a_programs_own(sheet: Sheet, vocabulary: Vocabulary) -> bool:
    """Microsoft Forms hides a sheet of its own, and Numbers adds a summary to what it exports."""
    texts = [text for line in sheet.lines for text in line.cells.values()]
    if sheet.hidden:
        return not any(key(t) in vocabulary.voters or key(t) in vocabulary.wordings for t in texts)
    return texts[0].startswith("This document was exported from Numbers")


def _two_readings(table: BallotTable, columns: Collection[int]) -> Refusal:
    names = (f"{column_letters(at)} ({quoted(table.header.cells[at], 30)})" for at in columns)
    return Refusal(
        table.heading_place(min(columns)),
        f"the votes could be in column {listed(names, 'or', most=4)}. Delete whichever holds "
        "none. If each holds one vote, head them Vote 1, Vote 2 and so on.",
    )


def _no_header(sheet: Sheet, nouns: Nouns) -> Refusal:
    place = sheet.place(sheet.lines[0].number)
    hint, voter = "", nouns.voter.capitalize()
    for line in sheet.lines[:20]:
        for column, title in line.cells.items():
            if not hint and len(line.cells) > 1 and is_near(title, voter):
                place = sheet.place(line.number, column)
                hint = f" If {quoted(title)} names the voter, change it to {voter}."
    return Refusal(
        place,
        f"this sheet has data, but no header that printkit knows.{hint} {_shapes(nouns)}",
    )


def _shapes(nouns: Nouns) -> str:
    return (
        f"A pile needs a header with {nouns.voter.capitalize()} and then Vote 1, Vote 2 and so on; "
        f"or a column for each {nouns.option}'s code; or one column with all of a ballot's codes; "
        f"or {nouns.option.capitalize()}, with a row for each vote. "
        "If these are not ballots, move them out of the ballots folder."
    )
