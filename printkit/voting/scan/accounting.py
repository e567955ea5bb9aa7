"""Accounting for every page: read, doubtful, blank, not a ballot, or another list's."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from printkit.matching import normalise
from printkit.papers.layouts.form_map import FormMap, Tag
from printkit.problems import Place
from printkit.voting.poll import Poll
from printkit.voting.scan.findings import DecodedPage, ScanFault

_AGAIN = "Scan it again, flat, sharp and whole, or type it in."
_NO_BALLOT = "no ballot can be seen here. If this is one, scan it again or type it in."
_UNREAD = {
    ScanFault.DAMAGED: "this page is damaged in the file, and cannot be opened. Scan it again.",
    ScanFault.NO_TAG: (
        f"this looks like a ballot, but neither of its QR codes can be read. {_AGAIN}"
    ),
    ScanFault.NOT_PLACED: (
        f"too few of the black squares around this ballot can be made out. {_AGAIN}"
    ),
    ScanFault.SEVERAL: "this picture shows more than one ballot page. Take one picture of each.",
    ScanFault.NEWER: (
        "this ballot was printed by a newer printkit. Upgrade printkit, or type it in."
    ),
}


class PageKind(StrEnum):
    READ = "read"
    DOUBTFUL = "doubtful"
    BLANK = "blank"
    NOT_A_BALLOT = "not a ballot"
    OTHER_LIST = "of another round or list"


class PageOutcome(NamedTuple):
    place: Place
    kind: PageKind
    trouble: str = ""
    """For a page that is in no workbook, this says what was found and what to do."""
    may_count: bool = True
    """This is False for a page of a withdrawn list, which can never count."""


def rejected_outcome(
    reading: DecodedPage, maps: Mapping[str, FormMap], poll: Poll, names: Mapping[str, str]
) -> PageOutcome | None:
    """Return why a page is in no row of this poll's workbook, or None if it belongs there."""
    place, fault, tag = reading.place, reading.fault, reading.tag
    if tag and (trouble := _why_other_list(tag, maps, poll, names)):
        form = maps.get(tag.map_name)
        is_withdrawn = bool(form and form.round == poll.number and not poll.is_ranked)
        return PageOutcome(place, PageKind.OTHER_LIST, trouble, not is_withdrawn)
    if fault is ScanFault.BLANK:
        return PageOutcome(place, PageKind.BLANK)
    if fault is ScanFault.NOT_A_FORM:
        return PageOutcome(place, PageKind.NOT_A_BALLOT, _NO_BALLOT)
    if fault:
        whose = f" It is {_whose(tag, names)}." if tag else ""
        return PageOutcome(place, PageKind.DOUBTFUL, _UNREAD[fault] + whose)
    return None


def _why_other_list(
    tag: Tag, maps: Mapping[str, FormMap], poll: Poll, names: Mapping[str, str]
) -> str:
    form, whose = maps.get(tag.map_name), _whose(tag, names)
    noun = poll.nouns.poll
    if form is None or not 1 <= tag.page <= len(form.pages):
        which = f"{noun} {tag.round} " if poll.nouns.is_numbered else ""
        return (
            f"this {which}ballot was not printed from this event folder, or its record"
            " is gone, so it is not counted. If it belongs here, type it in."
        )
    if form.round != poll.number and not poll.nouns.is_numbered:
        return f"this is {whose} for a {noun} that this event no longer has, so it is not counted."
    if form.round != poll.number:
        return (
            f"this is {whose} for {noun} {form.round}, not {poll}, so it is not counted."
            f" If it should count in {noun} {form.round}, type it into that {noun}'s workbook."
        )
    if poll.is_ranked:
        return f"this is {whose} for {poll}, which is ranked. Numbers are not scanned: type it in."
    if poll.fingerprints.get(normalise(form.scope)) != form.fingerprint:
        which = form.scope if poll.nouns.is_numbered else str(poll)
        return (
            f"this is {whose} from a {which} list that has since been reissued, so it is not"
            " counted. Ask them to vote on the new ballot."
        )
    return ""


def _whose(tag: Tag, names: Mapping[str, str]) -> str:
    ballot = "a spare ballot" if tag.spare else "a ballot"
    if name := names.get(tag.holder):
        ballot = f"the ballot of {name}"
    return f"page {tag.page} of {ballot}" if tag.pages > 1 else ballot
