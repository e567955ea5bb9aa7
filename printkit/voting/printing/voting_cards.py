"""One private card for each voter, with the key that signs their phone in."""

from collections.abc import Sequence
from functools import partial

from printkit.papers.layouts.pieces import Pieces
from printkit.papers.paper import Item, Paper, Printout
from printkit.voting.card_keys import CardKeys
from printkit.voting.voters import Voter

NAME = "voting-cards"
TITLE = "Voting cards"


def voting_cards(voters: Sequence[Voter], keys: CardKeys) -> Paper:
    printouts = partial(_printouts, voters, keys)
    return Paper(NAME, TITLE, "kit", "private", Pieces(per_sheet=(2, 5)), printouts)


def _printouts(voters: Sequence[Voter], keys: CardKeys, view: object) -> list[Printout]:
    items = [
        Item({"voter": voter, "key": keys.of(voter.code)}, voter.code, (voter.code, voter.name))
        for voter in voters
        if voter.expected
    ]
    return [Printout(items)]
