"""What a spreadsheet shows for a value under a number format such as `£#,##0.00` or `d mmmm`."""

import locale
import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from operator import eq, ge, gt, le, lt, ne

from printkit import lazy

_TOKEN = re.compile(
    r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|boolean|am/pm|a/p|e[+-]|y+|m+|d+|h+|s+|.', re.I | re.S
)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)(-?\d+(?:\.\d+)?)\]")
_TESTS = {"<": lt, "<=": le, ">": gt, ">=": ge, "=": eq, "<>": ne}
_TIME_PART = re.compile(r"y+|m+|d+|h+|s+|\[(?:h+|m+|s+)\]", re.I)
_DIGITS = ("0", "#", "?")
_PADDING = {"0": "0", "#": "", "?": " "}
_SECONDS = {"h": 3600, "m": 60, "s": 1}
_EXACT = Context(prec=400, rounding=ROUND_HALF_UP)


def shown_number(number: float, code: str, day_zero: datetime) -> str:
    tokens, signed = _section(number, _sections(code))
    lowered = [token.lower() for token in tokens]
    sign = "-" if signed and number < 0 else ""
    if "boolean" in lowered:
        return "TRUE" if number else "FALSE"
    if any(map(_TIME_PART.fullmatch, tokens)):
        return sign + _time(abs(number), tokens, day_zero)
    if "general" in lowered or "@" in tokens:
        # A column of ordinary width has room for about ten digits.
        general = f"{abs(number):.{15 if abs(number) >= 1e9 else 10}g}".upper()
        return sign + "".join(
            general if t.lower() in ("general", "@") else _words([t]) for t in tokens
        )
    text = _figure(Decimal(f"{abs(number):.15g}").scaleb(2 * tokens.count("%")), tokens)
    return sign + text if re.search("[1-9]", text) else text


def shown_text(text: str, code: str) -> str:
    tokens = _sections(code)[-1]
    return "".join(text if t == "@" else _words([t]) for t in tokens) if "@" in tokens else text


def _sections(code: str) -> list[list[str]]:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def _section(number: float, sections: list[list[str]]) -> tuple[list[str], bool]:
    """Return the part of a format that holds for this number, and whether it takes a minus sign."""
    sections = [section for section in sections[:3] if "@" not in section] or sections[:1]
    usual = [(">" if len(sections) > 2 else ">=", "0"), ("<", "0")]
    for index, section in enumerate(sections):
        stated = next(filter(None, map(_CONDITION.fullmatch, section)), None)
        test, bound = stated.groups() if stated else usual[min(index, 1)]
        if _TESTS[test](number, float(bound)):
            return section, not (test == "<" and float(bound) <= 0)
    return sections[-1], True


def _words(tokens: Sequence[str]) -> str:
    """Return the literal text of tokens. Colours, conditions and padding leave nothing."""
    text = ""
    for token in tokens:
        if token.startswith("[$"):
            text += token[2:-1].partition("-")[0]
        elif len(token) == 1 or token[0] not in "[_*":
            text += token[1:] if token[0] == "\\" else token.strip('"')
    return text


def _figure(number: Decimal, tokens: list[str]) -> str:
    places = [at for at, token in enumerate(tokens) if token in _DIGITS]
    if not places:
        return _words(tokens)
    if "/" in tokens and tokens.index("/") - 1 in places:
        return _fraction(number, tokens)
    for at, token in enumerate(tokens):
        if token.lower() in ("e+", "e-"):
            return _scientific(number, tokens[:at], token, tokens[at + 1 :])
    # A comma between digits groups them, and each one after the last divides by a thousand.
    tokens = list(tokens)
    grouped = "," in tokens[places[0] : places[-1]]
    while tokens[places[-1] + 1 : places[-1] + 2] == [","]:
        number = number.scaleb(-3)
        del tokens[places[-1] + 1]
    tokens = [t for at, t in enumerate(tokens) if t != "," or not places[0] < at < places[-1]]
    point = tokens.index(".") if "." in tokens[: places[-1] + 2] else len(tokens)
    after = tokens[point + 1 :]
    rounded = _EXACT.quantize(number, Decimal(1).scaleb(-sum(t in _DIGITS for t in after)))
    whole, _, decimals = f"{rounded:f}".partition(".")
    text = _whole(whole.lstrip("0"), tokens[:point], grouped)
    digits = iter(decimals.rstrip("0"))
    rest = (next(digits, _PADDING[t]) if t in _DIGITS else _words([t]) for t in after)
    return text + ("." if point < len(tokens) else "") + "".join(rest)


