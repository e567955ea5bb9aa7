"""New events, and the sample."""
