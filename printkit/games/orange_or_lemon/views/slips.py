"""What a Log line may name at this point of the game."""

from dataclasses import replace

from printkit.games.orange_or_lemon.rules import advice
from printkit.games.orange_or_lemon.rules.actions import ACTIONS
from printkit.games.orange_or_lemon.rules.board import LABELS
from printkit.games.orange_or_lemon.rules.play import BoardPlay
from printkit.games.orange_or_lemon.rules.setup import BoardSetup
from printkit.games.orange_or_lemon.tables import LOG, VOTES
from printkit.games.orange_or_lemon.wording import say
from printkit.games.slips import Slips

_GROUPS = {
    "Earning moves": "mob act peace castle speech award fail",
    "Cards": "move move-back lobby look",
    "Players": "absent defect holds note",
    "The umpire's own": "vote reveal place",
}
SLIPS = Slips(
    LOG,
    ACTIONS,
    [(n, group.split()) for n, group in _GROUPS.items()],
    # Trying a vote or a reveal would show what lies face down.
    _GROUPS["The umpire's own"].split(),
    [VOTES],
)


def slips(setup: BoardSetup, play: BoardPlay) -> Slips:
    absent = play.absent()
    names = sorted((player.name for player in play.players), key=lambda name: name in absent)
    players = [(name, f"{name} (absent today)" if name in absent else name) for name in names]
    return replace(
        SLIPS,
        now=str(play.day),
        dates=[(str(day), say("day", day=day)) for day in range(1, play.day + 2)],
        offers={
            "player": players,
            "motion": [(m.code, f"{m.code} · {m.text[:80]}") for m in advice.pending(setup, play)],
            "card": [(card, f"{card} · {play.board[card].name}") for card in LABELS],
        },
    )
