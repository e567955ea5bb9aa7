"""What lies behind a figure, as data that the terminal and the desk each set in their own way."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from printkit.language import Phrase


class Step(NamedTuple):
    what: Phrase | str
    """A plain string is a person's own text."""
    when: Phrase | str = ""
    figures: Sequence[str] = ()
    source: object = ""
    """The cell or files that it came from."""


class Section(NamedTuple):
    title: Phrase | str
    steps: Sequence[Step] = ()
    source: object = ""
    text: str = ""
    """Follows the title, such as the wording of a statement."""
    columns: Sequence[Phrase | str] = ()
    """A heading for each of the steps' figures, where they have several."""
    is_secret: bool = False


class ResultLine(NamedTuple):
    """A row of results. Its figures lead to the explanation of `subject`."""

    subject: str
    name: Phrase | str
    figures: Sequence[object]
    rank: int | None = None
    detail: Phrase | str = ""
    tag: Phrase | str = ""
    size: int | None = None
    """The length of its bar."""


class Listing(NamedTuple):
    """A table of results, as a game's `results` view gives it to the desk."""

    title: Phrase | str
    columns: Sequence[Phrase | str]
    """Over the names, and then over each figure."""
    lines: Sequence[ResultLine]
    note: Phrase | str = ""


class Results(NamedTuple):
    tabs: Mapping[str, Phrase | str]
    tab: str
    listings: Sequence[Listing]
    caution: Phrase | str = ""
    """Such as that these figures are provisional."""
    is_secret: bool = False
