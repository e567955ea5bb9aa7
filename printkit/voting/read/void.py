"""Which ballots a sheet marks as void: under Void, or in a column that may mean the same."""

import re
from collections.abc import Collection

from printkit.language import counted, quoted
from printkit.matching import NO_OR_NOTHING, NO_WORDS, normalise, unaccented
from printkit.problems import Answer, Problems
from printkit.sheets.names import is_near
from printkit.voting.read.headings import ColumnRole
from printkit.voting.read.tables import BallotTable
from printkit.voting.read.vocabulary import Vocabulary

_GOOD = (
    "ok", "okay", "valid", "fine", "good", "counts", "gültig", "valide", "válido",
    "accepted", "approved", "allowed", "verified", "correct", "admitted", "keep", "pass",
)  # fmt: skip
NOT_VOID = (*_GOOD, *NO_OR_NOTHING, "not void", "not spoilt")
"""Under Void, these say that the ballot counts."""
_DOUBTS = frozenset({"maybe", "perhaps", "unsure", "sure", "check", "checked", "query", "tbc"})
_NEGATIONS = frozenset({"not", "no", "t", "never", "nicht", "non", "pas"})
_LIKE_VOID = (
    "void", "voided", "spoilt", "spoiled", "invalid", "rejected", "cancelled", "canceled",
    "disqualified", "discarded", "excluded", "informal", "ungültig", "nul", "nulo",
    "ignore", "deleted",
)  # fmt: skip
_SAYS_VOID = re.compile(
    rf"(?:ballot |paper |vote )?(?:{'|'.join(_LIKE_VOID)})(?: ballot| paper| vote)?"
    r"|(?:do not|don't|does not|doesn't) count"
)
_LIKE_VALID = ("valid", "ok", "counts", "counted", "accepted", "gültig", "valide", "válido")


def is_not_void(text: str) -> bool:
    return (normalise(text).rstrip(".!") or normalise(text)) in NOT_VOID


def is_doubtful(text: str) -> bool:
    """Return whether a cell under Void may be a remark on a ballot that counts."""
    words = set(re.findall(r"\w+", normalise(text)))
    praises = not words.isdisjoint((*_GOOD, "counted")) and words.isdisjoint(_NEGATIONS)
    return "?" in text or praises or not words.isdisjoint(_DOUBTS)


def ask_about_void_columns(
    table: BallotTable, read: Collection[int], vocabulary: Vocabulary, problems: Problems
) -> None:
    """Ask about columns that may mark void ballots, and fill in `table.voided`."""
    titles = table.columns(ColumnRole.OTHER)
    for column in [*titles, *table.unheaded()]:
        if column in read:
            continue
        title = titles.get(column, "")
        cells = table.cells(column)
        void = {n: t for n, t in cells.items() if _SAYS_VOID.fullmatch(normalise(t).rstrip(".!"))}
        void = {n: t for n, t in void.items() if normalise(t) not in vocabulary.wordings}
        if set(re.findall(r"\w+", normalise(title))) & set(_LIKE_VALID) and len(title.split()) <= 2:
            void |= {n: f"{title} {t}" for n, t in cells.items() if normalise(t) in NO_WORDS}
            table.other_columns.add(column)
        elif _is_like_void(title):
            void = {n: text for n, text in cells.items() if not is_not_void(text)}
            table.other_columns.add(column)
        if not void:
            continue
        name = f"the column {quoted(title)}" if title else "this column with no heading"
        choice = problems.ask(
            table.heading_place(column),
            f"{name} may mark {counted(len(void), 'ballot')} as void.",
            "column like Void",
            Answer("void", "They are void", "give their reasons under Void, and delete it."),
            Answer("count", "They count", "start its heading with _."),
            about=table.about(column),
        )
        if choice == "void":
            table.voided |= {number: str(text) for number, text in void.items()}


def _is_like_void(title: str) -> bool:
    is_short = 0 < len(title.split()) <= 3 and not re.match(r"\S*\d", title)
    return is_short and any(is_near(unaccented(title), unaccented(word)) for word in _LIKE_VOID)
