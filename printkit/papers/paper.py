"""A paper is a template, a layout and a function that says what to print."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from types import GenericAlias
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, Never, Protocol

from printkit.papers.settings import under_print
from printkit.pdf.geometry import Size
from printkit.pdf.overflow import Overflow
from printkit.problem_kinds import DOES_NOT_FIT, Stage
from printkit.problems import NOWHERE, Message, Place

Audience = Literal["public", "private", "control"]

if TYPE_CHECKING:  # The press loads the PDF libraries, which `score --json` never needs.
    from typing_extensions import TypeVar

    from printkit.papers.press import Press

    View = TypeVar("View", contravariant=True, default=Never)
    """What a paper prints from. A bare `Paper` is any one, and cannot be asked for printouts."""
    For = TypeVar("For", bound=Audience, covariant=True, default=Audience)
    Public = TypeVar("Public", covariant=True, default=object)
    Full = TypeVar("Full", covariant=True, default=object)
else:
    from typing import TypeVar

    View, For, Public, Full = map(TypeVar, ("View", "For", "Public", "Full"))

READERS: Mapping[Audience, str] = {
    "public": "Anyone",
    "private": "The person named",
    "control": "Organisers only",
}


class Item(NamedTuple):
    """An item is one person's pack, one card or one slip. Each renders the template once."""

    context: Mapping[str, Any] = {}
    label: str = ""
    """The label names the item in bookmarks, footers and errors."""
    names: tuple[str, ...] = ()
    """`--for` finds the item by any of these."""
    place: Place = NOWHERE
    """This is the cell to shorten if the item's text does not fit."""
    copies: int = 1
    """Only pieces have more than one copy."""
    cell: Callable[[str], Place] | None = None
    """This finds the cell to shorten when an `Overflow` names its column."""
    size: Size | None = None
    """A piece may have its own size, in place of the layout's. Each size gets its own sheets."""
    secret: bool = False
    """Its names rest on a secret table, so no message or file name may give them."""
    peers: tuple[str, ...] = ()
    """When one of these leaves, the rest are all reprinted, so that no secret change stands out."""


class Printout(NamedTuple):
    """A printout is one file of a paper. Blank fields take the paper's own."""

    items: Sequence[Item] = (Item(),)
    name: str = ""
    """This is the path within the audience's folder, with no suffix. `slug` any typed words."""
    title: str = ""
    stamp: str = ""
    """Every page's footer shows this: round, revision and time."""
    provisional: bool = False
    """A provisional file is marked so on every page, and kept in control/ whatever its audience."""
    copies: int = 1
    """The print list says to print the file this many times."""
    whole: Sequence[Item] = ()
    """A reprint's items were picked from these."""
    colour: str = ""
    """A region's or team's colour replaces the event's accent."""


@dataclass(frozen=True)
class Rendered:
    data: bytes
    suffix: str = ".pdf"
    """This follows the printout's name. A layout that makes several files tells them apart here."""
    pages: int = 0
    """This is 0 for a file that is not printed."""
    sides: str = "Either"
    stock: str = ""
    """If set, this replaces the paper's own stock."""
    records: Mapping[str, Any] = field(default_factory=dict)
    """These records must be stored with the printing, such as where its boxes are."""
    sheets: int = 0
    """If 0, each page takes one sheet."""
    otherwise: Mapping[str, int] = field(default_factory=dict)
    """The file would take this many sheets with each other setting under [print]."""
    stands_in: bool = False
    """If true, the file is an alternative to another, and need not be printed."""


class Layout(Protocol):
    def render(self, press: "Press", paper: "Paper", printout: Printout) -> Sequence[Rendered]: ...


@dataclass(frozen=True)
class Paper(Generic[View, For]):
    name: str
    title: str
    stage: Stage
    audience: For
    layout: Layout
    printouts: Callable[[View], Iterable[Printout]]
    """This is given the game's view. A public paper gets the public one, which has no secret."""
    template: str = ""
    """The default is `NAME.md`."""
    stock: str = "Plain paper"
    on_request: bool = False
    """If true, the paper is printed only when `--only` names it."""
    remarks: Callable[["Press", View], Sequence[str]] | None = None
    """This gives what the command says once it has printed the whole paper."""

    if not TYPE_CHECKING:  # Python 3.11 knows no defaults for type parameters.
        __class_getitem__ = classmethod(GenericAlias)

    @property
    def template_name(self) -> str:
        return self.template or f"{self.name}.md"

    @contextmanager
    def fitting(self, press: "Press", item: Item) -> Iterator[None]:
        """Report text that does not fit as an error of this item, and carry on."""
        try:
            with press.drawing(item):
                yield
        except Overflow as overflow:
            where = f"{self.name}, for {item.label}" if item.label else self.name
            remedy = under_print("Shorten it, or choose a larger size under", ".")
            place = item.cell(overflow.column) if item.cell and overflow.column else item.place
            press.problems.error(place, Message(f"{where}: {overflow}. ", remedy), DOES_NOT_FIT)


PublicPaper = Paper[View, Literal["public"]]
GamePaper = PublicPaper[Public] | Paper[Full, Literal["private", "control"]]
"""mypy refuses a public paper in a list of these if its function needs the full view."""


def bind(paper: Paper[View], view: View) -> Paper[None]:
    """Return a paper that has its view already."""
    fields, remarks = dict(vars(paper)), paper.remarks
    fields["printouts"] = lambda _: paper.printouts(view)
    fields["remarks"] = remarks and (lambda press, _: remarks(press, view))
    return Paper(**fields)


def single(context: Mapping[str, Any], **details: Any) -> list[Printout]:
    """Return one file from one rendering of the template. `details` are the printout's."""
    return [Printout([Item(context)], **details)]
