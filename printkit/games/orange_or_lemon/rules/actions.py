"""The Log's actions, a function each."""

from collections.abc import Callable
from dataclasses import replace

from printkit.action_log import NUMBER, TEXT, ActionField, Actions, LogLine
from printkit.games.orange_or_lemon.rules import board, moves
from printkit.games.orange_or_lemon.rules.motions import put_motion
from printkit.games.orange_or_lemon.rules.moves import Hand, Move
from printkit.games.orange_or_lemon.rules.play import REVEALS_A_DAY, AppliedLine
from printkit.games.orange_or_lemon.rules.setup import (
    no_such_label,
    no_such_lane,
    no_such_player,
    seen_from,
)
from printkit.games.orange_or_lemon.rules.state import BoardState
from printkit.games.orange_or_lemon.wording import say
from printkit.language import listed, quoted
from printkit.matching import normalise
from printkit.problems import Answer, Message, Place

ACTIONS: Actions[BoardState] = Actions(
    "orange-or-lemon", "Player", "Faction", "Card", "Motion", "Amount"
)
EARNINGS = {"mob": 1, "act": 1, "peace": 2, "castle": 3}

PLAYER, MOTION = ActionField("player"), ActionField("motion")
CARD = ActionField("card", board.LABELS)
FACTION = ActionField("choice", ("James", "William"))
LANE = ActionField("choice", tuple(lane.name for lane in board.LANES))
_WHO = {"Player": PLAYER.optional, "Faction": FACTION.optional}
_EARNER = {**_WHO, "Text": TEXT.optional}
_MOVER = {"Player": PLAYER, "Card": CARD, "Faction": FACTION.optional}
_IDLE_LINE = "line with no effect"
_Effect = Callable[[BoardState, LogLine, AppliedLine], AppliedLine]


def _action(name: str, **fields: ActionField) -> Callable[[_Effect], _Effect]:
    """Register an action, with the checks and the record that all actions share."""

    def register(effect: _Effect) -> _Effect:
        @ACTIONS.add(name, **fields)
        def apply(state: BoardState, line: LogLine) -> None:
            if state.crowning and name != "note":
                where = seen_from(line.place(), state.crowning.source._replace(column=0))
                ended = Message("the King's vote in ", where, " ended the game.")
                line.rule(False, ended + " Only a note may follow it.")
            player = _player(state, line) if "Player" in fields else ""
            notes = line["Text"], line["Override"]
            deed = AppliedLine(state.today.day, name, line.place(), player, *notes)
            before = dict(state.today.hands)
            deed = effect(state, line, deed)
            changes = {
                side: Hand(hand.earned - before[side].earned, hand.failure - before[side].failure)
                for side, hand in state.today.hands.items()
                if hand != before[side]
            }
            state.deeds.append(deed._replace(changes=changes))

        return effect

    return register


@_action("absent", Player=PLAYER, Faction=FACTION.optional)
def _absent(state: BoardState, line: LogLine, deed: AppliedLine) -> AppliedLine:
    """Do nothing, since the replay reads a day's absences before the day begins."""
    return deed


@_action("lobby", Player=PLAYER, Faction=FACTION.optional)
def _lobby(state: BoardState, line: LogLine, deed: AppliedLine) -> AppliedLine:
    state.today.lobbyists[deed.player] = deed
    return deed


@_action("defect", Player=PLAYER, Faction=FACTION)
def _defect(state: BoardState, line: LogLine, deed: AppliedLine) -> AppliedLine:
    side, player = _side(state, line), state.players[normalise(deed.player)]
    has_defected = any((d.action, d.player) == ("defect", player.name) for d in state.deeds)
    if side == player.faction and not has_defected:
        found = f"{player.name} is in this faction already. Check the line, and that "
        message = Message(found, player.place("Faction"), " holds the one that they started in.")
        _ask_if_idle(state, line.place("Faction"), message, deed, player.name)
    state.players[normalise(deed.player)] = replace(player, faction=side)
    return deed._replace(side=side)


@_action("holds", Player=PLAYER, Amount=NUMBER)
def _holds(state: BoardState, line: LogLine, deed: AppliedLine) -> AppliedLine:
    found_by, held = normalise(deed.player), _amount(line)
    state.players[found_by] = replace(state.players[found_by], votes=held)
    state.holdings[found_by] = line.place("Amount")
    return deed._replace(subject=str(held))


