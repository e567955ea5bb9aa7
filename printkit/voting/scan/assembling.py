"""Putting pages together into ballots, and deciding which of them a person must see."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from printkit.language import counted, listed
from printkit.matching import normalise
from printkit.papers.layouts.form_map import FormMap, Tag, holder_token
from printkit.voting.entry_workbook import heading
from printkit.voting.poll import Poll
from printkit.voting.scan.findings import CORRECTION, DecodedPage, Doubt, ScannedRow, places_of
from printkit.voting.scan.odd_marks import outliers
from printkit.voting.voters import Voter

_DOUBT_SENTENCES = {
    Doubt.FAINT: "A faint or small mark at {}.",
    Doubt.HEAVY: "A much heavier mark than the others at {}: it may be scribbled out.",
    Doubt.OUTSIDE: "A mark beside or around the box at {}.",
    Doubt.CORRECTED: "The voter crossed “I changed my mind”.",
    Doubt.STREAK: "A streak or crease runs through {}, or a mark there is one straight line.",
    Doubt.HIDDEN: "The picture is hidden or unclear at {}.",
}


@dataclass(frozen=True)
class ScannedPage:
    """This is one picture of a page, with its marks compared with the rest of the ballot."""

    reading: DecodedPage
    tag: Tag
    clear: frozenset[str]
    doubts: Mapping[str, Doubt]


@dataclass(frozen=True)
class ScannedBallot:
    identity: str
    """Every scan of one person's ballot has the same identity."""
    row: ScannedRow
    pages: Sequence[ScannedPage]

    @property
    def is_whole(self) -> bool:
        return not _why_incomplete(self.pages)


def assemble(
    readings: Iterable[DecodedPage], maps: Mapping[str, FormMap], poll: Poll
) -> Iterator[ScannedBallot]:
    """Group the pages into ballots, in the order of the poll's voters."""
    piles: dict[str, list[tuple[Tag, DecodedPage]]] = {}
    for reading in readings:
        if tag := reading.tag:
            identity = tag.holder
            if tag.spare:
                # Spares get photocopied, so two pictures with one number may be two people's.
                identity += f":{reading.digest if tag.pages == 1 else tag.map_name}"
            piles.setdefault(identity, []).append((tag, reading))
    entitled = [voter for voter in poll.voters.values() if not voter.bar]
    tokens = Counter(holder_token(voter.code) for voter in entitled)
    voters = {token: v for v in entitled if tokens[token := holder_token(v.code)] == 1}
    for identity in dict.fromkeys([*filter(piles.__contains__, voters), *sorted(piles)]):
        pile = sorted(piles[identity], key=lambda page: (page[0].map_name, page[0].page))
        pages = _compare_marks(_without_retakes(pile))
        yield _ballot(identity, voters.get(identity), pages, maps, poll)


def _without_retakes(pile: Sequence[tuple[Tag, DecodedPage]]) -> list[tuple[Tag, DecodedPage]]:
    """Leave out a picture that a better one of the same page replaces."""

    def replaces(better: DecodedPage, worse: DecodedPage) -> bool:
        unseen = {code for code, doubt in worse.doubts.items() if doubt.is_picture_fault}
        return bool(unseen) and (
            unseen == worse.doubts.keys()
            and not any(doubt.is_picture_fault for doubt in better.doubts.values())
            and better.codes - unseen == worse.codes
        )

    return [
        (tag, reading)
        for tag, reading in pile
        if tag.spare or not any(tag == same and replaces(other, reading) for same, other in pile)
    ]


def _compare_marks(pile: Sequence[tuple[Tag, DecodedPage]]) -> list[ScannedPage]:
    every = [mark for _, reading in pile for mark in reading.marks]
    pages = []
    for tag, reading in pile:
        # Its own page is the fairer measure: another may be lit or scanned differently.
        peers = reading.marks if len(reading.marks) > 4 else every
        doubts = {**reading.doubts, **outliers(reading.marks, peers)}
        pages.append(ScannedPage(reading, tag, reading.codes.difference(doubts), doubts))
    return pages


