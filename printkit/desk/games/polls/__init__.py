"""The screens of a game of one's own."""