@_action("place", Card=CARD, Text=LANE)
def _place(state: BoardState, line: LogLine, deed: AppliedLine) -> AppliedLine:
    card = _card(line)
    lane = board.parse_lane(line["Text"]) or line.refuse("Text", no_such_lane(line["Text"]))
    state.board[card] = lane
    deed = deed._replace(subject=card, lane=lane, text="")
    state.placed[board.row_of(card)] = deed
    return deed


def check_placings(state: BoardState) -> None:
    """Check lanes after a run of `place` lines, since two cards may swap lanes within it."""
    for deed in state.placed.values():
        if not deed.override and (breach := moves.shared_lane(state.board, deed.subject)):
            state.problems.ask(
                deed.source,
                f"{breach} If the card or the lane is wrong, mend this line.",
                moves.SHARED_LANE,
                Answer("allow", "Leave them both there", "give a reason under Override."),
                about=[deed.day, deed.subject, state.board[deed.subject].name],
            )
    state.placed.clear()


def _success(state: BoardState, line: LogLine, deed: AppliedLine) -> AppliedLine:
    side = _side(state, line)
    _give(state, side, earned=EARNINGS[line.action])
    return deed._replace(side=side)


for _name in EARNINGS:
    _action(_name, **_EARNER)(_success)


@_action("speech", Amount=NUMBER, **_EARNER)
def _speech(state: BoardState, line: LogLine, deed: AppliedLine) -> AppliedLine:
    _must_be_present(state, line, deed.player, "make a speech")
    return _award(state, line, deed)


@_action("award", Amount=NUMBER, **_EARNER)
def _award(state: BoardState, line: LogLine, deed: AppliedLine) -> AppliedLine:
    side = _side(state, line)
    _give(state, side, earned=_amount(line))
    return deed._replace(side=side)


@_action("fail", **_EARNER)
def _fail(state: BoardState, line: LogLine, deed: AppliedLine) -> AppliedLine:
    side = _side(state, line)
    _give(state, board.opponent(side), failure=1)
    return deed._replace(side=side)


@_action("vote", Motion=MOTION)
def _vote(state: BoardState, line: LogLine, deed: AppliedLine) -> AppliedLine:
    division = put_motion(state, line)
    if division.winner and division.motion.is_king:
        state.crowning = division
    if division.winner:
        _give(state, division.winner, earned=division.moves)
    state.divisions.append(division)
    return deed._replace(subject=division.motion.code)


@_action("move", **_MOVER)
def _move(state: BoardState, line: LogLine, deed: AppliedLine) -> AppliedLine:
    side, card = _side(state, line), _card(line)
    move = moves.forward(state.board, card, side)
    if move is None:
        edge = f"{card} is already in {side}-strong, and no card leaves the board."
        line.refuse("Card", f"{edge} Check the Card and Faction.")
    return _make(state, line, deed, move)


@_action("move-back", **_MOVER)
def _move_back(state: BoardState, line: LogLine, deed: AppliedLine) -> AppliedLine:
    side, card = _side(state, line), _card(line)
    move = moves.back(state.board, card, side)
    if move is None:
        found = f"{card} is in the {state.board[card].name} lane"
        wanted = f"move-back is for a card in one of {side.title()}'s own lanes"
        line.refuse("Card", f"{found}, and {wanted}. Check the Card, or use move.")
    return _make(state, line, deed, move)


@_action("look", **_MOVER)
def _look(state: BoardState, line: LogLine, deed: AppliedLine) -> AppliedLine:
    side, card = _side(state, line), _card(line)
    lobbying = state.today.lobbyists.get(deed.player)
    # Logs kept with the first release allow an absent player's look on the lobby line.
    if not (lobbying and lobbying.override):
        _must_be_present(state, line, deed.player, "look at a card")
    found = f"{deed.player} has not lobbied on day {deed.day}."
    line.rule(lobbying, f"{found} A player must lobby earlier that day to look.", "Player")
    line.rule(any(state.today.hands[side]), str(moves.empty_handed(side)))
    choice = "spend"
    if card in state.face_up and not line["Override"]:
        choice = state.problems.ask(
            line.place("Card"),
            f"{deed.player} looks at {card}, which is face up. If it was another card, mend this.",
            _IDLE_LINE,
            Answer("spend", "It costs a move anyway", "give a reason under Override."),
            Answer("free", "It costs no move", "delete the line."),
            about=[deed.day, deed.action, deed.player, card],
        )
    if choice == "spend":
        state.today.hands[side] = state.today.hands[side].after_spending(failure_first=False)
    return deed._replace(side=side, subject=card)


