"""What some entries would change, in words."""

from printkit.games.figures import changes
from printkit.games.ludium.desk.figures import figures
from printkit.games.ludium.game import Ludium


def view(after: Ludium, before: Ludium) -> list[str]:
    return changes(figures(before), figures(after))
