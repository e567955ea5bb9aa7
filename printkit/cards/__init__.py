"""The Cards table, which any game may have."""
