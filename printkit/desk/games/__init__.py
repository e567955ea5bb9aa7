"""Each game's own screens stand together, and import its typed views."""
