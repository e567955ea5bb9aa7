"""Small games of Orange or Lemon?, written out as CSV files."""

from tests.support.cli import write_files

# Red: 7+1+9+5+5+4+6+2+8+3 = 50.
DEAL = """
    Row,A,B
    1,7H,3C
    2,AD,9H
    3,5H,5D
    4,3D,7C
    5,5S,5C
    6,4H,6H
    7,AS,9C
    8,8C,2C
    9,2D,8H
    10,6S,4S
"""
LOG_HEADER = "Day,Action,Player,Faction,Card,Motion,Amount,Text,Override"
PLAYERS = """
    Player,Votes,Faction
    Dundee,30,James
    Hamilton,30,William
    Atholl,5,
"""
MOTIONS = """
    Motion,Text,James,William,Kind
    M1,That the Castle be held,for,against,
    M2,That we dine,for,for,
    K1,That we choose a king,,,king
    K2,That we try again,,,king
"""


def convention(folder, log="", votes="", board="", players=PLAYERS, motions=MOTIONS, deal=DEAL):
    """`log`, `votes` and `board` are rows without their header, so the first is row 2."""

    def table(header, rows):
        return "\n".join([header, *(row.strip() for row in rows.strip().splitlines())]) + "\n"

    return write_files(
        folder,
        {
            "event.toml": 'game = "orange-or-lemon"\n',
            "players.csv": players,
            "motions.csv": motions,
            "votes.csv": table("Motion,Player,James,William", votes),
            "log.csv": table(LOG_HEADER, log),
            "board.csv": table("Card,Lane", board),
            "secret/deal.csv": deal,
        },
    )


def slips(motion, james=0, william=0):
    """A row from everyone, with the two leaders casting all the votes."""
    return f"{motion},Dundee,{james},0\n{motion},Hamilton,0,{william}\n{motion},Atholl,0,0\n"


def vote(motion, day=1):
    return f"{day},vote,,,,{motion}\n"
