"""An open event: its snapshots, checking and saving entries, and publishing. It has no Flask."""
