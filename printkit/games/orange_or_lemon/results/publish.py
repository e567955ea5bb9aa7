"""What the papers print from. `PublicView` is made without the Deal."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import NamedTuple

from printkit.event.records import Records
from printkit.games.orange_or_lemon.rules import advice
from printkit.games.orange_or_lemon.rules.deal import Deal
from printkit.games.orange_or_lemon.rules.play import BoardPlay
from printkit.games.orange_or_lemon.rules.setup import BoardSetup, Motion, Player
from printkit.games.orange_or_lemon.rules.votes import Division
from printkit.games.orange_or_lemon.wording import say
from printkit.lifecycle.revisions import revise
from printkit.matching import normalise_heading, slugs
from printkit.problems import Place

_BRIEFING_COLUMNS = ("votes", "faction", "troops", "briefing")


@dataclass(frozen=True)
class Member:
    """A player as the whole room knows them."""

    name: str
    role: str
    _player: Player

    def __getitem__(self, column: str) -> str:
        if normalise_heading(str(column)) in _BRIEFING_COLUMNS:
            raise KeyError(column)
        return self._player[column]

    def place(self, column: str) -> Place:
        return self._player.place(column)


class Agenda(NamedTuple):
    day: int
    motions: Sequence[Motion]
    stamp: str = ""


class PublishedVote(NamedTuple):
    division: Division
    name: str
    file: str
    stamp: str
    corrected: bool
    """This is True if this run has changed a result that was already published."""


@dataclass(frozen=True)
class PublicView:
    members: Sequence[Member]
    agenda: Agenda
    play: BoardPlay | None = None
    """This lacks the umpire's deeds, moves in hand and players. The kit has none."""
    stamp: str = ""
    votes: Sequence[PublishedVote] = ()
    division_stamps: Mapping[int, str] = field(default_factory=dict)
    """Each day's sheet of divisions has a stamp, unless each vote has a sheet of its own."""


@dataclass(frozen=True)
class UmpiresView:
    setup: BoardSetup
    deal: Deal
    play: BoardPlay | None = None
    stamp: str = ""
    slips: Sequence[tuple[Motion, Player]] = ()

    @property
    def players(self) -> list[Player]:
        return list(self.setup.players.values())


def before_play(setup: BoardSetup) -> PublicView:
    members = [Member(player.name, player.role, player) for player in setup.players.values()]
    return PublicView(members, Agenda(1, advice.pending(setup, None, by_day=1)))


def in_play(setup: BoardSetup, play: BoardPlay, records: Records, sheet_a_vote: bool) -> PublicView:
    votes = list(_published(play.divisions, records))
    figures = [
        {label: lane.name for label, lane in play.board.items()},
        {label: face.code for label, face in play.face_up.items()},
        [_figures(division) for division in play.divisions],
    ]
    stamp = _stamp(records, "board", play.day, figures)
    day = play.day + 1 if play.deeds else 1
    agenda = Agenda(day, advice.pending(setup, play, by_day=day))
    if not play.king:
        items = [(motion.code, motion.text, motion.proposer) for motion in agenda.motions]
        agenda = agenda._replace(stamp=_stamp(records, "order-paper", day, items))
    shown = replace(play, deeds=(), hands={}, players=())
    normal = [d for d in play.divisions if not (d.motion.is_king or sheet_a_vote)]
    stamps = {
        day: _stamp(records, "divisions", day, list(map(_figures, divisions)))
        for day, divisions in groupby(normal, lambda division: division.day)
    }
    return PublicView(before_play(setup).members, agenda, shown, stamp, votes, stamps)


def for_the_umpire(setup: BoardSetup, deal: Deal, play: BoardPlay, records: Records) -> UmpiresView:
    figures = [
        {label: lane.name for label, lane in play.board.items()},
        [_figures(division) for division in play.divisions],
        [(d.action, d.player, d.side, d.subject, d.text, d.changes) for d in play.today()],
    ]
    return UmpiresView(setup, deal, play, _stamp(records, "umpire", play.day, figures))


def named(divisions: Sequence[Division]) -> dict[str, Division]:
    times: Counter[str] = Counter()
    found = {}
    for division in divisions:
        # An Override may put a motion a second time.
        code = division.motion.code
        times[code] += 1
        found[code if times[code] == 1 else f"{code} (vote {times[code]})"] = division
    return found


def _published(divisions: Sequence[Division], records: Records) -> Iterator[PublishedVote]:
    names = named(divisions)
    files = slugs(list(names))
    for name, division in names.items():
        revision = revise(records, f"vote-{files[name]}", _figures(division))
        corrected = revision.is_new and revision.number > 1
        stamp = revision.stamp(say("day", day=division.day))
        yield PublishedVote(division, name, files[name], stamp, corrected)


def _figures(division: Division) -> object:
    motion = division.motion
    return [
        [motion.code, motion.text, motion.stances, division.day, division.absent],
        [(slip.player, slip.james, slip.william) for slip in division.slips],
        [lane.cards for lane in division.lanes],
        [(card.face.code, card.lane.name) for card in division.cards],
    ]


def _stamp(records: Records, paper: str, day: int, figures: object) -> str:
    return revise(records, f"{paper}-day-{day}", figures).stamp(say("day", day=day))
