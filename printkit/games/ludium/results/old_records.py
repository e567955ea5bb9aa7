"""Results records as format 1 stored them: labels in English, and hashes of Python's `repr`."""

from collections import namedtuple
from typing import Any

from printkit.event.records import digest

_KINDS = {
    "Statement IP": "statement-ip",
    **{f"{kind.title()} ballots": kind for kind in ("valid", "void", "missing")},
}
# Their names and fields were hashed, so these two must never change.
News = namedtuple("News", "round time kind text district other ip")
Pick = namedtuple("Pick", "pick holder crowns")


def figures(old: dict[str, dict[str, Any]]) -> dict[str, dict[str, Any]]:
    new = {_KINDS.get(label, label.lower()): values for label, values in old.items()}
    if places := new.get("place"):
        new["place"] = {code: at if at == "tied" else int(at[:-2]) for code, at in places.items()}
    return new


def content_digest(name: str, content: tuple[Any, ...]) -> str:
    """What format 1 would have stored for a sheet that shows `content`."""
    if name == "news":
        news, stamps, standings = content
        content = tuple(News(*item) for item in news), stamps, {"IP": standings["ip"]}
    elif name in ("prizes", "ending"):
        [(*rest, sacks)] = content
        content = ((*rest, sacks and [Pick(*pick) for pick in sacks]),)
    return digest(repr(content).encode())
