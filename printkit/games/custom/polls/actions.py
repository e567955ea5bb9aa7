"""The Log's actions, which are the Chair's rulings."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from printkit.action_log import ActionField, Actions, LogLine
from printkit.language import listed, quoted
from printkit.matching import normalise
from printkit.problems import did_you_mean


@dataclass
class ChairRulings:
    """What the Chair has said of one poll."""

    options: Iterable[str] = ()
    closed: bool = False
    opened: int = 0
    """This is higher for the poll that was opened later."""
    admitted: list[LogLine] = field(default_factory=list)
    favoured: list[tuple[str, LogLine]] = field(default_factory=list)


@dataclass
class Rulings:
    polls: dict[str, ChairRulings]
    standings: ChairRulings
    """Its options are the holders."""

    def of(self, line: LogLine) -> ChairRulings:
        return self.polls[_one_of(self.polls, line, "Poll", "Polls")]


ACTIONS: Actions[Rulings] = Actions("polls", "Poll", "Option", "Holder", "Voter")
_POLL = ActionField("poll")


@ACTIONS.add("open", Poll=_POLL)
def _open(rulings: Rulings, line: LogLine) -> None:
    word = rulings.of(line)
    word.closed, word.opened = False, 1 + max(w.opened for w in rulings.polls.values())


@ACTIONS.add("close", Poll=_POLL)
def _close(rulings: Rulings, line: LogLine) -> None:
    rulings.of(line).closed = True


@ACTIONS.add("admit", Poll=_POLL, Voter=ActionField("voter").optional)
def _admit(rulings: Rulings, line: LogLine) -> None:
    rulings.of(line).admitted.append(line)


@ACTIONS.add(
    "tiebreak",
    Poll=_POLL.optional,
    Option=ActionField("option").optional,
    Holder=ActionField("holder").optional,
)
def _tiebreak(rulings: Rulings, line: LogLine) -> None:
    if line["Holder"] and not (line["Poll"] or line["Option"]):
        word = rulings.standings
        word.favoured.append((_one_of(word.options, line, "Holder", "Scores"), line))
    elif line["Poll"] and line["Option"] and not line["Holder"]:
        word = rulings.of(line)
        word.favoured.append((_one_of(word.options, line, "Option", "this poll"), line))
    else:
        line.refuse("Action", "tiebreak needs a Poll and an Option, or else only a Holder.")


def _one_of(names: Iterable[str], line: LogLine, column: str, where: str) -> str:
    found = [name for name in names if normalise(name) == normalise(line[column])]
    if not found:
        guess = did_you_mean(line[column], names) or f" It has {listed(names, most=8) or 'none'}."
        remedy = " Retype it." if column == "Holder" else guess  # Scores may be secret.
        line.refuse(column, f"{quoted(line[column])} is not in {where}.{remedy}")
    return found[0]
