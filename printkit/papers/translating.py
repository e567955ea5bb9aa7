"""What templates use to speak in the event's voice, on paper and on its people's pages."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from markupsafe import Markup

from printkit.language.voice import current_voice

Join = Callable[[list[object]], str]
"""A Join puts words and values together, so that words stay text and a value keeps its look."""


FILTERS: Mapping[str, Any] = {
    "counted": lambda *given, **more: current_voice().counted(*given, **more),
    "listed": lambda *given, **more: current_voice().listed(*given, **more),
    "ordinal": lambda number: current_voice().ordinal(number),
    "number": lambda figure: current_voice().number(figure),
    "signed": lambda number: f"{number:+}".replace("-", "−") if number else "0",
    "worded": lambda word: current_voice().terms.rename(word),
}


def gettext_functions(join: Join) -> dict[str, Callable[..., str]]:
    def gettext(text: str, /, **values: object) -> str:
        return join(list(current_voice().parts(text, values)))

    def ngettext(one: str, many: str, n: int, /, **values: object) -> str:
        voice = current_voice()
        return join(list(voice.parts(voice.plural(one, many, n), {"n": n, **values}, n)))

    # N_ only marks a phrase for the catalogues, for a later _ to translate.
    return {"_": gettext, "ngettext": ngettext, "N_": str}


def join_html(parts: Iterable[Any]) -> str:
    return Markup().join(part if isinstance(part, Markup) else str(part) for part in parts)
