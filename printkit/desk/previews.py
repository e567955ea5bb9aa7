"""Pictures of what is being typed, made in a worker."""

import base64
import threading
from collections.abc import Callable
from itertools import count
from typing import Any

from flask import abort
from werkzeug import Response

from printkit.desk.pages import page
from printkit.desk.state import desk

LANE = "preview"

_turn = threading.Lock()
_asked = count(1)
_latest = [0]


def in_worker(name: str, /, *arguments: object) -> Any:
    """What a function of commands/preview.py gives."""
    job = desk.jobs.start(LANE, name, _call, name, *arguments)
    job.wait()
    return job.value if job.ok else abort(500)


def preview_page(make: Callable[[], Any]) -> Response:
    """Those that further typing has overtaken while they waited are never made."""
    _latest[0] = own = next(_asked)
    with _turn:
        if own != _latest[0]:
            return Response(status=204)
        preview = make()
    picture = base64.b64encode(preview.picture).decode()
    return page("setup-preview.html", preview=preview, picture=picture)


def _call(folder: object, name: str, *arguments: object) -> object:
    from printkit.commands import preview  # Only the worker loads the PDF libraries.

    return getattr(preview, name)(folder, *arguments)
