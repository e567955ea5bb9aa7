"""Polls and scores as data for the desk."""
