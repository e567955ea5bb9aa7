"""Spreadsheets in and out. Nothing here knows a game."""
