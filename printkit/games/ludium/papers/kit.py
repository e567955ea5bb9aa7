"""Everything that is printed before the day, in the order of the print list."""

from printkit.games.ludium.papers import kit_chair, kit_people, kit_room

PAPERS = (*kit_people.PAPERS, *kit_room.PAPERS, *kit_chair.PAPERS)
