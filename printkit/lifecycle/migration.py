"""Bringing records of formats 1 and 2 up to today's, in memory, when an event is opened.

No other module knows of them. A record is rewritten only when its content next changes, so a folder
may hold several formats at once.
"""

import json
import re
from collections import namedtuple
from collections.abc import Mapping
from typing import Any

from printkit.event.records import FORMAT, Records, digest
from printkit.matching import normalise

Stored = dict[str, Any]
_ROUND = re.compile(r"results-([0-9]+)")
_KINDS = {"Statement IP": "statement-ip"}
_KINDS |= {f"{kind.title()} ballots": kind for kind in ("valid", "void", "missing")}
# Format 1 hashed the `repr` of these, so their names and fields must never change.
_News = namedtuple("News", "round time kind text district other ip")  # type: ignore[name-match]
_Pick = namedtuple("Pick", "pick holder crowns")  # type: ignore[name-match]


def migrate(records: Records) -> None:
    records.upgrade(_upgraded)


def content_digest(records: Records, name: str, *content: Any) -> str:
    """Return what stands for a sheet's content in its record, where that may be secret.

    A digest cannot be converted, so one of format 1 is kept for as long as it fits the content.
    """
    if records.formats.get(name) == 1:
        then = content
        if name == "results-news":
            news, stamps, standings = content
            then = tuple(_News(*item) for item in news), stamps, {"IP": standings["ip"]}
        elif name in ("results-prizes", "results-ending"):
            [(*rest, sacks)] = content
            then = ((*rest, sacks and [_Pick(*pick) for pick in sacks]),)
        if (old := digest(repr(then).encode())) == records.get(name)["figures"]:
            return old
    return digest(json.dumps(content).encode())


def _upgraded(stored: Stored, formats: Mapping[str, int]) -> Stored:
    old = {name: stored[name] for name, number in formats.items() if number < FORMAT}
    new = dict(stored)
    for name, record in old.items():
        if match := re.fullmatch(r"(ballots|poll)-([0-9]+)", name):
            convert = _issued_round if match[1] == "ballots" else _issued_poll
            new[name] = {"number": int(match[2]), "name": match[2], **convert(record)}
        elif isinstance(record, dict) and record.keys() >= {"revision", "figures"}:
            new[name] = _revision(record, formats[name] == 1)
        elif name.startswith("scans-"):
            new[name] = list(map(_scanned_batch, record))
        elif name == "print-list":  # Files that --guides drew over make the kit out of date.
            guided = dict.fromkeys(record.get("guided", ()), "")
            new[name] = {"changed": [], **record, "sources": record.get("sources", {}) | guided}
    if "sources" in old:
        new["sources"] = _sources(old["sources"])
    if formats.get("published", 0) < FORMAT and (published := _published(old, new)):
        new["published"] = published
    if "published-accounts" in old:
        districts = old["published-accounts"]["districts"]
        with_ip = {n: d | {"ip": sum(item[2] for item in d["items"])} for n, d in districts.items()}
        new["published-accounts"] = old["published-accounts"] | {"districts": with_ip}
    elif "published-accounts" not in stored and "results-standings" in old:
        ip = new["results-standings"]["figures"]["ip"]
        districts = {normalise(name): {"members": [], "items": [], "ip": ip[name]} for name in ip}
        after = len(old.get("published", {}).get("final", ()))
        new["published-accounts"] = {"after": after, "districts": districts}
    return new


def _issued_round(old: Stored) -> Stored:
    lists = {printed["scope"]: printed["statements"] for printed in old["lists"]}
    return {
        "lists": lists,
        "fingerprints": {normalise(scope): _fingerprint(lists[scope]) for scope in lists},
        "terms": old.get("limits", {}),
        "rests_on": {"removed": old["removed"], "platforms": old["platforms"]},
        "voters": [[code, "", *seat, 1] for code, seat in old.get("seats", {}).items()],
        "serials": [],
        "printing": old["printing"],
        "is_frozen": old.get("sealed", False),
    }


def _issued_poll(old: Stored) -> Stored:
    terms = dict(old["terms"])
    options = terms.pop("options")
    return {
        "name": terms["name"],
        "lists": {"all": [[code, "", text] for code, text, _ in options]},
        "fingerprints": {"all": _fingerprint(list(old["terms"].values()))},
        "terms": terms | {"costs": [cost for _, _, cost in options]},
        "rests_on": {},
        "voters": [[code, name, "", "all", weight] for code, name, weight in old["voters"]],
        "serials": old["serials"],
        "printing": old["printing"],
        "is_frozen": False,
    }


def _fingerprint(printed: object) -> str:
    return digest(json.dumps(printed).encode())[:16]


def _scanned_batch(old: Stored) -> Stored:
    pages = [page | {"marks": [[*m, 0][:6] for m in page["marks"]]} for page in old["readings"]]
    return {"overrules": [], **old, "readings": pages}


def _revision(old: Stored, has_english_labels: bool) -> Stored:
    new: Stored = old | {"causes": _causes(old.get("causes", ()))}
    for part in ("figures", "previous"):
        if has_english_labels and isinstance(old[part], dict):
            new[part] = {_KINDS.get(kind, kind.lower()): old[part][kind] for kind in old[part]}
            if places := new[part].get("place"):
                new[part]["place"] = {
                    c: n if n == "tied" else int(n[:-2]) for c, n in places.items()
                }
    return new


def _causes(old: list[list[Any]]) -> list[list[Any]]:
    labels = {"ballots": "changes.a-ballot", "settings": "changes.a-setting"}
    return [
        [
            "ballots poll" if group == "ballots" else group,
            key,
            *rest,
            [labels.get(group.split()[0], "changes.an-entry"), {"name": key}],
        ]
        for group, key, *rest in old
    ]


def _sources(old: Stored) -> Stored:
    """Each poll had its own copy of the rows that it rested on. Now a table is one group."""
    new: Stored = {}
    for group, sheets in old.items():
        table = group.partition(" ")[0]
        if table == "Log" and group != table:
            continue
        own = new.setdefault(table if table in ("Polls", "Options", "Voters") else group, [])
        for file, sheet, rows in sheets:
            own.append([file, sheet, {key: [*fact, ""][:3] for key, fact in rows.items()}])
    return new


def _published(old: Stored, new: Stored) -> Stored:
    record, sources = old.get("published", {}), new.get("sources", {})
    rounds = sorted((match[1] for match in map(_ROUND.fullmatch, old) if match), key=int)
    polls: Stored = {name: [None, [], 0, []] for name in rounds}
    polls |= {n: [None, [], 0, _causes(c)] for n, c in record.get("withdrawn", {}).items()}
    polls |= {name: [last, [], 0, []] for name, last in record.get("final", {}).items()}
    for name, poll in old.get("published-polls", {}).items():
        polls[name] = [poll["last"], poll["missing"], poll["expected"], []]
    # Format 1 kept no sources. Its figures tell how many ballots there were, and that play began.
    minimums = {
        f"ballots {n}": sum(new[f"results-{n}"]["figures"]["valid"].values()) for n in rounds
    }
    if rounds or any(name.startswith(("vote-", "order-paper-day-2")) for name in old):
        minimums["Log"] = 0 if rounds else 1
    minimums = {group: least for group, least in minimums.items() if group not in sources}
    figures = record if "boards" in record else record.get("figures", {})
    if not (record or polls or minimums):
        return {}
    return {"polls": polls, "figures": figures, "minimums": minimums}
