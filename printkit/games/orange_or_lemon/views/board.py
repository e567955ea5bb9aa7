"""The umpire's board: where each card lies, and who may do what with it now."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from printkit.action_log import Action
from printkit.event.folder import Event
from printkit.games.orange_or_lemon.create.preparation import OrangePreparation
from printkit.games.orange_or_lemon.results.summary import outcome
from printkit.games.orange_or_lemon.rules import advice, votes
from printkit.games.orange_or_lemon.rules.actions import ACTIONS, EARNINGS
from printkit.games.orange_or_lemon.rules.board import (
    LABELS,
    LANES,
    ROWS,
    SIDES,
    Lane,
    Side,
    opponent,
    pair_in,
    row_of,
)
from printkit.games.orange_or_lemon.rules.deal import Deal, PlayingCard
from printkit.games.orange_or_lemon.rules.moves import Breach, Hand, Move
from printkit.games.orange_or_lemon.rules.play import REVEALS_A_DAY, AppliedLine, BoardPlay
from printkit.games.orange_or_lemon.rules.setup import BoardSetup, Motion, Player
from printkit.games.orange_or_lemon.rules.state import BoardState
from printkit.games.orange_or_lemon.rules.votes import Division, Totals
from printkit.games.orange_or_lemon.tables import MOTIONS, TABLES
from printkit.games.orange_or_lemon.wording import say
from printkit.language import Phrase
from printkit.language.voice import current_voice
from printkit.problems import JOURNAL, Place

_LINES = {
    "absent": "{who} stays away.",
    "lobby": "{who} lobbies.",
    "defect": "{who} goes over to {side}.",
    "holds": "{who}’s votes are now {deed.subject}.",
    "place": "{deed.subject} is placed in “{deed.lane.title}”.",
    "fail": "{who} fails, and {other} gets a failure move.",
    "vote": "{outcome}",
    "move": "{who} moves {deed.subject} to “{deed.lane.title}”.",
    "move-back": "{who} moves {deed.subject} back to “{deed.lane.title}”.",
    "look": "{who} looks at {deed.subject}.",
    "reveal": "{deed.subject} is revealed.",
    "note": "{deed.text}",
    "mob": "{side} earns {count:move/moves} for a mob.",
    "act": "{side} earns {count:move/moves} for an act for the Convention.",
    "peace": "{side} earns {count:move/moves} for settling a dispute.",
    "castle": "{side} earns {count:move/moves} for securing the Castle.",
    "speech": "{side} earns {count:move/moves} for a speech.",
    "award": "{side} earns {count:move/moves} for a success.",
}


class MoveOption(NamedTuple):
    """One faction's way to move a card."""

    move: Move
    action: str
    players: Sequence[str]
    """These may make the move: the faction's own players, and then the waverers."""
    others: Sequence[str]
    """These are of the other faction, but no rule keeps them from the move."""
    breaches: Sequence[Breach]
    """These forbid the move to everyone."""
    spends_failure: bool

    @property
    def is_open(self) -> bool:
        return bool(self.players or self.others)


class BoardCard(NamedTuple):
    label: str
    lane: Lane
    face: PlayingCard | None
    """This is None unless the card is face up or was asked for."""
    is_up: bool
    options: Sequence[MoveOption]
    barred: Phrase | None
    """This says who has had their move in this row."""
    may_reveal: bool

    @property
    def reach(self) -> list[Lane]:
        """Return the lanes to which somebody may move the card."""
        return [option.move.end for option in self.options if option.is_open]


class MoveLine(NamedTuple):
    words: str
    deed: AppliedLine
    entry: int
    """The desk's entry that made it, or 0 for a sheet's line."""
    place: Place


