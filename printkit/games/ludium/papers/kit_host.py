"""The papers that prepare a host: the plan, the opening slides and the welcome script."""

from functools import partial

from printkit.games.ludium.needs import estimate_needs
from printkit.games.ludium.papers.kit_art import SlideDeck
from printkit.games.ludium.papers.kit_room_plan import room_plan
from printkit.games.ludium.papers.kit_view import Kit
from printkit.games.ludium.slides import opening_slides
from printkit.games.ludium.timetable import in_hours
from printkit.papers.layouts.document import Document
from printkit.papers.paper import Item, Paper, Printout, single


def _host_plan(kit: Kit) -> list[Printout]:
    setup = kit.setup
    values = {
        "needs": estimate_needs(setup),
        "people": setup.people,
        "room_plan": partial(room_plan, setup),
        "in_hours": in_hours,
    }
    return single({**kit.values, **values})


def _slides(kit: Kit) -> list[Printout]:
    slides = opening_slides(kit.setup)
    return [Printout([Item({**kit.values, "slide": slide}, str(slide.title)) for slide in slides])]


def _welcome_script(kit: Kit) -> list[Printout]:
    return single({**kit.values, "slides": opening_slides(kit.setup)})


PAPERS = (
    Paper("host-plan", "Host’s plan", "kit", "control", Document(), _host_plan),
    Paper("slides", "Opening slides", "kit", "public", SlideDeck(), _slides, stock="Projector"),
    Paper("welcome-script", "Welcome script", "kit", "control", Document(size=12), _welcome_script),
)
