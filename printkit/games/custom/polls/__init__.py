"""The polls, scores and prizes of a game with no Python."""
