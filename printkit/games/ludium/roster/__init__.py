"""Changing who is in a convention once it has been made."""
