"""Whom each line of Scores is for, however the name is spelt."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher

from printkit.language import quoted
from printkit.matching import normalise, normalise_heading, one_line, unaccented
from printkit.problems import Answer, Message, Problems, did_you_mean
from printkit.sheets.names import is_misspelt
from printkit.sheets.table import Row, Table

_MOST_HOLDERS_COMPARED = 200
_ONE_SLIP = 0.88
"""How alike two names are that differ by a letter. Austria and Australia are less so."""
_ANSWERS = (
    Answer("same", "They are one holder", "retype one of them."),
    Answer("apart", "They are two", "list every holder in a sheet named Holders, under Holder."),
)


def holders_of(rows: Sequence[Row], listed: Table, problems: Problems) -> dict[str, str]:
    """Return the name in the standings for each normalised spelling. Report unknown ones."""
    names: dict[str, str] = {}
    for row in listed.rows or rows:
        if name := one_line(row.extra("Holder", problems)):
            names.setdefault(normalise(name), name)
    if not listed.rows:
        return _with_lookalikes_settled(names, rows, problems)
    for row in (row for row in rows if row["Holder"] and normalise(row["Holder"]) not in names):
        is_secret = row.header.spec.secret or listed.spec.secret
        guess = "" if is_secret else did_you_mean(row["Holder"], names.values())
        remedy = guess or " Retype it, or add it there."
        problems.error(row.place("Holder"), f"{row.shown('Holder')} is not in Holders.{remedy}")
    return names


def _with_lookalikes_settled(
    names: Mapping[str, str], rows: Sequence[Row], problems: Problems
) -> dict[str, str]:
    lines = Counter(normalise(row["Holder"]) for row in rows if normalise(row["Holder"]) in names)
    first = {normalise(row["Holder"]): row for row in reversed(rows)}
    settled = dict(names)
    for rarer, commoner in _lookalikes(lines):
        if settled[rarer] != names[rarer]:
            continue
        row, there = first[rarer], first[commoner].place()
        message = f"{quoted(names[rarer])} is spelt almost like {quoted(names[commoner])}, at"
        if row.header.spec.secret:
            message = "this Holder is spelt almost like the one at"
        about = sorted((rarer, commoner))
        choice = problems.ask(
            row.place(), Message(f"{message} ", there, "."), "like holders", *_ANSWERS, about=about
        )
        if choice == "same":
            # The spelling that came first, so that a later line does not rename the holder.
            both = settled[rarer], settled[commoner]
            kept = next(name for name in settled.values() if name in both)
            settled = {typed: kept if name in both else name for typed, name in settled.items()}
    return settled


def _lookalikes(lines: Counter[str]) -> Iterator[tuple[str, str]]:
    """Yield pairs of a rarer spelling and a commoner one."""
    stems: dict[str, str] = {}
    for holder, times in lines.most_common():
        words = re.findall(r"\w+", unaccented(holder).replace("&", " and ")) or [holder]
        words = [word.lstrip("0") or word for word in words if word not in ("the", "team")] or words
        forms = _singulars("".join(words))
        if same := next((stems[form] for form in forms if form in stems), None):
            yield holder, same
            continue
        if len(lines) <= _MOST_HOLDERS_COMPARED:
            for other in dict.fromkeys(stems.values()):
                if _may_be_a_slip(holder, other, is_lone=times == 1 < lines[other]):
                    yield holder, other
        stems |= dict.fromkeys(forms, holder)


def _singulars(name: str) -> list[str]:
    """Return the name and its singulars, with ue, ae and oe as plain u, a and o."""
    endings = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"))
    forms = [name, *(name.removesuffix(old) + new for old, new in endings if name.endswith(old))]
    return [re.sub("(?<=[aou])e(?=..)", "", form) for form in forms if form]


def _may_be_a_slip(holder: str, other: str, is_lone: bool) -> bool:
    """Many real names are alike, so a rough likeness counts only against a lone line."""
    ours, theirs = (set(re.findall(r"\w+", name)) for name in (holder, other))
    if is_lone and ours and theirs and (ours < theirs or theirs < ours):
        return not any(map(str.isdigit, ours ^ theirs))
    if len(set(holder) ^ set(other)) > 4 or re.findall(r"\d+", holder) != re.findall(r"\d+", other):
        return False
    *start, last = holder.split()
    is_series = start and start == other.split()[:-1] and len(last) < 4
    if is_series or not is_misspelt(holder, other):
        return False
    one, two = normalise_heading(holder), normalise_heading(other)
    is_swapped = sorted(one) == sorted(two) and len(one) > 3
    return is_lone or is_swapped or SequenceMatcher(None, one, two).ratio() >= _ONE_SLIP
