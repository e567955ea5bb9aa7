"""What some entries would change, in words."""

from printkit.games.custom.desk.figures import figures
from printkit.games.custom.polls.game import WithPolls
from printkit.games.figures import changes


def view(after: WithPolls, before: WithPolls) -> list[str]:
    return changes(figures(before), figures(after))
