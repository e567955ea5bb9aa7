"""Editing one of the event's text files: a draft is previewed, and then saved."""

from pathlib import Path
from typing import NamedTuple

from printkit.event import writing
from printkit.papers.builtin import read_prose
from printkit.problems import Place, Refusal


class Draft(NamedTuple):
    name: str
    """This is the file's path in the event, such as handouts/rules.md."""
    text: str
    based_on: str
    """This is the text that the file had when the editing began."""

    def save(self, folder: Path) -> None:
        """Raise `Refusal`, and change nothing, if the file is not as the person last saw it."""
        with writing.exclusive(folder):
            if saved_text(folder, self.name) != self.based_on:
                message = "someone changed this just now. Look it over, and try again."
                raise Refusal(Place(self.name), message)
            try:
                writing.replace(folder / self.name, self.text.encode())
            except OSError as error:
                remedy = "Close it in any other program, and try again."
                message = f"{self.name} could not be saved ({error.strerror}). {remedy}"
                raise Refusal(Place(self.name), message) from None


def saved_text(folder: Path, name: str) -> str:
    return read_prose(folder / name, name)
