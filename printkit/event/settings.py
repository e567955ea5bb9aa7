"""Reading event.toml, as people really type it."""

import re
import tomllib
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from printkit.decoding import decode
from printkit.language import listed
from printkit.matching import one_line
from printkit.options import ValueType, as_toml, option, options_of, text, whole
from printkit.problems import Message, Place, Problems, Refusal, Remedy, did_you_mean
from printkit.retrying import HELD, retried

FILE = "event.toml"
FORMAT = 1
LONGEST_TITLE = 100

Section = TypeVar("Section")

_BARE = r"""\s*(\w+)\s*=\s*(?!(?i:true|false|yes|no)\b)([^\W\d][^"'“”#]{0,60}?)\s*"""
_BARE_FIELD = r"""\s*(\w+)\s*=\s*(\{[^"'=]{1,60}\})\s*"""
_CURLY = r"""(?m)(=\s*|[\[,]\s*)[“”„‘’"](.*?)[“”‘’"](?=\s*(?:[,\]#]|$))"""
SECTION_HEADING = re.compile(r"\s*\[\s*([^\]]*?)\s*\]")
_PATHS = r"ballots|public|extra_fonts|logo|\w*font|background|image|extends"
_PATH_LINE = re.compile(rf"^\s*(?:\w+\.)?(?:{_PATHS})\s*=.*$", re.MULTILINE)


def _title(value: Any) -> str:
    title = one_line(str(text.parse(value)))
    if len(title) > LONGEST_TITLE:
        raise ValueError(f"at most {LONGEST_TITLE} characters, to fit the top of every page.")
    return title


TITLE = ValueType("text", _title)


def _language(value: Any) -> str:
    code = str(text.parse(value)).replace("_", "-")
    if not re.fullmatch(r"[a-zA-Z]{2,3}(-[a-zA-Z0-9]{2,8})*", code):
        raise ValueError('a language\'s code, such as "de" for German or "fr-CA".')
    return code[:3].lower() + code[3:]


_LANGUAGE = ValueType("text", _language, ("en", "de", "fr", "es"))


@dataclass(frozen=True)
class Basics:
    game: str = option("", "Which game this is.", text)
    format: int = option(FORMAT, "The layout of this folder. Leave it as it is.", whole(1))
    title: str = option("", "Printed at the top of every page.", TITLE)
    language: str = option(
        "en", 'Of what people are handed: "en", "de", "fr", "es", or your own.', _LANGUAGE
    )


@dataclass(frozen=True)
class Folders:
    ballots: str = option(
        "ballots", "Where scorekeepers save ballots, such as a shared drive.", text
    )
    public: str = option("output/public", "Where the files for the floor and the screen go.", text)
    backup: str = option(
        "", "Where the desk keeps a second copy of the event, such as a USB stick.", text
    )


class SettingsText:
    """This reads settings from any TOML text, and raises `Refusal` if it cannot be parsed."""

    def __init__(self, text: str, file: str, problems: Problems) -> None:
        self._problems = problems
        self._text = text
        self._file = file
        self.values = parse_toml(text, file)

    def names(self, section: str = "") -> list[str]:
        """Return the names under `[section]`, or those at the top level."""
        return list(self.values[section] if section else self.values)

    def section(self, name: str, shape: type[Section]) -> Section:
        """Return the settings under `[name]`, or those at the top level if `name` is empty."""
        values = self.values.get(name, {}) if name else self.values
        if not isinstance(values, dict):
            self._problems.error(self.place("", name), f"write [{name}] on a line of its own.")
            return shape()
        parsed = {}
        for setting, declared in options_of(shape).items():
            if setting not in values:
                continue
            try:
                parsed[setting] = declared.holds.parse(values[setting])
            except ValueError as wanted:
                found = f"{setting} is {as_toml(values[setting])[:60]}, but must be "
                self._problems.error(self.place(name, setting), Message(found, wanted.args[0]))
        return shape(**parsed)

    def check_names(self, sections: Mapping[str, type[Any]], owner: str = "this game") -> None:
        """Report every setting that none of `sections` has."""
        homes = {setting: name for name, shape in sections.items() for setting in options_of(shape)}
        for name, shape in sections.items():
            values = self.values.get(name, {}) if name else self.values
            known = [*options_of(shape)]
            if not name:
                known += filter(None, sections)
            if not isinstance(values, dict):
                continue
            for setting in values:
                if setting not in known:
                    where = f"[{name}] has no setting" if name else f"{owner} has no setting"
                    message = f"{where} named {setting}.{_remedy(setting, known, homes)}"
                    self._problems.error(self.place(name, setting), message)

    def place(self, section: str, setting: str) -> Place:
        current = ""
        for number, line in enumerate(self._text.splitlines(), 1):
            if heading := SECTION_HEADING.match(line):
                current = heading[1]
                if not section and current == setting:
                    return Place(self._file, row=number)
            elif current == section and re.match(rf"\s*\"?{re.escape(setting)}\"?\s*=", line):
                return Place(self._file, row=number)
        return Place(self._file)


