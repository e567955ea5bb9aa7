"""The Log's actions, a function each."""

from collections.abc import Callable
from dataclasses import replace

from printkit.action_log import NUMBER, TEXT, Actions, Field, LogLine
from printkit.games.orange_or_lemon.rules import moves, votes
from printkit.games.orange_or_lemon.rules.board import (
    LABELS,
    SIDES,
    Side,
    opponent,
    parse_label,
    parse_side,
    row_of,
)
from printkit.games.orange_or_lemon.rules.moves import Breach, Hand, Move
from printkit.games.orange_or_lemon.rules.play import REVEALS_A_DAY, Deed
from printkit.games.orange_or_lemon.rules.setup import (
    Motion,
    no_such_label,
    no_such_motion,
    no_such_player,
)
from printkit.games.orange_or_lemon.rules.state import State
from printkit.games.orange_or_lemon.rules.votes import Division
from printkit.games.orange_or_lemon.wording import say
from printkit.language import listed, quoted
from printkit.matching import key

ACTIONS: Actions[State] = Actions(
    "orange-or-lemon", "Player", "Faction", "Card", "Motion", "Amount"
)
EARNINGS = {"mob": 1, "act": 1, "peace": 2, "castle": 3}

PLAYER, MOTION, CARD = Field("player"), Field("motion"), Field("card", LABELS)
FACTION = Field("choice", ("James", "William"))
_WHO = {"Player": PLAYER.optional, "Faction": FACTION.optional}
_EARNER = {**_WHO, "Text": TEXT.optional}
_MOVER = {"Player": PLAYER, "Card": CARD, "Faction": FACTION.optional}
_Effect = Callable[[State, LogLine, Deed], Deed]


def _action(name: str, **fields: Field) -> Callable[[_Effect], _Effect]:
    """Adds what every action shares: who acts, the end of the game, and a deed in the book."""

    def register(effect: _Effect) -> _Effect:
        @ACTIONS.add(name, **fields)
        def apply(state: State, line: LogLine) -> None:
            if state.crowning and name != "note":
                ended = f"the King's vote in row {state.crowning.source.row} ended the game."
                line.rule(False, f"{ended} Only a note may follow it.")
            player = _player(state, line) if "Player" in fields else ""
            deed = Deed(state.today.day, name, line.place(), player, text=line["Text"])
            before = dict(state.today.hands)
            deed = effect(state, line, deed)
            changes = {
                side: Hand(hand.earned - before[side].earned, hand.failure - before[side].failure)
                for side, hand in state.today.hands.items()
                if hand != before[side]
            }
            state.deeds.append(deed._replace(changes=changes, override=line["Override"]))

        return effect

    return register


@_action("absent", Player=PLAYER, Faction=FACTION.optional)
def _absent(state: State, line: LogLine, deed: Deed) -> Deed:
    """It holds for the whole day, so the replay has already taken note of it."""
    return deed


@_action("lobby", Player=PLAYER, Faction=FACTION.optional)
def _lobby(state: State, line: LogLine, deed: Deed) -> Deed:
    _must_be_present(state, line, deed.player, "lobby")
    state.today.lobbyists.add(deed.player)
    return deed


def _success(state: State, line: LogLine, deed: Deed) -> Deed:
    side = _side(state, line)
    _give(state, side, earned=EARNINGS[line.action])
    return deed._replace(side=side)


for _name in EARNINGS:
    _action(_name, **_EARNER)(_success)


@_action("speech", Amount=NUMBER, **_EARNER)
def _speech(state: State, line: LogLine, deed: Deed) -> Deed:
    _must_be_present(state, line, deed.player, "make a speech")
    return _award(state, line, deed)


@_action("award", Amount=NUMBER, **_EARNER)
def _award(state: State, line: LogLine, deed: Deed) -> Deed:
    side = _side(state, line)
    if line.amount is None or line.amount < 0:
        line.refuse("Amount", f"Amount must be 0 or more, not {line.amount}. Retype it.")
    _give(state, side, earned=line.amount)
    return deed._replace(side=side)


