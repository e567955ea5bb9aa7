"""Finding the handouts, and parting each one's settings from its text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from printkit.event.folder import Event
from printkit.event.inputs import handout_folders
from printkit.event.settings import SettingsText
from printkit.matching import slugs
from printkit.merge.handouts.settings import HandoutSettings, read_settings
from printkit.merge.tables import is_in_secret_folder
from printkit.papers.builtin import read_prose
from printkit.pdf.event_files import PICTURE_SUFFIXES
from printkit.problems import Place, Problems, Refusal
from printkit.sheets.files import contents_of, label_of

_SUFFIXES = (".md", ".markdown")
_FENCE = re.compile(r"^[^\S\n]*\+{3,}[^\S\n]*$", re.MULTILINE)
_STRAY_SETTING = re.compile(r"^ *(each|audience) *= *[\"“']", re.MULTILINE)
_STRAY_ORDER = re.compile(r"^ *::: *[a-zA-Z]", re.MULTILINE)
_TIGHT_HEADING = re.compile(r"^ {0,3}(#{1,6})(?:[^\W\d_]|\{(?!#))")


@dataclass
class Handout:
    file: str
    name: str
    """Safe in a path, and no other handout's."""
    text: str = ""
    """Its settings are left as blank lines, so that lines keep their numbers."""
    settings: HandoutSettings = field(default_factory=HandoutSettings)
    typed: SettingsText | None = None
    """None when it has no settings, and so no fields."""
    faults: Problems = field(default_factory=Problems)
    """Kept until it is printed, so that they do not stop another paper."""

    @property
    def stem(self) -> str:
        return self.file.rpartition("/")[2].rpartition(".")[0]

    @property
    def title(self) -> str:
        words = " ".join(self.stem.replace("-", " ").replace("_", " ").split())
        return self.settings.title or words[:1].upper() + words[1:]

    def place(self, setting: str) -> Place:
        return self.typed.place("", setting) if self.typed else Place(self.file)


def read_handouts(event: Event, problems: Problems) -> list[Handout]:
    """`problems` is told of the files that are not handouts."""
    files = {
        label: path
        for folder in handout_folders(event)
        for label, path in _markdown_files(folder, folder.name, problems)
    }
    stems = {label: label.partition("/")[2].rpartition(".")[0] for label in files}
    # Two files may differ only in their suffix.
    clash = len(set(stems.values())) < len(stems)
    names = slugs(files if clash else stems.values())
    handouts = [Handout(label, names[label if clash else stems[label]]) for label in files]
    for handout in handouts:
        try:
            _read(event, handout, files[handout.file])
        except Refusal as refusal:
            handout.faults.extend(refusal.problems)
    return handouts


def _read(event: Event, handout: Handout, path: Path) -> None:
    file, faults = handout.file, handout.faults
    if is_in_secret_folder(event, Place(file)):
        raise Refusal(Place(file), "this is a link into secret/. Handouts are for anyone.")
    handout.text = read_prose(path, file, faults)
    lines = re.sub(r"\r\n?", "\n", handout.text)
    before, *rest = _FENCE.split(lines, 2)
    if rest and not before.strip():
        if len(rest) == 1:
            message = "the settings that start here never end. Type +++ on a line after them."
            raise Refusal(Place(file, row=before.count("\n") + 1), message)
        head = before + rest[0]
        handout.typed = SettingsText(head, file, faults)
        handout.settings = read_settings(handout.typed, faults)
        handout.text = "\n" * head.count("\n") + rest[1]
    elif stray := _STRAY_SETTING.search(lines):
        faults.warning(
            Place(file, row=lines.count("\n", 0, stray.start()) + 1),
            f"this line is printed as it is, for anyone. To make {stray[1]} a setting, put it "
            "between two lines of +++ at the very top.",
        )
    elif order := _STRAY_ORDER.search(lines):
        faults.warning(
            Place(file, row=lines.count("\n", 0, order.start()) + 1),
            "this line is printed as it is. To have it obeyed, and fields filled in, "
            "type two lines of +++ at the very top.",
        )
    for number, line in enumerate(re.split(r"\r\n?|\n", handout.text), 1):
        if tight := _TIGHT_HEADING.match(line):
            remedy = "For a heading, type a space after it. To keep it, type \\ before it."
            faults.warning(Place(file, row=number), f"this {tight[1]} prints as it is. {remedy}")


def _markdown_files(folder: Path, prefix: str, problems: Problems) -> Iterator[tuple[str, Path]]:
    for path in contents_of(folder, prefix, problems):
        label = label_of(prefix, path)
        if path.is_dir() and not path.is_symlink():
            yield from _markdown_files(path, label, problems)
        elif path.suffix.lower() in _SUFFIXES:
            yield label, path
        elif path.suffix.lower() not in PICTURE_SUFFIXES:
            remedy = "Save it as plain text with a name that ends in .md, or print it yourself."
            problems.warning(Place(label), f"this file is not in the kit. {remedy}")
