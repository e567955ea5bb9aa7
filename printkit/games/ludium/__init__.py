"""Ludium: a two-day political convention."""
