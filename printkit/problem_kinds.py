"""Every kind of problem, and why it is treated as it is.

What is plain is done with nothing said. What could be meant in two ways is a question, if a figure
or a printed piece depends on which. Only the rest may be a warning or a note.
"""

from typing import Literal, NamedTuple

Stage = Literal["kit", "ballots", "score"]


class Question(NamedTuple):
    doubt: str
    holds: tuple[Stage, ...] = ("kit", "ballots", "score")
    """The commands that it stops, if they read the thing at all."""


_KIT: tuple[Stage, ...] = ("kit",)
_PLAY: tuple[Stage, ...] = ("ballots", "score")
_RESULTS: tuple[Stage, ...] = ("score",)

QUESTIONS = {
    # Files and sheets.
    "stray rows": Question("A file, sheet or folder looks like a part of a table."),
    "unreadable file": Question("A spreadsheet is of a kind that cannot be opened."),
    "rows above the header": Question("They may be a title, or rows that were sorted there."),
    "unread column": Question("A filled column has no heading, or nearly a declared one."),
    "date in text": Question("A spreadsheet may have made a date of what was typed."),
    # What was saved.
    "missing entries": Question("The journal lacks entries that were called saved."),
    "second file": Question("A second journal or settings file may be the right one."),
    "conflict": Question("A cell was changed both at the desk and in its sheet."),
    "entry without its row": Question("The row that an entry changed has been edited or deleted."),
    "loss": Question("Something that published figures rested on has gone.", _PLAY),
    # Logs and scores.
    "like lines": Question("One slip may have been entered twice.", _RESULTS),
    "unused cell": Question("A line fills a cell that its action does not use.", _PLAY),
    # Ludium.
    "switched off": Question("There are rows for a part of the game that is off.", _RESULTS),
    "line after the last vote": Question("Its Round may be mistyped.", _RESULTS),
    "roll call out of order": Question("A ballot may be misnumbered or half typed.", _RESULTS),
    "chest of no player": Question("A war chest is counted for someone who is out.", _RESULTS),
    "empty district": Question("A district with no delegates may or may not play."),
    "timetable": Question("The times cannot be printed as they are set.", _KIT),
    "person listed twice": Question("Two rows of a registration list may be one person."),
    "unknown role": Question("A registration list has a role that the game lacks."),
    "row with no name": Question("A row of a registration list may be a person."),
}

WARNINGS = {
    # Files and sheets.
    "file is open": "Only the saved file is ever read, and the next save is read again.",
    "new folder": "Nothing is in it yet. Once ballots are printed, a missing one is an error.",
    "edited output": "It is a person's own file by now, and is on no list of what to print.",
    "known loss": "Someone has accepted it, or the command publishes and prints no figure.",
    "left out": "It tells of an error in a part that this command's figures and papers lack.",
    # Logs and scores.
    "slip entered twice": "The two lines have one number and agree, so there is one reading.",
    "override": "The Override cell, or the declared winner, is itself the Chair's answer.",
    "bound to fail": "The line has no effect yet, and is an error when its round comes.",
    # Ludium.
    "not ready": "What is lacking holds back the prizes by itself, until it is filled in.",
    "who is missing": "It lists people to look for. A round that waits for them is not final.",
    "reprint": "The ballots are those that were issued, whatever the round waits for.",
    "reissued": "Someone has asked for the new list, and is told to destroy the old one.",
    "printed ballot stands": "The rules count what was printed, and make later changes wait.",
    "late answer": "The rules leave it out until the Chair admits it.",
    "correction": "Its Round is typed, and what it changes is listed under a new revision.",
    "long statement": "It is printed whole, and only takes more paper.",
    "statement count": "Every statement is on the ballot, however many a district has.",
    "absent nominee": "Votes name their nominee, and the district can withdraw or name another.",
}
"""With notes. Each says why no figure and no printed piece can depend on it."""

ERRORS = {
    "": "Bad input that only a person can mend. Its message gives the remedy.",
}
"""A kind has a name only if some code must tell it from the others."""


def spared_at(stage: Stage) -> frozenset[str]:
    """The kinds of question on which nothing that this stage prints can depend."""
    return frozenset(kind for kind, question in QUESTIONS.items() if stage not in question.holds)
