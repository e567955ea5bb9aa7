"""Typesetting and drawing. Nothing here knows a game."""
