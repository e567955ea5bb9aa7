"""The work behind each function of `printkit.api`."""
