"""A small Ludium that has not begun, for printing kits."""

import tomllib

import tomlkit

from tests.support.cli import write_files

DISTRICTS = """
    District,Region,Nominee
    Oak,Thalo,D1
    Elm,Thalo,
    Ash,Moorland,
"""
DELEGATES = """
    Code,Name,District,Role,Absent
    D1,Łukasz Żółć,Oak,,
    D2,R&D <b> *star* a|b {{ 7*7 }},Oak,,
    D3,Carla Reyes,Elm,,
    D4,Дмитрий Орлов,Ash,,
    D5,Never Came,Ash,,x
    R1,Rita Lens,,reporter,
    J1,Jo Bench,,judge,
"""
PLAYABLE = {"uneven_regions": True, "votes_per_ballot": 7}
"""Ash is alone in its region, and has only its own 7 statements to vote for."""


def small_event(folder, settings="", agents=(), aims=(), **tables):
    """`tables` replace or add CSV files, by name."""
    tables = {"districts": DISTRICTS, "delegates": DELEGATES, **tables}
    values = tomllib.loads(settings)
    values["rules"] = {**PLAYABLE, **values.get("rules", {})}
    return write_files(
        folder,
        {
            "event.toml": tomlkit.dumps({"game": "ludium", **values}),
            "secret/agents.csv": "\n".join(["Delegate", *agents]),
            "secret/koithuo.csv": "\n".join(["Text", *aims]),
            **{f"{name}.csv": rows for name, rows in tables.items()},
        },
    )


def only(*papers):
    return [word for paper in papers for word in ("--only", paper)]
