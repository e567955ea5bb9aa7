"""Which rows of a registration list to keep. Nobody who cancelled is seated unasked."""

import re
import shlex
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from printkit.language import counted, listed, quoted
from printkit.matching import normalise, unaccented
from printkit.problems import Message, Place, Problems, Refusal, Remedy, did_you_mean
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
_REFUSES_ANYTHING = re.compile(r"declin|reject|withdr|transferred|deleted|not approved")
"""Under an unknown heading, these words may answer any question at all."""
_DATE_OF_LEAVING = re.compile(rf"(is |order |ticket |date )?{_GONE}\w*( at| on| date| am)?\??$")
_ASKS_IF_COMING = re.compile(
    r"status|statut|estado|rsvp|\battend(ing|ance)?\b|\b(come|coming|going)\b|\bjoin(ing)?\b"
    r"|be there|make it|confirmed|teilnahme|\bteil\b|zusage|presence|asist\w*"
)
_ANSWER_OR_FILLER = re.compile(
    r"\b(reply|response|registration|anmeldung|inscription|inscripcion|attendee|ticket|order|booking"
    r"|guest|delegate|participant|invitation|will|can|are|do|you|i|be|able|plan(ning)?|to|the|this"
    r"|our|us|on|at|event|conference|convention|ludium|game|day|nimmst|nehmen|du|sie|de|d)\b"
)
_OTHER_MATTER = re.compile(
    r"dinner|lunch|meal|breakfast|supper|banquet|drinks|party|reception|\bgala\b|\btour\b|\bbus\b"
    r"|\bcoach\b|shuttle|parking|transport|hotel|accommodation|consent|permission|photo|video"
    r"|filming|newsletter|marketing|mailing|privacy|\bdiet|allerg|shirt|partner|\bbefore\b"
    r"|previous|marital|essen\b|foto|einwillig|\bdiner\b|repas|\bcena\b|comida"
)
_NO = re.compile(r"(no|non|nein|nee|n|false|falsch|faux|0|0[.,]00)($|[,;!]|\. | -)|no\.$")
_NOTHING = re.compile(r"\D{0,4}0+([.,]0+|[.,]-)*(e[-+]\d+)?\D{0,4}|\W*|n/?a|none|null|not .*")
_TOTAL = re.compile(r"((grand |sub)?totals?|sum(me)?|gesamt)[\W\d]*")
_DOUBT = re.compile(r"(maybe|pending|tentative|unpaid|incomplete|void|expired|vielleicht)\b")
_LONGEST_STATUS = 60
_MOST_STATUSES = 12


class StatusDoubt(NamedTuple):
    """The values in a column that say that someone may not be coming."""

    values: Sequence[str] = ()
    is_attendance: bool = False
    """Whether the column is plainly about attendance. If not, everyone is seated by default."""


@dataclass
class _Filter:
    wanted: set[str] = field(default_factory=set)
    unwanted: set[str] = field(default_factory=set)

    def names(self, value: str) -> bool:
        return ANY in self.wanted or normalise(value) in self.wanted

    def keeps(self, value: str) -> bool:
        return normalise(value) not in self.unwanted and (not self.wanted or self.names(value))


def find_doubt(export: Export, column: int) -> StatusDoubt:
    title = unaccented(export.titles[column])
    values = {value: unaccented(value) for value in export.values(column) if value}
    if _DATE_OF_LEAVING.match(title):
        left = [
            v for v, plain in values.items() if not (_NO.match(plain) or _NOTHING.fullmatch(plain))
        ]
        return StatusDoubt(left, True)
    if _OTHER_MATTER.search(title):
        return StatusDoubt()
    is_asked = bool(_ASKS_IF_COMING.search(title))
    # Any further word in the heading may name something else that is attended.
    rest = _ANSWER_OR_FILLER.sub("", _ASKS_IF_COMING.sub("", title))
    is_attendance = not any(map(str.isalpha, rest))
    if not is_asked and len(values) > _MOST_STATUSES:  # Comments and addresses are no statuses.
        values = {
            v: plain for v, plain in values.items() if re.fullmatch(rf"{_GONE}l?(ed|iert)", plain)
        }

    def is_doubtful(plain: str) -> bool:
        if is_asked and (_NO.match(plain) or _DOUBT.match(plain)):
            return True
        if "@" in plain or len(plain) > _LONGEST_STATUS or not _NOT_COMING.search(plain):
            return False
        return is_asked or is_attendance or not _REFUSES_ANYTHING.search(plain)

    return StatusDoubt(
        [value for value, plain in values.items() if is_doubtful(plain)], is_attendance
    )


def keep_rows(
    export: Export,
    where: Sequence[str],
    names: Collection[int],
    name_of: Callable[[GridRow], str],
    problems: Problems,
) -> tuple[list[GridRow], list[str]]:
    """Return the rows to seat, and sentences on the others. `names` are the name columns."""
    filters = _filters(export, where) if export.lines else {}
    lines, report = list(export.lines), []
    if lines and _TOTAL.fullmatch(normalise(name_of(lines[-1]))):
        report.append(f"Left out the last row, {quoted(name_of(lines.pop()))}, as a total.")
    for column, own in filters.items():
        dropped = [line for line in lines if not own.keeps(cell(line, column))]
        lines = [line for line in lines if own.keeps(cell(line, column))]
        if dropped:
            found = listed(map(_shown, export.values(column, dropped)), "or", most=6)
            title = quoted(export.titles[column])
            rows, left = counted(len(dropped), "row"), listed(map(name_of, dropped))
            report.append(f"Left out {rows} where {title} is {found}. That is {left}.")
    for column in sorted(export.titles.keys() - names):
        own, values = filters.get(column, _Filter()), export.values(column, lines)
        doubtful = find_doubt(export, column).values
        if open_values := [v for v in doubtful if v in values and not own.names(v)]:
            place = export.sheet.place(export.header.number, column)
            who = [
                name_of(x)
                for x in lines
                if normalise(cell(x, column)) in map(normalise, open_values)
            ]
            problems.error(place, _question(export.titles[column], values, open_values, who))
    return lines, report


def _question(title: str, values: Counter[str], gone: Sequence[str], who: Sequence[str]) -> Message:
    found = listed((f"{quoted(v)} in {counted(values[v], 'row')}" for v in gone), most=6)
    keep = [f"{title}={value}" for value in values if value not in gone]
    drop = [f"{title}!={value}" for value in gone]
    flags = " ".join(map(_flag, keep if 0 < len(keep) <= len(drop) else drop))
    everyone = _flag(f"{title}={ANY}")
    return Message(
        f"{quoted(title)} looks like a status, and is {found}: {listed(who, most=12)}.",
        Remedy(f" To leave those people out, add: {flags} (or, to seat everyone: {everyone})"),
    )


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
