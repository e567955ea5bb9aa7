"""Voters, options, ballots and counts, for any game. Nothing here knows one."""
