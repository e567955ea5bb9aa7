"""One private card for each voter, with the key that signs their phone in."""

from collections.abc import Sequence

from printkit.papers.layouts.pieces import Pieces
from printkit.papers.paper import Item, Paper, Printout
from printkit.voting.card_keys import CardKeys
from printkit.voting.voters import Voter

NAME = "voting-cards"
TITLE = "Voting cards"


def voting_cards(voters: Sequence[Voter], keys: CardKeys) -> Paper[object]:
    def printouts(view: object) -> list[Printout]:
        expected = (voter for voter in voters if voter.expected)
        items = [
            Item({"voter": v, "key": keys.of(v.code)}, v.code, (v.code, v.name)) for v in expected
        ]
        return [Printout(items)]

    return Paper(NAME, TITLE, "kit", "private", Pieces(per_sheet=(2, 5)), printouts)