@_action("fail", **_EARNER)
def _fail(state: State, line: LogLine, deed: Deed) -> Deed:
    side = _side(state, line)
    _give(state, opponent(side), failure=1)
    return deed._replace(side=side)


@_action("vote", Motion=MOTION)
def _vote(state: State, line: LogLine, deed: Deed) -> Deed:
    motion = state.setup.motions.get(key(line["Motion"]))
    if motion is None:
        line.refuse("Motion", no_such_motion(line["Motion"], state.setup.motions))
    if earlier := next((d for d in state.divisions if d.motion is motion), None):
        again = f"{motion.code} was voted on in row {earlier.source.row}."
        line.rule(False, f"{again} Each motion is voted on once.", "Motion")
    division = Division(motion, deed.day, line.place("Motion"))
    if motion.is_king:
        division = _with_slips(state, line, division)
        state.face_up = {label: state.turn_over(label) for label in LABELS}
        division = replace(division, cards=votes.card_votes(state.board, state.face_up))
        state.crowning = division if division.winner else state.crowning
    elif _leaders_differ(line, motion):
        division = replace(_with_slips(state, line, division), lanes=votes.lane_votes(state.board))
    elif slips := state.setup.slips.get(key(motion.code)):
        agreed = f"both leaders are {motion.stances['james']} {motion.code}"
        message = f"{agreed}, so its Votes are not counted. Check their stances in Motions."
        state.problems.warning(next(iter(slips.values())).source, message)
    if division.winner:
        _give(state, division.winner, earned=division.moves)
    state.divisions.append(division)
    return deed._replace(subject=motion.code)


@_action("move", **_MOVER)
def _move(state: State, line: LogLine, deed: Deed) -> Deed:
    side, card = _side(state, line), _card(line)
    move = moves.forward(state.board, card, side)
    if move is None:
        edge = f"{card} is already in {side}-strong, and no card leaves the board."
        line.refuse("Card", f"{edge} Check the Card and Faction.")
    return _make(state, line, deed, move)


@_action("move-back", **_MOVER)
def _move_back(state: State, line: LogLine, deed: Deed) -> Deed:
    side, card = _side(state, line), _card(line)
    move = moves.back(state.board, card, side)
    if move is None:
        found = f"{card} is in the {state.board[card].name} lane"
        wanted = f"move-back is for a card in one of {side.title()}'s own lanes"
        line.refuse("Card", f"{found}, and {wanted}. Check the Card, or use move.")
    return _make(state, line, deed, move)


@_action("look", **_MOVER)
def _look(state: State, line: LogLine, deed: Deed) -> Deed:
    side, card = _side(state, line), _card(line)
    line.rule(
        deed.player in state.today.lobbyists,
        f"{deed.player} has not lobbied on day {deed.day}. "
        "A look needs an earlier lobby line for that player on that day.",
        "Player",
    )
    line.rule(any(state.today.hands[side]), str(moves.empty_handed(side)))
    if card in state.face_up:
        message = f"{card} is face up, so this look wastes a move. Check the Card."
        state.problems.warning(line.place("Card"), message)
    _spend(state, side, failure_first=False)
    return deed._replace(side=side, subject=card)


@_action("reveal", Card=CARD)
def _reveal(state: State, line: LogLine, deed: Deed) -> Deed:
    card, revealed = _card(line), state.today.revealed
    if card in state.face_up:
        message = f"{card} is already face up, so this line has no effect. Check the Card."
        state.problems.warning(line.place("Card"), message)
        return deed._replace(subject=card)
    line.rule(
        len(revealed) < REVEALS_A_DAY,
        f"{listed(revealed)} were already revealed on day {deed.day}. "
        "At most two cards are revealed in a day.",
        "Card",
    )
    revealed.append(card)
    state.face_up[card] = state.turn_over(card)
    return deed._replace(subject=card)


