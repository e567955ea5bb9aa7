"""A second copy of the open event, from which another laptop can carry on."""