class SettingsFile(SettingsText):
    def __init__(self, folder: Path, problems: Problems, text: str | None = None) -> None:
        text = decode(_read(folder, problems), FILE) if text is None else text
        super().__init__(text, FILE, problems)
        newer = self.values.get("format")
        if isinstance(newer, int) and newer > FORMAT:
            message = f"this folder has format {newer}, from a newer printkit. Upgrade printkit."
            raise Refusal(self.place("", "format"), message)


def _remedy(setting: str, known: Collection[str], homes: Mapping[str, str]) -> str:
    if setting in homes:
        home = homes[setting]
        return f" Move it under [{home}]." if home else " Move it to the top of the file."
    return did_you_mean(setting, known) or f" The accepted ones are {listed(known)}."


def _read(folder: Path, problems: Problems) -> bytes:
    try:
        return retried((folder / FILE).read_bytes)
    except (FileNotFoundError, NotADirectoryError):
        remedy = Remedy(
            "Name an event folder, or make one with: printkit new GAME DIR", "Restore it."
        )
        if (folder / f"{FILE}.txt").exists():
            rename = f"Rename {FILE}.txt to {FILE}."
            remedy = Remedy(rename, rename)
        raise Refusal(Place(str(folder)), Message(f"there is no {FILE} here. ", remedy)) from None
    except OSError as error:
        problems.error(Place(FILE), f"this file cannot be read: {error.strerror}.", HELD)
        raise Refusal from None


def parse_toml(source: str, file: str) -> dict[str, Any]:
    return _parsed(source, file)[1]


def strict_toml(source: str, file: str) -> str:
    """Return the text as valid TOML, with straight quotes and doubled backslashes."""
    return _parsed(source, file)[0]


def _parsed(source: str, file: str) -> tuple[str, dict[str, Any]]:
    source = "\n".join(re.split(r"\r\n?|\n", source))
    try:
        return (strict := _with_windows_paths(source)), tomllib.loads(strict)
    except (tomllib.TOMLDecodeError, RecursionError, ValueError):
        source = re.sub(_CURLY, r'\1"\2"', source.replace("\u00a0", " "))
    try:
        return (strict := _with_windows_paths(source)), tomllib.loads(strict)
    except (tomllib.TOMLDecodeError, RecursionError, ValueError) as error:
        reason, _, where = str(error).partition(" (at ")
        line = re.match(r"line (\d+)", where)
        remedy = 'Write each setting once, as name = "text", name = 10 or name = true.'
        if reason.startswith("Cannot declare"):
            remedy = "This heading is already higher up. Move these settings under it."
        place = Place(file, row=int(line[1]) if line else source.rstrip().count("\n") + 1)
        typed = source.split("\n")[place.row - 1]
        word = reason == "Invalid value" and re.fullmatch(_BARE, typed)
        if bare := word or re.fullmatch(_BARE_FIELD, typed):
            remedy = f'Put words in quotes: {bare[1]} = "{bare[2]}"'
        raise Refusal(place, f"this line cannot be read ({reason}). {remedy}") from None


def _with_windows_paths(source: str) -> str:
    r"""Keep the backslashes of "D:\new\ballots", which TOML would read as control characters."""

    def doubled(string: re.Match[str]) -> str:
        single = "\\" in string[0].replace("\\\\", "")
        return string[0].replace("\\", "\\\\") if single else string[0]

    return _PATH_LINE.sub(lambda line: re.sub(r'"[^"]*"', doubled, line[0]), source)
