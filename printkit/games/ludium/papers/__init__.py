"""What Ludium prints, in the order of the print list."""

from printkit.games.ludium.papers import (
    ballots,
    ending,
    kit_chair,
    kit_people,
    kit_room,
    news,
    tallies,
)

PAPERS = tuple(
    paper
    for part in (kit_people, kit_room, kit_chair, ballots, tallies, news, ending)
    for paper in part.PAPERS
)
