"""The rulings of Ludium. Pure functions of the tables, in whole numbers."""
