"""A module for each screen. Each has a `screen`, and is found by being here."""
