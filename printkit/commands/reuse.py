"""Keeping a document that is already in its place, when setting it again would give the same bytes.

Its templates are always filled in. The layout is then given only what came out, and the key is
made from all that the layout is given, so nothing can reach a page without reaching its key.
"""

import json
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import fields, replace
from functools import cache, cached_property
from importlib.util import find_spec
from itertools import chain
from pathlib import Path
from typing import Any

import printkit
from printkit.event.folder import Event
from printkit.event.records import digest
from printkit.language import TEMPLATES
from printkit.papers.layouts.document import Document
from printkit.papers.paper import Item, Paper, Printout, Rendered
from printkit.papers.press import Press
from printkit.pdf.blocks import Block
from printkit.problems import NOWHERE

RECORD = "reusable"
_LIBRARIES = (
    "PIL", "babel", "fontTools", "fontpkg_spectral", "manimgx_fonts", "manimgx_fonts_cjk",
    "markdown_it", "pymupdf_fonts", "reportlab", "svglib", "uharfbuzz", "xstatic.pkg.font_awesome",
)  # fmt: skip
_PICTURE = "!["


class Reuse:
    """The record says which bytes each key gave, which stays true whatever becomes of the files."""

    def __init__(self, event: Event, press: Press) -> None:
        self._event, self._press = event, press
        self._before: dict[str, dict[str, Any]] = event.records.get(RECORD) or {}
        self._now: dict[str, dict[str, Any]] = {}
        # A fault in a picture is told only once, so later pages may have it too and be silent.
        self._has_warned = False

    def render(self, paper: Paper, printout: Printout, name: str) -> Sequence[Rendered]:
        """`name` is the output's, without its suffix."""
        press, layout, key = self._press.in_colour(printout.colour), paper.layout, ""
        if type(layout) is Document and not layout.content and not printout.whole:
            items = [
                item._replace(context={"filled": press.filled(paper.template_name, item.context)})
                for item in printout.items
            ]
            printout = printout._replace(items=items)
            key = self._key(layout, paper, printout)
            layout = replace(layout, content=_parsed)
        if key and (kept := self._in_place(name, key)):
            self._now[name] = self._before[name]
            return [kept]
        problems = list(press.problems)
        with press.fonts.watching() as missing:
            results = layout.render(press, paper, printout)
        self._has_warned |= problems != list(press.problems)
        # A page with something to warn of is always set again, and so warns again.
        if key and not (missing or self._has_warned or press.dry):
            [result] = results
            details = {part: value for part, value in vars(result).items() if part != "data"}
            self._now[name] = {"key": key, "digest": digest(result.data), "details": details}
        return results

    def remember(self, is_whole: bool) -> None:
        if self._now or self._before:
            self._event.records.put(RECORD, self._now if is_whole else self._before | self._now)

    def _in_place(self, name: str, key: str) -> Rendered | None:
        known = self._before.get(name)
        if known and known["key"] == key:
            root, _, rest = f"{name}{known['details']['suffix']}".partition("/")
            with suppress(OSError):
                data = (self._event.outputs[root] / rest).read_bytes()
                if digest(data) == known["digest"]:
                    return Rendered(data, **known["details"])
        return None

    def _key(self, layout: Document, paper: Paper, printout: Printout) -> str:
        """Empty if the pages show a picture, or anything else that is not plain data."""
        if any(_PICTURE in item.context["filled"].source for item in printout.items):
            return ""
        # Places serve only errors. `str` words a phrase, which as data would be its English.
        items = [(i._replace(place=NOWHERE, cell=None), str(i.label)) for i in printout.items]
        parts = (
            self._basis,
            (layout, paper.name, paper.title, str(paper.title), paper.audience),
            (printout._replace(items=()), str(printout.title), str(printout.stamp), items),
        )
        try:
            return _digest_of(parts)
        except TypeError:
            return ""

    @cached_property
    def _basis(self) -> str:
        """What every document of this run depends on."""
        event, press = self._event, self._press
        return _digest_of(
            (
                (printkit.__version__, _installation()),
                (press.title, press.theme, press.settings, press.export, press.guides, event.look),
                (event.voice.language, event.terms.forms, event.voice.phrases),
                press.logo and (press.logo.picture.digest, press.logo.plate),
                press.fonts.own_digests(),
                {name: _content(event.folder / at) for name, at in press.pictures.icons.items()},
            )
        )


def _parsed(press: Press, item: Item) -> list[Block]:
    return press.parsed(item.context["filled"])


def _digest_of(data: object) -> str:
    """Raises `TypeError` on anything but JSON's values and dataclasses of them."""
    return digest(json.dumps(data, default=_as_data, check_circular=False).encode())


def _as_data(value: Any) -> object:
    kind, names = _shape(value.__class__)
    return {kind: [getattr(value, name) for name in names]}


@cache
def _shape(kind: Any) -> tuple[str, list[str]]:
    """Raises `TypeError` unless it is a dataclass."""
    return f"{kind.__module__}.{kind.__name__}", [field.name for field in fields(kind)]


def _content(path: Path) -> str:
    with suppress(OSError):
        return digest(path.read_bytes())
    return ""


@cache
def _installation() -> str:
    """Changes with any file of printkit, or a library that draws."""
    paths = [str(spec.origin) for name in _LIBRARIES if (spec := find_spec(name))]
    # In a checkout, the built-in wording lies beside the package.
    for folder, folders, names in chain(
        os.walk(Path(printkit.__file__).parent), os.walk(TEMPLATES)
    ):
        folders[:] = [name for name in folders if name != "__pycache__"]
        paths += (f"{folder}/{name}" for name in names)
    found: list[object] = [sys.version]
    for path in sorted(set(paths)):
        with suppress(OSError):
            status = os.stat(path)  # noqa: PTH116
            found.append((path, status.st_size, status.st_mtime_ns))
    return _digest_of(found)