def _whole(digits: str, tokens: list[str], grouped: bool = False) -> str:
    """Digits fill their places from the right, and the first place takes all that are left."""
    places = [at for at, token in enumerate(tokens) if token in _DIGITS]
    pieces = [_words([token]) for token in tokens]
    if not places:
        return "".join(pieces) + digits
    for at in reversed(places[1:]):
        pieces[at], digits = digits[-1:] or _PADDING[tokens[at]], digits[:-1]
    pieces[places[0]] = digits or _PADDING[tokens[places[0]]]
    figure = "".join(pieces[places[0] : places[-1] + 1])
    if grouped:
        figure = re.sub(r"(?<=\d)(?=(?:\d{3})+$)", ",", figure)
    return "".join([*pieces[: places[0]], figure, *pieces[places[-1] + 1 :]])


def _scientific(number: Decimal, before: list[str], mark: str, after: list[str]) -> str:
    whole, _, decimals = "".join(t for t in before if t in (*_DIGITS, ".")).partition(".")
    step = len(whole) or 1
    leading = number.adjusted() if number else 0
    kept = Context(leading % step + 1 + len(decimals), ROUND_HALF_UP).plus(number)
    power = kept.adjusted() // step * step if number else 0
    sign = "-" if power < 0 else mark[1].strip("-")
    return _figure(kept.scaleb(-power), before) + mark[0] + sign + _whole(str(abs(power)), after)


def _fraction(number: Decimal, tokens: list[str]) -> str:
    top = slash = tokens.index("/")
    while top and tokens[top - 1] in _DIGITS:
        top -= 1
    end = slash + 1
    while end < len(tokens) and (tokens[end] in _DIGITS or tokens[end].isdigit()):
        end += 1
    below = "".join(tokens[slash + 1 : end])
    fixed = int(below) if below.isdigit() else 0
    parts = fixed or Fraction(number).limit_denominator(10 ** (len(below) or 1) - 1).denominator
    count = int(_EXACT.to_integral_value(number * parts))
    before, after = tokens[:top], _words(tokens[end:])
    if not any(token in _DIGITS for token in before):
        return f"{_words(before)}{count}/{parts}{after}"
    whole, count = divmod(count, parts)
    text = _whole(str(whole) if whole or not count else "", before)
    return f"{text}{count}/{parts}{after}" if count else text.rstrip() + after


def _time(days: float, tokens: list[str], day_zero: datetime) -> str:
    lowered = [token.lower() for token in tokens]
    decimals = lowered.count("0")
    # A clock shows the second that has begun, and a duration the nearest.
    is_span = any(t[0] == "[" and _TIME_PART.fullmatch(t) for t in tokens)
    seconds = round(days * 86400, decimals if decimals or is_span else 3)
    when = day_zero + timedelta(seconds=seconds)
    hour = (when.hour % 12 or 12) if {"am/pm", "a/p"} & set(lowered) else when.hour
    letters = [t.strip("[")[0] for t in lowered if _TIME_PART.fullmatch(t)]
    fraction = iter(f"{when.microsecond:06}")
    text, index = "", 0
    for token, low in zip(tokens, lowered, strict=True):
        if not _TIME_PART.fullmatch(token):
            halves = token.split("/") if low in ("am/pm", "a/p") else [_words([token])] * 2
            text += next(fraction, "0") if token == "0" else halves[when.hour >= 12]
            continue
        letter, width = letters[index], len(low.strip("[]"))
        is_minute = letters[index - 1 : index] == ["h"] or letters[index + 1 : index + 2] == ["s"]
        index += 1
        if low[0] == "[":
            text += f"{int(seconds // _SECONDS[letter]):0{width}}"
        elif letter == "y":
            text += f"{when.year % 100:02}" if width < 3 else str(when.year)
        elif letter in "md" and width > 2:
            text += _name(when, letter, width, tokens)
        else:
            month = when.minute if is_minute else when.month
            value = {"m": month, "d": when.day, "h": hour, "s": when.second}[letter]
            text += f"{value:0{min(width, 2)}}"
    return text


def _name(when: datetime, letter: str, width: int, tokens: list[str]) -> str:
    """Name the month or weekday in the format's language, which `[$-407]` makes German."""
    tag = next((t[:-1].partition("-")[2] for t in tokens if t.startswith("[$")), "")
    if re.fullmatch("[0-9A-Fa-f]{3,}", tag):
        tag = locale.windows_locale.get(int(tag, 16) & 0xFFFF, "")
    language = re.split("[-_]", tag)[0]
    name = when.strftime({"m": "%B", "d": "%A"}[letter])[: 3 if width == 3 else None]
    if language not in ("", "en", "x") and lazy.babel.localedata.exists(language):
        pattern = {"m": "M", "d": "E"}[letter] * min(width, 4)
        name = lazy.babel_dates.format_date(when, pattern, language)
    return name[:1] if (letter, width) == ("m", 5) else name
