"""The limit to shrinking text."""

SMALLEST = 7.0


class Overflow(Exception):
    """Text does not fit its space even at the smallest size. Layouts report it with its cell."""

    def __init__(self, what: str, excess: float, column: str = "") -> None:
        percent = max(1, round(100 * excess))
        super().__init__(f"{what} is about {percent}% too long to fit, even at {SMALLEST:g} pt")
        self.excess = excess
        self.column = column
