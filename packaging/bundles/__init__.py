"""Building the downloads, each of which holds Python, printkit and all that they need."""
