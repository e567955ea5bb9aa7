"""A whole simulated Ludium against a running desk, checked by a count of its own."""
