"""Putting a motion: whether it needs a count, and whose slips are counted."""

from dataclasses import replace

from printkit.action_log import LogLine
from printkit.games.orange_or_lemon.rules import votes
from printkit.games.orange_or_lemon.rules.board import LABELS, SIDES
from printkit.games.orange_or_lemon.rules.setup import Motion, no_such_motion, seen_from
from printkit.games.orange_or_lemon.rules.state import BoardState
from printkit.games.orange_or_lemon.rules.votes import Division
from printkit.language import counted, listed
from printkit.matching import normalise
from printkit.problems import Answer, Message

MISSING_SLIP, UNCOUNTED_SLIPS = "missing slip", "uncounted slips"


def put_motion(state: BoardState, line: LogLine) -> Division:
    motion = state.setup.motions.get(normalise(line["Motion"]))
    if motion is None:
        line.refuse("Motion", no_such_motion(line["Motion"], state.setup.motions))
    if earlier := next((d for d in state.divisions if d.motion is motion), None):
        where = seen_from(line.place(), earlier.source._replace(column=0))
        again = Message(f"{motion.code} was voted on in ", where, ".")
        line.rule(False, again + " Each motion is voted on once.", "Motion")
    check_holdings(state, motion)
    division = Division(motion, state.today.day, line.place("Motion"))
    if motion.is_king:
        division = _with_slips(state, line, division)
        state.face_up = {label: state.turn_over(label) for label in LABELS}
        return replace(division, cards=votes.card_votes(state.board, state.face_up))
    if _leaders_differ(line, motion):
        return replace(_with_slips(state, line, division), lanes=votes.lane_votes(state.board))
    slips = state.setup.slips.get(normalise(motion.code), {}).values()
    if cast := [slip for slip in slips if slip.james or slip.william]:
        stance, declared = motion.stances["james"], motion.place("James")._replace(column=0)
        state.problems.ask(
            cast[0].source,
            Message(
                f"votes were cast on {motion.code}, but both leaders are {stance} it, which needs"
                " no count. If they differ, mend their stances in ",
                declared,
                ".",
            ),
            UNCOUNTED_SLIPS,
            Answer("agreed", "The leaders agree", f"clear the figures of {motion.code} in Votes."),
            about=[motion.code, stance],
        )
    return division


def check_holdings(state: BoardState, motion: Motion) -> None:
    """No slip may cast more votes than its player holds at this line."""
    for found_by, slip in state.setup.slips.get(normalise(motion.code), {}).items():
        player, cast = state.players[found_by], slip.james + slip.william
        if cast > player.votes:
            message = Message(
                f"{player.name} casts {counted(cast, 'vote')} on {motion.code}, but has only"
                f" {player.votes} (",
                state.holdings.get(found_by) or player.place("Votes"),
                "). Check the slip. If their votes changed in play, give the Log a holds line.",
            )
            state.problems.error(slip.larger, message)


def _leaders_differ(line: LogLine, motion: Motion) -> bool:
    for side in SIDES:
        if side not in motion.stances:
            missing = f"{motion.code} has no stance for {side.title()}'s leader."
            remedy = Message(" Type for or against in ", motion.place(side), ".")
            line.refuse("Motion", missing + remedy)
    return motion.stances["james"] != motion.stances["william"]


def _with_slips(state: BoardState, line: LogLine, division: Division) -> Division:
    code = division.motion.code
    handed_in = state.setup.slips.get(normalise(code), {})
    slips, absent, silent = [], [], []
    for found_by, player in state.players.items():
        slip, is_absent = handed_in.get(found_by), player.name in state.today.absent
        if slip and (slip.james or slip.william or not is_absent):
            found = f"{player.name} is absent on day {division.day} but votes in "
            breach = Message(found, slip.source, ". An absent player may not vote.")
            line.rule(not is_absent, breach, "Motion")
            slips.append(slip)
        elif is_absent:
            absent.append(player.name)
        elif player.votes:
            silent.append(player.name)
    if silent:
        fact = f"Votes has nothing on {code} from {listed(silent, 'or', most=8)}"
        if division.motion.is_king:
            rule = "The King's vote needs a slip from everyone present, even if it is 0 and 0."
            line.rule(False, f"{fact}. {rule}", "Motion")
        else:
            state.problems.ask(
                division.source,
                f"{fact}. If a slip is still to be typed, enter it.",
                MISSING_SLIP,
                Answer("none", "They cast no votes", "give each a row in Votes with 0 and 0."),
                about=[code, *sorted(silent)],
            )
    return replace(division, slips=tuple(slips), absent=tuple(absent), silent=tuple(silent))
