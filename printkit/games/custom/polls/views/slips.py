"""What the Chair's word may name."""

from dataclasses import replace

from printkit.games.custom.polls.actions import ACTIONS
from printkit.games.custom.polls.tables import LOG, SCORES
from printkit.games.custom.polls.terms import PollsSetup
from printkit.games.slips import Slips

_NAMES = ACTIONS.names()
_SLIPS = Slips(LOG, ACTIONS, [("The Chair's word", _NAMES)], _NAMES, [SCORES])


def slips(setup: PollsSetup | None) -> Slips:
    """Options, voters and holders are typed: the first two go by poll, and scores may be secret."""
    polls = [terms for terms, _ in setup.polls] if setup else []
    offers = [(terms.name, f"{terms.name} · {terms.question[:80]}") for terms in polls]
    return replace(_SLIPS, offers={"poll": offers}) if offers else _SLIPS
