"""The desk's process, and browsers that outlast it."""

import http.client
import re
import subprocess
import threading
import time

from benchmarks.browser import Browser
from benchmarks.rehearsal.checks import insist

PATIENCE_SECONDS = 600


class Server:
    def __init__(self, printkit, folder):
        self._printkit, self.folder = printkit, folder
        self.port, self.kills, self.is_up = 0, 0, threading.Event()

    def __enter__(self):
        self._start()
        return self

    def __exit__(self, *_):
        with self._process:
            self._process.terminate()

    def kill_and_restart(self):
        self.is_up.clear()
        self.kills += 1
        try:
            with self._process:
                self._process.kill()
            self._start()
        finally:
            self.is_up.set()

    def command(self, name, *flags):
        command = [*self._printkit, name, self.folder, *flags]
        return subprocess.run(command, capture_output=True, encoding="utf-8")

    def _start(self):
        command = [*self._printkit, "desk", self.folder, "--port", str(self.port), "--no-open"]
        self._process = subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8")
        link = re.search(r":(\d+)/\?key=(\w+)", self._process.stdout.readline())
        insist(link, "the desk did not start")
        self.port, self.key = int(link[1]), link[2]
        self.is_up.set()


class Visitor(Browser):
    """Sends again what a killed desk left unanswered. Any other broken connection is a fault."""

    def __init__(self, server, key=""):
        super().__init__(server.port, **({"Authorization": f"Bearer {key}"} if key else {}))
        self._server = server

    def send(self, *request, **options):
        while True:
            kills = self._server.kills
            self._server.is_up.wait()
            try:
                return super().send(*request, **options)
            except (ConnectionError, http.client.HTTPException):
                if self._server.kills == kills:
                    raise
            finally:
                self.close()

    def when_idle(self, path):
        """The page, once it shows no job at work."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while "data-busy>" in (page := self.ask(path)):
            insist(time.monotonic() < deadline, f"{path} is still busy")
            time.sleep(0.25)
        return page
