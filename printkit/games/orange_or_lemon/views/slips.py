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
from printkit.language import phrase

_GROUPS = {
    "earning": "mob act peace castle speech award fail",
    "cards": "move move-back lobby look",
    "players": "absent defect holds note",
    "umpire": "vote reveal place",
}
SLIPS = Slips(
    LOG,
    ACTIONS,
    [(phrase(f"desk/slips.orange-or-lemon.{n}"), group.split()) for n, group in _GROUPS.items()],
    # Trying a vote or a reveal would show what lies face down.
    _GROUPS["umpire"].split(),
    [VOTES],
)


def slips(setup: BoardSetup, play: BoardPlay) -> Slips:
    absent = play.absent()
    players = [
        (p.name, phrase("desk/slips.orange-or-lemon.away", name=p.name) if away else p.name)
        for away in (False, True)
        for p in play.players
        if (p.name in absent) is away
    ]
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
