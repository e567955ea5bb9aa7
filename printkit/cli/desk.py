"""Starting the desk, and saying how to reach it."""

import threading
import webbrowser
from pathlib import Path
from urllib.parse import urlsplit

import click

from printkit.cli.terminal import leave, say
from printkit.desk.server import serving
from printkit.problems import Refusal, describe


def run_desk(folder: Path, room: bool, port: int | None, browser: bool, address: str) -> None:
    try:
        parts = urlsplit(address)
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        sound = False
    if address and (not sound or parts.path.strip("/") or parts.query):
        raise click.UsageError("--address must be a whole site, such as https://desk.example.org.")
    try:
        with serving(folder, room, port, address.rstrip("/")) as (desk, serve):
            link = f"{desk.hosts.local}/?key={desk.keys.chair}"
            say(f"Chair: {link}")
            if desk.hosts.is_shared:
                say(f"Room: {desk.hosts.address}")
            if room and not address.startswith("https"):
                say("The room's traffic is not encrypted. Use a network that only the room is on.")
            say("Keep the Chair's link to yourself. Press Ctrl+C to stop.")
            if browser:
                threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
            serve()
    except KeyboardInterrupt:
        say("The desk has stopped. Everything that it called saved is in the folder.")
    except Refusal as refusal:
        for line in describe(refusal.problems):
            say(line, err=True)
        leave(False)
