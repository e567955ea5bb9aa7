"""Reading the event's tables into what the rules take."""
