"""From the double-click to the first page: make bench-download

The Linux download runs natively, and the Windows one on Wine. tests/platforms/ uses them too.
"""

import os
import shutil
import signal
import statistics
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import printkit
from benchmarks.browser import Browser

DIST = Path(os.environ.get("DIST") or Path(__file__).parent.parent / "dist")
_LIMIT_SECONDS, _RUNS = 3, 5
_PATIENCE_SECONDS = 120
# This stands in for the person's browser. It notes the address or file that it was to open.
_OPENER = '#!/bin/sh\nprintf "%s\\n" "$1" >> "$HOME/opened"\n'


def archive_of(name):
    suffix = ".tar.gz" if name == "linux" else ".zip"
    return DIST / f"printkit-{printkit.__version__}-{name}{suffix}"


class Linux:
    """An unpacked download, on a computer of its own in the folder `scratch`."""

    name, launcher = "linux", "printkit"

    def __init__(self, scratch):
        self.home = scratch / "home"
        (self.home / "Documents").mkdir(parents=True)
        shutil.unpack_archive(archive_of(self.name), scratch / "내려받기 & more (1)")
        [self.folder] = (scratch / "내려받기 & more (1)").iterdir()
        opener = scratch / "bin/xdg-open"
        opener.parent.mkdir()
        opener.write_text(_OPENER, encoding="ascii")
        opener.chmod(0o755)
        self.environment = {
            "HOME": str(self.home),
            "PATH": f"{opener.parent}:{os.defpath}",
            "TMPDIR": str(scratch),
        }
        self.prepare(scratch)

    def prepare(self, scratch):
        self.environment["BROWSER"] = "xdg-open"

    def close(self):
        pass

    def command(self, *arguments):
        return [self.folder / self.launcher, *arguments]

    def one_process(self):
        """Return a printkit command whose own process is the desk, for a test that kills it."""
        return self.command()

    def start(self, *arguments):
        """Start the launcher in its own folder, as a file manager does."""
        return subprocess.Popen(
            self.command(*arguments),
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
        )

    def run(self, *arguments):
        """Return the launcher's exit status and all that it printed."""
        with self.start(*arguments) as process:
            printed = process.stdout.read()
        return process.returncode, printed

    def kill(self, process):
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)

    def opened(self):
        """Return what the desktop has been asked to open."""
        note = self.home / "opened"
        return note.read_text(encoding="utf-8").splitlines() if note.exists() else []

    @contextmanager
    def double_click(self):
        """Yield the launcher's process, the browser that it opened, and the first page."""
        before, deadline = len(self.opened()), time.monotonic() + _PATIENCE_SECONDS
        with self.start() as process:
            try:
                while len(self.opened()) == before:
                    if process.poll() is not None:
                        raise SystemExit(f"The launcher ended:\n{process.stdout.read()}")
                    if time.monotonic() > deadline:
                        raise SystemExit("The launcher opened no browser.")
                    time.sleep(0.01)
                link = urlsplit(self.opened()[-1])
                browser = Browser(link.port)
                yield process, browser, browser.ask(f"{link.path}?{link.query}")
            finally:
                self.kill(process)


class Wine(Linux):
    name, launcher = "windows", "printkit.cmd"

    def prepare(self, scratch):
        self.prefix = scratch / "wine"
        self.environment |= {
            "LANG": "C.UTF-8",
            "WINEPREFIX": str(self.prefix),
            "WINEDEBUG": "-all",
            # Wine is to offer no installers or debugger, and to use the download's C library.
            "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe,winemenubuilder.exe=;ucrtbase=n,b",
        }
        self.prefix.mkdir()
        self._tool("wineserver", "--persistent")
        self._tool("wine", "winecfg", "-v", "win10")

    def close(self):
        self._tool("wineserver", "--kill")
        shutil.rmtree(self.prefix, ignore_errors=True)

    def command(self, *arguments):
        return ["wine", "cmd", "/c", self.launcher, *arguments]

    def one_process(self):
        python = self.folder / "runtime/python.exe"
        # On Wine, Python does not start if its error stream is a file, as it is under pytest.
        piped = ["bash", "-c", 'exec "$@" </dev/null 2> >(cat >&2)', "bash"]
        return [*piped, "wine", python, "-I", "-B", "-X", "utf8", "-m", "printkit"]

    def _tool(self, *command):
        quiet = subprocess.DEVNULL
        subprocess.run(command, env=self.environment, stdout=quiet, stderr=quiet, check=True)


def main():
    for kind in (Linux, Wine):
        if not archive_of(kind.name).exists() or (kind is Wine and not shutil.which("wine")):
            sys.exit("This needs the downloads and Wine. Run make bench-download.")
        with TemporaryDirectory() as scratch:
            download, seconds = kind(Path(scratch)), []
            try:
                for _ in range(_RUNS):
                    start = time.perf_counter()
                    with download.double_click():
                        seconds.append(time.perf_counter() - start)
            finally:
                download.close()
        verdict = "met" if max(seconds) <= _LIMIT_SECONDS else "MISSED"
        print(
            f"{kind.__name__}, double-click to first page: first {seconds[0]:.2f} s,"
            f" median {statistics.median(seconds):.2f} s, limit {_LIMIT_SECONDS} s, {verdict}"
        )


if __name__ == "__main__":
    main()
