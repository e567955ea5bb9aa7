"""Settings that `printkit new --preset` starts an event with."""

from printkit.games.base import Preset

PRESETS = {
    # Any number of districts from three can cast this ballot.
    "workshop": Preset(
        "Two hours in one room: two rounds, with no Agents, money or side contests.",
        {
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
                "writing": 25,
                "typing": 5,
                "voting": 20,
                "after_a_vote": 10,
                "ending": 10,
                "lunch": 0,
            },
        },
    ),
}
