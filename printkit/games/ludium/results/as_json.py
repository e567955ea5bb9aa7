"""What `score --json` prints. Programs rely on these keys, so none may ever go."""

from typing import Any

from printkit.games.ludium.rules.play import Play
from printkit.games.ludium.rules.prizes import Ending
from printkit.games.ludium.rules.tally import Result, Tally
from printkit.voting.postings import totals


def as_json(play: Play, ending: Ending) -> dict[str, Any]:
    districts = [district.name for district in play.setup.districts]
    ties = {
        "platform": [statement.code for statement in play.platform.tied] if play.platform else [],
        "chalice": list(ending.chalice_tie),
    }
    sacks = None if ending.sacks is None else [pick._asdict() for pick in ending.sacks]
    return {
        "game": "ludium",
        "rounds": [
            {"round": past.number, "final": past.final, "tallies": list(map(_tally, past.tallies))}
            for past in play.counted_rounds
        ],
        "platforms": {scope: [s.code for s in found] for scope, found in play.platforms.items()},
        "ip": totals(play.postings, "ip", districts),
        "koithuo_ip": ending.koithuo_ip,
        "crowns": totals(play.postings, "crowns", districts),
        "elections": {scope: e.winner.code for scope, e in play.elections.items() if e.winner},
        "prizes": {"star": ending.star, "chalice": ending.chalice, "sacks": sacks},
        "ties": {what: tied for what, tied in ties.items() if tied},
    }


def _tally(tally: Tally) -> dict[str, Any]:
    return {
        "scope": tally.scope,
        "valid": len(tally.valid),
        "void": [ballot.voter.code for ballot in tally.void],
        "missing": [delegate.code for delegate in tally.missing],
        "statements": list(map(_result, tally.results)),
    }


def _result(result: Result) -> dict[str, Any]:
    figures = {"votes": result.votes, "rank": result.rank, "ip": result.ip, "bonus": result.bonus}
    return {"code": result.statement.code, **figures}
