"""The workbook of scanned ballots: an entry workbook, already filled in.

A doubtful row's votes are formulas that stay empty until its Confirm cell says yes, in any of the
usual ways. To the reader that is simply a ballot that has not been entered yet.
"""

from collections.abc import Mapping, Sequence

from printkit.problems import column_letters
from printkit.sheets.styling import TEXT_FORMAT, Tab
from printkit.voting.ballot import SCANNED
from printkit.voting.entry_workbook import FIRST_VOTE, VOTE_STYLE, are_numbers, entry_sheet
from printkit.voting.poll import Poll
from printkit.voting.scan.batches import CONFIRM_COLUMN, REFUSED, source_cell
from printkit.voting.scan.findings import ScannedRow
from printkit.voting.voters import Voter

_YES = (
    "yes", "y", "x", "×", "1", "true", "ok", "okay", "confirm", "confirmed", "✓", "✔", "✔\ufe0f",
    "☑", "✅", "ja", "oui", "sí", "si",
)  # fmt: skip
_TO_FILL_IN = {"border": 2, "num_format": TEXT_FORMAT}
_NOTES = (("Why it waits", 90), ("Source", 40))


def scanned_workbook(poll: Poll, rows: Sequence[ScannedRow], accent: str) -> bytes:
    voters = [Voter(*row.voter[:2]) if row.voter else Voter("", "") for row in rows]
    options = [option for listed in poll.lists.values() for option in listed]
    sheet = entry_sheet(poll, SCANNED, voters, options, accent, _NOTES)
    sheet.put_heading(1, CONFIRM_COLUMN, "Confirm", centred=True)
    numeric = are_numbers(options)
    vote_format = "General" if numeric else TEXT_FORMAT
    # The votes are followed by one Extra vote, Void and the check.
    void = FIRST_VOTE + poll.most_votes + 1
    for number, row in enumerate(rows, 2):
        votes = dict(enumerate((int(c) if numeric else c for c in row.votes or ()), FIRST_VOTE))
        if not row.doubts:
            for column, code in votes.items():
                sheet.put(number, column, code, num_format=vote_format, **VOTE_STYLE)
        elif row.votes is not None:
            fits = votes and void not in votes
            _offer(sheet, number, votes if fits else {void: f"{len(votes)} crosses"})
        if row.voter is None:
            sheet.put(number, 1, None, **_TO_FILL_IN)
        sheet.put(number, void + 2, " ".join(row.doubts)[:2000])
        sheet.put(number, void + 3, source_cell(row.source))
    offered = [n for n, row in enumerate(rows, 2) if row.doubts and row.votes is not None]
    if offered:
        sheet.add_prompt(
            " ".join(f"{column_letters(CONFIRM_COLUMN)}{number}" for number in offered),
            "Confirm",
            "Check this row in the review PDF, and type yes. Then retype any vote that is wrong.",
            validate="custom",
            value=f"={_says(offered[0], (*_YES, *REFUSED))}",
            error_message="Type yes, y, x or 1 to count this ballot, or no to set it aside.",
        )
    return sheet.book.content()


def _says(row: int, words: Sequence[str]) -> str:
    # Joining "" turns a number or a ticked box into text. FIND, unlike SEARCH, has no wildcards.
    typed = f'LOWER(TRIM(SUBSTITUTE(${column_letters(CONFIRM_COLUMN)}{row}&"",".","")))'
    return f'ISNUMBER(FIND("|"&{typed}&"|","|{"|".join(words)}|"))'


def _offer(sheet: Tab, row: int, values: Mapping[int, str | int]) -> None:
    sheet.put(row, CONFIRM_COLUMN, None, align="center", **_TO_FILL_IN)
    for column, value in values.items():
        literal = value if isinstance(value, int) else '"' + value.replace('"', '""') + '"'
        formula = f'=IF({_says(row, _YES)},{literal},"")'
        # A space is saved as its result, since a formula without one is an error to the reader.
        sheet.put_formula(row, column, formula, " ", **VOTE_STYLE)
