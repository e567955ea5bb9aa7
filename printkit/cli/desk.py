"""Starting the desk, and saying how to reach it."""

import signal
import threading
import webbrowser
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import urlsplit

import click

from printkit.cli.terminal import leave, say
from printkit.desk.hosts import AllowedHosts
from printkit.desk.locking import AlreadyRunning
from printkit.desk.server import Server
from printkit.desk.switching import EventSwitch
from printkit.event.settings import FILE
from printkit.live.event_folders import lobby_folder
from printkit.problems import Refusal, describe


def run_desk(
    folder: Path | None, room: bool, port: int | None, browser: bool, address: str
) -> None:
    server = Server(AllowedHosts(room=room, given=_checked(address)), port)
    if folder is None:
        folder = Path() if Path(FILE).is_file() else lobby_folder()
    try:
        with suppress(KeyboardInterrupt), closing(EventSwitch(server)) as switch:
            key = switch.open(folder).keys.chair
            signal.signal(signal.SIGTERM, signal.default_int_handler)
            link = f"{server.hosts.local}/?key={key}"
            say(f"Chair: {link}")
            if server.hosts.is_shared:
                say(f"Room: {server.hosts.address}")
            if room and not address.startswith("https"):
                say("The room's traffic is not encrypted. Use a network that only the room is on.")
            say("Leave this window open. To stop, press Stop the desk in the browser, or Ctrl+C.")
            if browser:
                threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
            server.wait()
        say("The desk has stopped. Everything that it called saved is in the folder.")
    except AlreadyRunning as running:
        say(f"Chair: {running.link}")
        say("That desk was already running, and goes on as it was started.")
        if room:
            say("To let the room in, use its Network page.")
        if browser:
            webbrowser.open(running.link)
    except Refusal as refusal:
        for line in describe(refusal.problems):
            say(line, err=True)
        leave(False)


def _checked(address: str) -> str:
    try:
        parts = urlsplit(address)
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        sound = False
    if address and (not sound or parts.path.strip("/") or parts.query):
        raise click.UsageError("--address must be a whole site, such as https://desk.example.org.")
    return address.rstrip("/")
