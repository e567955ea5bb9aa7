"""The game's tables."""

from printkit.games.orange_or_lemon.rules.actions import ACTIONS, FACTION, LANE
from printkit.games.orange_or_lemon.rules.board import LABELS
from printkit.sheets.table import Column, TableSpec

_STANCES = ("for", "against")
_A_PLAYER = ("Players", "Player")
_A_MOTION = ("Motions", "Motion")

PLAYERS = TableSpec(
    "Players",
    "A row for each of the four to eight players.",
    (
        Column("Player", "A short name, as you will type it in the Log.", required=True, width=18),
        Column("Votes", "How many votes they start with.", required=True, kind="number", width=8),
        Column(
            "Faction",
            "James or William, at the start. Blank for a waverer.",
            choices=FACTION.choices,
        ),
        Column("Role", "Their title or office, for the name card.", kind="text", width=36),
        Column("Troops", "Their own troops, in words. Blank for none.", kind="text", width=28),
        Column("Briefing", "For their eyes only. Markdown works here.", kind="text", width=100),
    ),
    identity=("Player",),
)

MOTIONS = TableSpec(
    "Motions",
    "A row for each item of business. Add more as players submit them.",
    (
        Column("Motion", "A short code, such as M1.", required=True, width=10),
        Column("Text", "The words of the motion.", required=True, kind="text", width=70),
        Column("James", "His leader's stance: for or against.", required=True, choices=_STANCES),
        Column("William", "His leader's stance: for or against.", required=True, choices=_STANCES),
        Column("Day", "The day it is set down for. Blank is at once.", kind="number", width=8),
        Column("Proposer", "Who moves it.", choices_from=_A_PLAYER, width=18),
        Column(
            "Kind", "king for the vote on the crown. Blank is normal.", choices=("normal", "king")
        ),
    ),
    identity=("Motion",),
)

VOTES = TableSpec(
    "Votes",
    "A row for each voting slip. A player may split their votes.",
    (
        Column("Motion", "The motion's code.", required=True, choices_from=_A_MOTION),
        Column("Player", "Whose slip it is.", required=True, choices_from=_A_PLAYER, width=18),
        Column("James", "Votes cast with James's faction.", required=True, kind="number"),
        Column("William", "Votes cast with William's faction.", required=True, kind="number"),
    ),
    folder="votes",
    identity=("Motion", "Player"),
)

LOG = TableSpec(
    "Log",
    "A line for each thing that happens, from top to bottom.",
    (
        Column("Day", "1, 2, 3... on every line.", required=True, kind="number", width=7),
        Column("Action", "What happened.", required=True, choices=ACTIONS.names()),
        Column("Player", "Who did it.", choices_from=_A_PLAYER, width=18),
        Column(
            "Faction",
            "Blank is the Player's. For fail, the one that failed.",
            choices=FACTION.choices,
        ),
        Column("Card", "The card's place, A1 to B10.", choices=LABELS, width=8),
        Column("Motion", "For vote: the motion's code.", choices_from=_A_MOTION, width=10),
        Column("Amount", "The moves earned, or for holds the votes.", kind="number", width=10),
        Column("Text", "A note, a remark, or for place the lane.", kind="text", width=50),
        Column("Override", "A reason to allow a line that breaks a rule.", kind="text", width=30),
        Column("Slip", "A number of its own, for a line that is meant twice.", width=9),
    ),
    folder="log",
    dated_by="Day",
)

BOARD = TableSpec(
    "Board",
    "Optional: the lanes from which the Log starts. A card not listed starts undecided.",
    (
        Column("Card", "The card's place, A1 to B10.", required=True, choices=LABELS),
        Column("Lane", "Where it starts.", required=True, choices=LANE.choices, width=18),
    ),
    identity=("Card",),
)

DEAL = TableSpec(
    "Deal",
    "The faces of the twenty cards.",
    (
        Column("Row", "1 to 10.", required=True, kind="number"),
        Column("A", "A card, ace to nine, with its suit.", required=True),
        Column("B", "The card that makes it up to ten.", required=True),
    ),
    secret=True,
    identity=("Row",),
)

TABLES = (PLAYERS, MOTIONS, VOTES, LOG, BOARD, DEAL)
