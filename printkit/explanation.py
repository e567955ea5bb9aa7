"""What lies behind a figure, as data that the terminal and the desk each set in their own way."""

from collections.abc import Sequence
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
