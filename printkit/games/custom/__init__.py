"""An organiser's own cards, and the Kingmaker event deck."""
