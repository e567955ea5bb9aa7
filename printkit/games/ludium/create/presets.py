"""Settings that `printkit new --preset` starts an event with."""

from typing import Any

PRESETS: dict[str, dict[str, dict[str, Any]]] = {
    # Two hours in one room. Any number of districts from two can cast this ballot.
    "workshop": {
        "rules": {
            "regional_rounds": 0,
            "national_rounds": 2,
            "votes_per_ballot": 3,
            "max_own_votes": 1,
            "national_platform": 3,
            "statements_per_district": 2,
            "speaker_race": False,
            "sacks": 0,
            "agents": False,
            "crowns": False,
            "powers": False,
            "sponsorships": False,
            "side_contests": False,
        },
        "schedule": {
            "start": "10:00",
            "check_in": 10,
            "welcome": 10,
            "writing": 30,
            "voting": 20,
            "after_a_vote": 10,
            "ending": 10,
        },
    }
}
