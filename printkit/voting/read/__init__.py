"""Ballot spreadsheets of every shape, read into ballots."""