@_action("note", Text=TEXT, **_WHO)
def _note(state: State, line: LogLine, deed: Deed) -> Deed:
    return deed._replace(side=_side(state, line) if line["Faction"] else None)


def _make(state: State, line: LogLine, deed: Deed, move: Move) -> Deed:
    player_and_row = deed.player, row_of(move.card)
    if earlier := state.today.moved.get(player_and_row):
        fact = say("moved-today", earlier=earlier)
        line.rule(False, str(Breach(1, fact)), "Card")
    for breach in moves.breaches(state.board, move, state.today.hands[move.side]):
        line.rule(False, str(breach), "Card")
    _spend(state, move.side, failure_first=move.needs_failure)
    state.board[move.card] = move.end
    deed = deed._replace(side=move.side, subject=move.card, move=move)
    state.today.moved[player_and_row] = deed
    return deed


def _leaders_differ(line: LogLine, motion: Motion) -> bool:
    for side in SIDES:
        if side not in motion.stances:
            missing = f"{motion.code} has no stance for {side.title()}'s leader."
            line.refuse("Motion", f"{missing} Type for or against in {motion.place(side)}.")
    return motion.stances["james"] != motion.stances["william"]


def _with_slips(state: State, line: LogLine, division: Division) -> Division:
    code, handed_in = division.motion.code, state.setup.slips.get(key(division.motion.code), {})
    slips, absent, silent = [], [], []
    for found_by, player in state.setup.players.items():
        slip, is_absent = handed_in.get(found_by), player.name in state.today.absent
        if slip and (slip.james or slip.william or not is_absent):
            fact = f"{player.name} is absent on day {division.day} but votes in {slip.source}."
            line.rule(not is_absent, f"{fact} An absent player may not vote.", "Motion")
            slips.append(slip)
        elif is_absent:
            absent.append(player.name)
        elif player.votes:
            silent.append(player.name)
    if silent:
        fact = f"Votes has nothing on {code} from {listed(silent, 'or', most=8)}"
        if division.motion.is_king:
            rule = "The King's vote needs a row from everyone present, even if it is 0 and 0."
            line.rule(False, f"{fact}. {rule}", "Motion")
        else:
            remedy = "Add a row for each, with 0 and 0 for an abstention."
            state.problems.warning(division.source, f"{fact}, so they cast none. {remedy}")
    return replace(division, slips=tuple(slips), absent=tuple(absent), silent=tuple(silent))


def _must_be_present(state: State, line: LogLine, player: str, what: str) -> None:
    breach = f"{player} is absent on day {state.today.day}. An absent player may not {what}."
    line.rule(player not in state.today.absent, breach, "Player")


def _give(state: State, side: Side, earned: int = 0, failure: int = 0) -> None:
    hand = state.today.hands[side]
    state.today.hands[side] = Hand(hand.earned + earned, hand.failure + failure)


def _spend(state: State, side: Side, failure_first: bool) -> None:
    state.today.hands[side] = state.today.hands[side].after_spending(failure_first)


def _player(state: State, line: LogLine) -> str:
    if not line["Player"]:
        return ""
    player = state.setup.players.get(key(line["Player"]))
    if player is None:
        line.refuse("Player", no_such_player(line["Player"], state.setup.players))
    return player.name


def _side(state: State, line: LogLine) -> Side:
    if typed := line["Faction"]:
        return parse_side(typed) or line.refuse(
            "Faction", f"Faction must be James or William, not {quoted(typed)}. Retype it."
        )
    player = state.setup.players.get(key(line["Player"]))
    if not (player and player.faction):
        why = f", as {player.name} has none in Players" if player else ""
        line.refuse("Faction", f"{line.action} needs a Faction{why}. Type James or William.")
    return player.faction


def _card(line: LogLine) -> str:
    return parse_label(line["Card"]) or line.refuse("Card", no_such_label(line["Card"]))
