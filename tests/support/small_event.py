"""A Ludium of two national rounds, small enough to play many times in a test."""

from tests.support.cli import write_files

SETTINGS = """
    game = "ludium"
    [rules]
    regional_rounds = 0
    national_rounds = 2
    votes_per_ballot = 2
    statements_per_district = 2
"""
TABLES = {
    "districts.csv": "District,Region\nOak,North\nElm,North",
    "delegates.csv": "Code,Name,District\nD1,Ada,Oak\nD2,Zoë,Oak\nD3,Cy,Elm",
    "statements.csv": """
        Code,District,Text
        101,Oak,Open a kitchen
        102,Oak,"Join rooms 3, 204 and 5"
        204,Elm,"Feed, then teach"
        205,Elm,Plant trees
    """,
}
PILE = "Delegate,Vote 1,Vote 2\nD1,101,204\nD2,102,204\nD3,204,205"


def small_event(folder, files=()):
    return write_files(folder, {"event.toml": SETTINGS, **TABLES, **dict(files)})