def _ballot(
    identity: str,
    voter: Voter | None,
    pages: Sequence[ScannedPage],
    maps: Mapping[str, FormMap],
    poll: Poll,
) -> ScannedBallot:
    tag = pages[0].tag
    scope = maps[tag.map_name].scope
    doubts = _voter_doubts(voter, tag, scope, poll.nouns.voter)
    incomplete = _why_incomplete(pages)
    votes = None if incomplete else _best_votes(voter, pages, maps, poll)
    doubts += filter(None, (incomplete, *_box_doubts(pages)))
    if votes is not None and (void := poll.void_reason(voter, votes)):
        doubts.append(f"As read, it would be void: {void}.")
    is_two_tone = any(page.reading.two_tone for page in pages)
    if votes is not None and len(votes) < poll.most_votes and is_two_tone:
        found = counted(len(votes), "cross", "crosses")
        doubts.append(
            f"It shows only {found}, in a black-and-white scan that may have lost some."
            " Greyscale keeps them."
        )
    source = places_of(page.reading for page in pages)
    return ScannedBallot(identity, ScannedRow(voter, scope, votes, doubts, source), pages)


def _best_votes(
    voter: Voter | None, pages: Sequence[ScannedPage], maps: Mapping[str, FormMap], poll: Poll
) -> list[str] | None:
    """Return the votes to enter or offer, or None if a poor picture would make them void."""
    votes = frozenset().union(*(page.clear for page in pages))
    doubts = {code: doubt for page in pages for code, doubt in page.doubts.items()}
    if len(votes) < poll.most_votes and poll.void_reason(voter, list(votes)):
        votes |= {code for code in doubts if doubts[code] is Doubt.FAINT} - {CORRECTION}
        is_unclear = any(doubt.is_picture_fault for doubt in doubts.values())
        if is_unclear and poll.void_reason(voter, list(votes)):
            return None
    printed = (code for page in maps[pages[0].tag.map_name].pages for code in page)
    return [code for code in printed if code in votes]


def _voter_doubts(voter: Voter | None, tag: Tag, scope: str, noun: str) -> list[str]:
    where = f"under {heading(noun)}"
    if tag.spare:
        return [f"This is an unnamed spare: type the code that is written on it {where}."]
    if voter is None:
        return [f"The code printed on it is no longer a voter's: type the right one {where}."]
    if normalise(voter.scope) != normalise(scope):
        return [f"It has the {scope} list, but this voter now votes in {voter.scope}."]
    return []


def _why_incomplete(pages: Sequence[ScannedPage]) -> str:
    """Return why these pages are not one whole ballot, or "" if they are."""
    by_hand = "Find the paper, and type the votes that should count."
    printings: dict[str, dict[int, list[ScannedPage]]] = {}
    for page in pages:
        printings.setdefault(page.tag.map_name, {}).setdefault(page.tag.page, []).append(page)
    wholes = set()
    for numbered in printings.values():
        count = next(iter(numbered.values()))[0].tag.pages
        for number, copies in numbered.items():
            if len(copies) > 1 and copies[0].tag.spare:
                return f"Page {number} of this spare was scanned more than once. {by_hand}"
            agreed = {page.clear.difference(*(p.doubts for p in copies)) for page in copies}
            if len(agreed) > 1:
                return f"Two scans of page {number} show different votes. {by_hand}"
        if missing := [number for number in range(1, count + 1) if number not in numbered]:
            which = f"Page {missing[0]} is" if len(missing) == 1 else f"Pages {listed(missing)} are"
            return f"{which} missing. Scan the rest, even if empty, or type the votes from paper."
        wholes.add(frozenset().union(*(p.clear for copies in numbered.values() for p in copies)))
    if len(wholes) > 1:
        return f"Two printings of this ballot show different votes. {by_hand}"
    return ""


def _box_doubts(pages: Sequence[ScannedPage]) -> list[str]:
    places: dict[Doubt, dict[str, None]] = {}
    for page in pages:
        for code, doubt in page.doubts.items():
            name = "“I changed my mind”" if code == CORRECTION else code
            places.setdefault(doubt, {})[name] = None
    return [
        _DOUBT_SENTENCES[doubt].format(listed(places[doubt], most=5))
        for doubt in Doubt
        if doubt in places
    ]