@dataclass(frozen=True)
class Board:
    day: int
    king: Side | None
    crowning: Division | None
    cards: Mapping[str, BoardCard]
    hands: Mapping[Side, Hand]
    from_lanes: Totals
    if_crowned_now: Totals | None
    """What the cards would give in the King's vote. Only when every face was asked for."""
    players: Sequence[Player]
    absent: Sequence[str]
    lobbyists: Sequence[str]
    lookers: Sequence[tuple[str, Side]]
    reveals_left: int
    suggested: Sequence[str]
    due: Sequence[Motion]
    later: Sequence[Motion]
    next_motion: str
    today: Sequence[MoveLine]
    """The latest line comes first."""
    actions: Mapping[str, Action[BoardState]]

    lanes = LANES
    rows = tuple(map(pair_in, ROWS))
    earnings = (*EARNINGS.items(), ("speech", 0), ("award", 0))
    """With 0, the umpire says how many moves."""

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    @property
    def due_codes(self) -> list[str]:
        return [motion.code for motion in self.due]


def board_view(event: Event, whole: tuple[BoardSetup, Deal, BoardPlay], asked: str = "") -> Board:
    """`asked` is the card whose face the umpire has asked for, or `all`."""
    setup, deal, play = whole
    faces = {label: deal[label] for label in LABELS if asked in (label, "all")} | {**play.face_up}
    reveals_left = max(0, REVEALS_A_DAY - len(advice.revealed_today(play)))
    due = advice.pending(setup, play, by_day=play.day)
    return Board(
        day=play.day,
        king=play.king,
        crowning=next((d for d in reversed(play.divisions) if d.motion.is_king and d.winner), None),
        cards={label: _card(play, label, faces.get(label), reveals_left) for label in LABELS},
        hands=play.hands,
        from_lanes=votes.total(votes.lane_votes(play.board)),
        if_crowned_now=votes.total(votes.card_votes(play.board, deal)) if asked == "all" else None,
        players=play.players,
        absent=play.absent(),
        lobbyists=[deed.player for deed in play.today("lobby")],
        lookers=advice.lookers(play),
        reveals_left=reveals_left,
        suggested=advice.suggested_reveals(play),
        due=due,
        later=[motion for motion in advice.pending(setup, play) if motion not in due],
        next_motion=OrangePreparation(event, TABLES).first_cells(MOTIONS)["Motion"],
        today=[_line(play, deed) for deed in reversed(play.today())],
        actions={action.name: action for action in ACTIONS},
    )


def _card(play: BoardPlay, label: str, face: PlayingCard | None, reveals_left: int) -> BoardCard:
    is_up, movers = label in play.face_up, play.movers(row_of(label))
    barred = say("explain.barred", players=movers, rule=say("rules.1")) if movers else None
    options = [] if play.king else list(_options(play, label, movers))
    may_reveal = not is_up and reveals_left > 0
    return BoardCard(label, play.board[label], face, is_up, options, barred, may_reveal)


def _options(play: BoardPlay, label: str, movers: Sequence[str]) -> Iterator[MoveOption]:
    free = [player for player in play.players if player.name not in movers]
    for side in SIDES:
        hand = play.hands[side]
        for move, breaches in advice.verdicts(play, label, side):
            action = "move-back" if move.is_back else "move"
            spends_failure = hand.after_spending(move.needs_failure).failure < hand.failure
            own, waverers, others = (
                [player.name for player in free if player.faction == faction and not breaches]
                for faction in (side, None, opponent(side))
            )
            yield MoveOption(move, action, own + waverers, others, breaches, spends_failure)


def _line(play: BoardPlay, deed: AppliedLine) -> MoveLine:
    side, row = (deed.side or "").title(), deed.source._replace(column=0)
    put = (division for division in play.divisions if division.source[:3] == row[:3])
    gained = sum(change.earned for change in deed.changes.values())
    words = current_voice().say(
        _LINES[deed.action],
        deed=deed,
        side=side,
        who=deed.player or side,
        count=gained,
        other=next(iter(deed.changes), "").title(),
        outcome=next(map(outcome, put), ""),
    )
    return MoveLine(words, deed, row.row if row.file == JOURNAL else 0, row)
