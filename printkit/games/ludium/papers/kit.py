"""Everything that is printed before the day, in the order of the print list."""

from printkit.games.ludium.papers import kit_desk, kit_floor, kit_people

PAPERS = (*kit_people.PAPERS, *kit_floor.PAPERS, *kit_desk.PAPERS)
