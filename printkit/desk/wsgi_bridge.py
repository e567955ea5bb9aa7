"""Running a WSGI application under an ASGI server, with no thread waiting on a client.

a2wsgi's middleware reads and writes from the thread, so a few slow clients would use up them all.
"""

import asyncio
import math
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from heapq import heappop, heappush
from io import BytesIO
from itertools import count
from typing import NamedTuple
from wsgiref.types import WSGIApplication, WSGIEnvironment

from a2wsgi.asgi_typing import HTTPScope, Receive, ReceiveEvent, Send
from a2wsgi.wsgi import Body, build_environ
from werkzeug.exceptions import ClientDisconnected
from werkzeug.test import run_wsgi_app
from werkzeug.wsgi import ClosingIterator

_THREADS = 16
_UPLOAD_THREADS = 64
_MOST_BUFFERED = 1 << 20
"""A larger body is an upload. The guard refuses it unread, unless its sender has a key."""
_CHUNK = 1 << 18
_PROGRESS_BYTES = 1024
"""A client that sends less than this at a time counts as idle."""
_UPLOAD_SILENCE_SECONDS = 60
_PATIENCE_SECONDS = 2
_BETWEEN_REQUESTS_SECONDS = 0.25
"""A browser connects again by itself if a connection is closed between two requests."""


class Lease:
    """Until when a connection keeps its place, should another need it."""

    def __init__(self) -> None:
        self.opened = time.monotonic()
        self.renew()

    def renew(self, seconds: float = _PATIENCE_SECONDS) -> None:
        self.until = time.monotonic() + seconds


class _Answer(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    start: bytes
    rest: ClosingIterator


class WsgiBridge:
    """An ASGI application. A request gets a thread only once its body has come."""

    def __init__(self, app: WSGIApplication) -> None:
        self._app = app
        self._threads = ThreadPoolExecutor(_THREADS, "request")
        self._upload_threads = ThreadPoolExecutor(_UPLOAD_THREADS, "upload")
        self._free_threads, self._tickets = _THREADS, count()
        self._queue: list[tuple[float, int, asyncio.Event]] = []

    async def __call__(self, scope: HTTPScope, receive: Receive, send: Send) -> None:
        loop, lease = asyncio.get_running_loop(), scope["state"]["lease"]
        upload = Body(loop, partial(_receive_upload, receive))
        environ: WSGIEnvironment = dict(build_environ(scope, upload))
        environ["wsgi.errors"] = sys.stderr
        if "HTTP_TRANSFER_ENCODING" in environ:
            environ["wsgi.input_terminated"] = True
        lease.renew()
        is_upload = int(environ.get("CONTENT_LENGTH", 0)) > _MOST_BUFFERED
        while not is_upload:
            event = await receive()
            if event["type"] != "http.request":
                return
            upload.buffer += event["body"]
            if not event["more_body"]:
                environ["wsgi.input"] = BytesIO(upload.buffer)
                break
            is_upload = len(upload.buffer) > _MOST_BUFFERED
            if len(event["body"]) >= _PROGRESS_BYTES:
                lease.renew()
        lease.renew(math.inf)
        try:
            if is_upload:
                answer = await loop.run_in_executor(self._upload_threads, self._answer, environ)
            else:
                answer = await self._answer_in_turn(environ, lease.opened)
        finally:
            lease.renew()
        try:
            await self._send(answer, send, lease)
            lease.renew(_BETWEEN_REQUESTS_SECONDS)
        finally:
            answer.rest.close()

    def close(self) -> None:
        for threads in (self._threads, self._upload_threads):
            threads.shutdown(wait=False)

    async def _answer_in_turn(self, environ: WSGIEnvironment, opened: float) -> _Answer:
        """The oldest connection goes first, so a crowd that is arriving holds up nobody.

        The event loop hands out the turns. Threads that took their own would starve it.
        """
        if self._free_threads:
            self._free_threads -= 1
        else:
            heappush(self._queue, (opened, next(self._tickets), turn := asyncio.Event()))
            await turn.wait()
        try:
            return await asyncio.wrap_future(self._threads.submit(self._answer, environ))
        finally:
            if self._queue:
                heappop(self._queue)[-1].set()
            else:
                self._free_threads += 1

    def _answer(self, environ: WSGIEnvironment) -> _Answer:
        content, status, headers = run_wsgi_app(self._app, environ)
        rest = ClosingIterator(content)
        pairs = [(name.encode("latin-1"), value.encode("latin-1")) for name, value in headers]
        return _Answer(int(status[:3]), pairs, _next_chunk(rest), rest)

    async def _send(self, answer: _Answer, send: Send, lease: Lease) -> None:
        """A long answer is read a chunk at a time, as the client takes it."""
        await send(
            {"type": "http.response.start", "status": answer.status, "headers": answer.headers}
        )
        chunk = answer.start
        while len(chunk) >= _CHUNK:
            await send({"type": "http.response.body", "body": chunk, "more_body": True})
            lease.renew()
            chunk = await asyncio.wrap_future(self._threads.submit(_next_chunk, answer.rest))
        await send({"type": "http.response.body", "body": chunk})


def _next_chunk(content: Iterator[bytes]) -> bytes:
    """Return at least `_CHUNK` bytes, unless they are the last."""
    chunk = bytearray()
    for part in content:
        chunk += part
        if len(chunk) >= _CHUNK:
            break
    return bytes(chunk)


async def _receive_upload(receive: Receive) -> ReceiveEvent:
    """Raise if the client goes or falls silent, so that half a file is never taken for a whole."""
    with suppress(TimeoutError):
        event = await asyncio.wait_for(receive(), _UPLOAD_SILENCE_SECONDS)
        if event["type"] == "http.request":
            return event
    raise ClientDisconnected
