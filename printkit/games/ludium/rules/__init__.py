"""The rulings of Ludium. They use integers and touch no file, clock or random source."""
