"""Views are the typed data behind the desk's screens."""
