"""The event folder: its settings, its records, and the one function that writes to it."""
