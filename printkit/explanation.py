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
    """This is the cell or the files that the step came from."""


class Section(NamedTuple):
    title: Phrase | str
    steps: Sequence[Step] = ()
    source: object = ""
    text: str = ""
    """The text follows the title. It may be the wording of a statement."""
    columns: Sequence[Phrase | str] = ()
    """If the steps have several figures, each has a heading here."""
    is_secret: bool = False


class ResultLine(NamedTuple):
    """This is a row of results. Its figures link to the explanation of `subject`."""

    subject: str
    name: Phrase | str
    figures: Sequence[object]
    rank: int | None = None
    detail: Phrase | str = ""
    tag: Phrase | str = ""
    size: int | None = None
    """This is the length of the row's bar."""


class Listing(NamedTuple):
    title: Phrase | str
    columns: Sequence[Phrase | str]
    """The first heading is over the names, and the rest are over the figures."""
    lines: Sequence[ResultLine]
    note: Phrase | str = ""


class Results(NamedTuple):
    tabs: Mapping[str, Phrase | str]
    tab: str
    listings: Sequence[Listing]
    caution: Phrase | str = ""
    """A caution may say, for example, that the figures are provisional."""
    is_secret: bool = False