@_action("reveal", Card=CARD)
def _reveal(state: BoardState, line: LogLine, deed: AppliedLine) -> AppliedLine:
    card, revealed = _card(line), state.today.revealed
    if card in state.face_up:
        if len(state.face_up) < len(board.LABELS):
            message = f"{card} is already face up. If another card was revealed, mend this line."
            _ask_if_idle(state, line.place("Card"), message, deed, card)
        return deed._replace(subject=card)
    found = f"{listed(revealed)} were already revealed on day {deed.day}."
    breach = f"{found} At most two cards are revealed in a day."
    line.rule(len(revealed) < REVEALS_A_DAY, breach, "Card")
    revealed.append(card)
    state.face_up[card] = state.turn_over(card)
    return deed._replace(subject=card)


@_action("note", Text=TEXT, **_WHO)
def _note(state: BoardState, line: LogLine, deed: AppliedLine) -> AppliedLine:
    return deed._replace(side=_side(state, line) if line["Faction"] else None)


def _make(state: BoardState, line: LogLine, deed: AppliedLine, move: Move) -> AppliedLine:
    player_and_row = deed.player, board.row_of(move.card)
    if earlier := state.today.moved.get(player_and_row):
        where = seen_from(deed.source, earlier.source)
        found = Message(f"{earlier.player} already moved {earlier.subject} today (", where, "). ")
        line.rule(False, found + str(say("rules.1")), "Card")
    for breach in moves.breaches(state.board, move, state.today.hands[move.side]):
        line.rule(False, str(breach), "Card")
    state.today.hands[move.side] = state.today.hands[move.side].after_spending(move.needs_failure)
    state.board[move.card] = move.end
    deed = deed._replace(side=move.side, subject=move.card, move=move, lane=move.end)
    state.today.moved[player_and_row] = deed
    return deed


def _ask_if_idle(
    state: BoardState, place: Place, message: str, deed: AppliedLine, subject: str
) -> None:
    leave = Answer("ignore", "Leave it, with no effect", "delete the line.")
    state.problems.ask(place, message, _IDLE_LINE, leave, about=[deed.day, deed.action, subject])


def _must_be_present(state: BoardState, line: LogLine, player: str, what: str) -> None:
    breach = f"{player} is absent on day {state.today.day}. An absent player may not {what}."
    line.rule(player not in state.today.absent, breach, "Player")


def _give(state: BoardState, side: board.Side, earned: int = 0, failure: int = 0) -> None:
    hand = state.today.hands[side]
    state.today.hands[side] = Hand(hand.earned + earned, hand.failure + failure)


def _player(state: BoardState, line: LogLine) -> str:
    if not line["Player"]:
        return ""
    player = state.setup.players.get(normalise(line["Player"]))
    if player is None:
        line.refuse("Player", no_such_player(line["Player"], state.setup.players))
    return player.name


def _side(state: BoardState, line: LogLine) -> board.Side:
    if typed := line["Faction"]:
        return board.parse_side(typed) or line.refuse(
            "Faction", f"Faction must be James or William, not {quoted(typed)}. Retype it."
        )
    player = state.players.get(normalise(line["Player"]))
    if not (player and player.faction):
        why = f", as {player.name} has none in Players" if player else ""
        line.refuse("Faction", f"{line.action} needs a Faction{why}. Type James or William.")
    return player.faction


def _amount(line: LogLine) -> int:
    if line.amount is None or line.amount < 0:
        line.refuse("Amount", f"Amount must be 0 or more, not {line.amount}. Retype it.")
    return line.amount


def _card(line: LogLine) -> str:
    return board.parse_label(line["Card"]) or line.refuse("Card", no_such_label(line["Card"]))
