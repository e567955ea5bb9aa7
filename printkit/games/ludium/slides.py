"""The opening slides, which teach the rules as they are set. The kit and the screen show them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from printkit.games.ludium.rules.setup import Setup
from printkit.games.ludium.rules.tally import influence
from printkit.games.ludium.settings import Prices, Rules
from printkit.games.ludium.timetable import Part
from printkit.games.ludium.wording import say
from printkit.language import Phrase

_EXAMPLE_PERCENT = 15
_PARTS_A_SLIDE = 20


class Slide(NamedTuple):
    name: str
    """The welcome script finds its words by this."""
    icon: str
    title: Phrase
    points: Sequence[Phrase] = ()
    headline: str = ""
    """The host's own words, such as the topic. They are shown large."""
    note: str = ""
    """More of the host's words, which are shown under the headline."""
    times: Sequence[Part] = ()


def opening_slides(setup: Setup) -> list[Slide]:
    return [*_rule_slides(setup), *_programme(setup)]


def _slide(name: str, icon: str, *points: Phrase | None) -> Slide:
    return Slide(name, icon, say(f"slides.{name}.title"), [point for point in points if point])


def _point(name: str, is_played: object = True, /, **values: object) -> Phrase | None:
    return say(f"slides.{name}", **values) if is_played else None


def _rule_slides(setup: Setup) -> Iterator[Slide]:
    rules, minutes = setup.rules, setup.schedule
    yield _slide(
        "welcome",
        "people-group",
        _point("welcome.who", districts=len(setup.districts)),
        _point("welcome.aim", n=rules.national_platform),
        _point("welcome.rivals"),
    )
    if rules.topic or rules.criteria:
        yield _slide("topic", "lightbulb")._replace(headline=rules.topic, note=rules.criteria)
    yield _slide(
        "prizes",
        "trophy",
        _point("prizes.chalice"),
        _point("prizes.star", rules.speaker_race),
        _point("prizes.sacks", setup.winnable_sacks, n=setup.winnable_sacks),
    )
    yield _slide(
        "write",
        "feather-pointed",
        _point("write.task", n=rules.statements_per_district, minutes=minutes.writing),
        _point("write.advice"),
        _point("write.nominee", rules.speaker_race),
    )
    votes, own = rules.votes_per_ballot, rules.max_own_votes
    yield _slide(
        "vote",
        "check-to-slot",
        _point("vote.exactly" if rules.short_ballots == "void" else "vote.up-to", n=votes),
        _point("vote.own" if own else "vote.none-own", own < votes, n=own),
        _point("vote.trade", minutes=minutes.voting),
    )
    regional, national = rules.regional_rounds, rules.national_rounds
    yield _slide(
        "rounds",
        "route",
        _point("rounds.regional", regional, n=regional, top=rules.regional_platform),
        _point("rounds.national", n=national, top=rules.national_platform),
        _point("rounds.removed"),
    )
    total = _votes_in_first_tally(setup)
    example = max(1, total * _EXAMPLE_PERCENT // 100)
    yield _slide(
        "influence",
        "chart-simple",
        _point("influence.share"),
        _point("influence.example", n=example, total=total, points=influence(example, total)),
        _point("influence.kept"),
    )
    yield _slide(
        "deals",
        "handshake",
        _point("deals.change"),
        _point("deals.sponsor", rules.max_sponsorships, n=rules.max_sponsorships),
        _point("deals.slip"),
    )
    yield from _optional_slides(rules, setup.prices, minutes.debate)


def _optional_slides(rules: Rules, prices: Prices, debate_minutes: int) -> Iterator[Slide]:
    if rules.speaker_race:
        yield _slide(
            "speaker",
            "star",
            _point("speaker.regional"),
            _point("speaker.advisors", n=prices.advisor_ip),
            _point("speaker.national"),
        )
    if rules.side_contests:
        yield _slide(
            "stage",
            "microphone",
            _point("stage.debate", minutes=debate_minutes),
            _point("stage.cheers"),
            _point("stage.press"),
        )
    if rules.crowns:
        yield _slide(
            "crowns",
            "crown",
            _point("crowns.start", n=prices.starting_crowns),
            _point("crowns.use"),
            _point("crowns.count"),
        )
    if rules.powers:
        yield _slide(
            "powers",
            "bolt",
            _point("powers.region", n=prices.power_ip),
            _point("powers.addition"),
            _point("powers.veto", rules.speaker_race),
        )
    if rules.agents:
        yield _slide(
            "agents",
            "user-secret",
            _point("agents.who"),
            _point("agents.mission"),
            _point("agents.insert"),
        )


def _votes_in_first_tally(setup: Setup) -> int:
    """Count as if everyone came, so that a no-show never changes the slides."""
    scopes = len(setup.region_sizes) if setup.rules.regional_rounds else 1
    voters = sum(person.role == "delegate" for person in setup.people) // scopes
    return max(1, voters) * setup.rules.votes_per_ballot


def _programme(setup: Setup) -> Iterator[Slide]:
    days = setup.timetable.days
    for day in days:
        title = day.title if len(days) > 1 else say("slides.programme.title")
        parts = [part for part in day.programme if part.name not in ("check-in", "welcome")]
        for first in range(0, len(parts), _PARTS_A_SLIDE):
            yield Slide("programme", "clock", title, times=parts[first : first + _PARTS_A_SLIDE])
