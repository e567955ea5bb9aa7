"""What is said of a handout's copies: each fault once, and never a secret value."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from printkit.language import listed
from printkit.papers.paper import Item
from printkit.pdf.overflow import Overflow
from printkit.problems import Place, Problem, Problems

_QUOTED = re.compile(r'(= |names |no stock )?"(.*?)"(?![^ .,;:])')
_GUESS = re.compile(r" Did you mean .*?\?(?![^ ])")


def report_overflows(
    full: Sequence[tuple[Item, Overflow]], items: Sequence[Item], file: Place, problems: Problems
) -> None:
    """One error for the handout. It names rows by number, since their words may be secret."""
    if not full:
        return
    rows = sorted({item.place for item, _ in full})
    worst = max((overflow for _, overflow in full), key=lambda overflow: overflow.excess)
    remedy = "Shorten it, or choose a larger size."
    if rows == [file]:
        problems.error(file, f"{worst}. {remedy}")
    elif len(rows) == 1:
        problems.error(rows[0], f"on {file}, {worst}. {remedy}")
    else:
        every = len(rows) == len({item.place for item in items})
        which = "every row" if every else listed((row.cell for row in rows), most=8)
        problems.error(file, f"for {which} of {rows[0]._replace(row=0)}, {worst}. {remedy}")


def veiled(problems: Iterable[Problem], typed: str) -> Iterator[Problem]:
    """With nothing quoted but settings, tables, and what `typed` names itself.

    Pictures, icons and layouts quote what they were given, and know nothing of secret tables.
    """

    def veil(quote: re.Match[str]) -> str:
        is_field = quote[2].startswith("{") and quote[2].endswith("}") and quote[2] in typed
        is_art = f"]({quote[2]})" in typed or f":{quote[2]}:" in typed
        return quote[0] if quote[1] or is_field or is_art else "(not shown)"

    for problem in problems:
        message = _QUOTED.sub(veil, problem.message)
        changed = message != problem.message
        yield replace(problem, message=_GUESS.sub("", message)) if changed else problem
