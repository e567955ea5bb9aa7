"""Which rows of a registration list to keep. Nobody who cancelled is seated unasked."""

import re
import shlex
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from printkit.language import counted, listed, quoted
from printkit.matching import normalise, unaccented
from printkit.problems import Place, Problems, Refusal, did_you_mean
from printkit.sheets.grid import GridRow
from printkit.sheets.registrations.columns import Export, cell

ANY = "*"

_GONE = (
    r"(refund|cancel|declin|withdr[ae]w|wait(ing)?[ -]?list|storn|abgesagt|absage|abgemeldet|"
    r"erstattet|warteliste|annul|rembours|desist|liste d'attente|anulad|reembols|lista de espera)"
)
_NOT_COMING = re.compile(
    rf"\b{_GONE}|\b(transferred|rejected|deleted|abandoned|no[ -]?show|regrets)\b"
    r"|(\bnot|n't|\bcannot|\bunable to|\bno longer)( be)?( able to)? "
    r"(attend|com(e|ing)|going|make it|there|approved)|\bnicht (teil|dabei|kommen)"
)
_ASKS_IF_COMING = re.compile(
    r"status|statut|estado|rsvp|\battend(ing|ance)?\b|\b(coming|going)\b|\b(will|can) you "
    r"(come|join|be there|make it)|confirmed|teilnahme|\bteil\b|zusage|presence|asist"
)
_NO = re.compile(r"(no|non|nein|nee|n|false|falsch|faux|0|0[.,]00)($|[,;!]|\. | -)|no\.$")
_DOUBT = re.compile(r"(maybe|pending|tentative|unpaid|incomplete|void|expired|vielleicht)\b")
_LONGEST_STATUS = 60
_MOST_STATUSES = 12


@dataclass
class _Filter:
    wanted: set[str] = field(default_factory=set)
    unwanted: set[str] = field(default_factory=set)

    def names(self, value: str) -> bool:
        return ANY in self.wanted or normalise(value) in self.wanted

    def keeps(self, value: str) -> bool:
        return normalise(value) not in self.unwanted and (not self.wanted or self.names(value))


def doubtful(export: Export, column: int) -> list[str]:
    """Return the values in a column that say that someone may not be coming."""
    title, values = unaccented(export.titles[column]), export.values(column)
    is_asked = _ASKS_IF_COMING.search(title)
    if re.match(rf"(is |order |ticket |date )?{_GONE}\w*( at| on| date| am)?\??$", title):
        return [value for value in values if value and not _NO.match(normalise(value))]
    if not is_asked and len(values) > _MOST_STATUSES:  # Comments and addresses are no statuses.
        return [value for value in values if re.fullmatch(rf"{_GONE}l?(ed|iert)", normalise(value))]
    return [
        value
        for value in values
        for plain in [unaccented(value)]
        if (is_asked and (_NO.match(plain) or _DOUBT.match(plain)))
        or (_NOT_COMING.search(plain) and "@" not in value and len(value) <= _LONGEST_STATUS)
    ]


def keep_rows(
    export: Export, where: Sequence[str], names: Collection[int], problems: Problems
) -> tuple[list[GridRow], list[str]]:
    """Return the rows to seat, and sentences on the others. `names` are the name columns."""
    filters = _filters(export, where) if export.lines else {}
    lines, report = list(export.lines), []
    for column, own in filters.items():
        dropped = [line for line in lines if not own.keeps(cell(line, column))]
        lines = [line for line in lines if own.keeps(cell(line, column))]
        if dropped:
            found = listed(map(_shown, export.values(column, dropped)), "or", most=6)
            title = quoted(export.titles[column])
            report.append(f"Left out {counted(len(dropped), 'row')} where {title} is {found}.")
    for column in sorted(export.titles.keys() - names):
        own, values = filters.get(column, _Filter()), export.values(column, lines)
        if open_values := [v for v in doubtful(export, column) if v in values and not own.names(v)]:
            place = export.sheet.place(export.header.number, column)
            problems.error(place, " ".join(_question(export, column, lines, open_values)))
    return lines, report


def _question(export: Export, column: int, lines: list[GridRow], gone: list[str]) -> Iterator[str]:
    title, values = export.titles[column], export.values(column, lines)
    found = listed((f"{quoted(v)} in {counted(values[v], 'row')}" for v in gone), most=6)
    yield f"{quoted(title)} looks like a status, and is {found}."
    rest = [value for value in values if value not in gone]
    keep = [f"{title}={value}" for value in rest]
    drop = [f"{title}!={value}" for value in gone]
    flags = keep if 0 < len(keep) <= len(drop) else drop
    yield f"To leave those people out, add: {' '.join(map(_flag, flags))}"
    yield f"(or, to seat everyone: {_flag(f'{title}={ANY}')})"


def _flag(test: str) -> str:
    """Quote a test for pasting into a terminal. Bash leaves != alone in double quotes."""
    return (
        f"--where {shlex.quote(test)}" if re.search(r'["$`\\]|![^=]', test) else f'--where "{test}"'
    )


def _filters(export: Export, where: Sequence[str]) -> dict[int, _Filter]:
    filters: dict[int, _Filter] = {}
    for test in where:
        column, is_wanted, value = _parse(export, test)
        values = export.values(column)
        if normalise(value) not in map(normalise, values) and not (value == ANY and is_wanted):
            remedy = (
                did_you_mean(value, values) or f" It has {listed(map(_shown, values), most=8)}."
            )
            found = f"{quoted(export.titles[column])} is {_shown(value)} in no row."
            raise Refusal(Place("--where"), found + remedy)
        own = filters.setdefault(column, _Filter())
        (own.wanted if is_wanted else own.unwanted).add(normalise(value))
    return filters


def _parse(export: Export, test: str) -> tuple[int, bool, str]:
    """A heading may itself hold an = or end with a !."""
    for sign in re.finditer("=", test):
        title, value = test[: sign.start()], test[sign.end() :].strip()
        if column := export.column(title):
            return column, True, value
        if column := export.column(title.removesuffix("!")):
            return column, False, value
    if "=" in test:
        raise export.no_such_column(test.partition("=")[0].removesuffix("!"), "--where")
    raise Refusal(Place("--where"), f'{quoted(test)} has no =. Write it as "Status=Attending".')


def _shown(value: str) -> str:
    return quoted(value) if value else "blank"
