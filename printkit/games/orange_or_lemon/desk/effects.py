"""What some entries would change, in words."""

from printkit.games.figures import Figure, changes
from printkit.games.orange_or_lemon.desk.figures import figures
from printkit.games.orange_or_lemon.game import OrangeOrLemon


def view(after: OrangeOrLemon, before: OrangeOrLemon) -> list[str]:
    if _kings_votes(after) > _kings_votes(before):
        # Its totals, its winner and even a tie would give away the cards.
        return changes([], [Figure("orange.kings-vote", "counted")])
    return changes(figures(before), figures(after))


def _kings_votes(game: OrangeOrLemon) -> int:
    return sum(division.motion.is_king for division in game.read()[2].divisions)
