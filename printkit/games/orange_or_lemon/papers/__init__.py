"""What the game prints, and the drawings that its papers share."""
