"""Pictures of what is being typed, made in a worker."""

import base64
import threading
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from flask import abort
from werkzeug import Response

from printkit import commands
from printkit.desk.pages import page
from printkit.desk.state import desk
from printkit.live.jobs import PREVIEW

P = ParamSpec("P")
T = TypeVar("T")

_turn = threading.Lock()
_asked = count(1)
_latest = [0]


def in_worker(work: Callable[Concatenate[Path, P], T], /, *args: P.args, **options: P.kwargs) -> T:
    job = desk.jobs.start(PREVIEW, "Preview", work, *args, **options)
    job.wait()
    return job.value if job.value is not None else abort(500)


def preview_page(make: Callable[[], "commands.preview.PaperPreview"]) -> Response:
    """Skip a preview that further typing has overtaken while it waited."""
    _latest[0] = own = next(_asked)
    with _turn:
        if own != _latest[0]:
            return Response(status=204)
        preview = make()
    picture = base64.b64encode(preview.picture).decode()
    return page("setup-preview.html", preview=preview, picture=picture)
