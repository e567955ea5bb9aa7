"""Views: the data behind the desk's screens. Each module has `view(game, ...)`."""
