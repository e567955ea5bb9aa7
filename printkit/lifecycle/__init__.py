"""Issuing, closing, publishing and correcting, once for every game."""
