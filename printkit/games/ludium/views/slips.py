"""What a slip may name at this point of the game."""

from collections.abc import Iterable
from dataclasses import replace

from printkit.event.folder import Event
from printkit.games.ludium.rules.actions import ACTIONS, NEW_CODE_COLUMN
from printkit.games.ludium.rules.play import Play
from printkit.games.ludium.rules.setup import KOITHUO, Statement
from printkit.games.ludium.settings import Rules
from printkit.games.ludium.tables import DELEGATES, LOG, STATEMENTS
from printkit.games.ludium.wording import say
from printkit.games.slips import Offers, Slips
from printkit.matching import normalise
from printkit.voting.codes import starter_codes
from printkit.voting.people import used_codes

_GROUPS = {
    "Statements": "sponsor unsponsor amend resubmit merge replace power add",
    "On the floor": "press debate missed-debate straw-poll presentation advisor news",
    "Crowns and awards": "early ip crowns bribe",
    "The Chair's own": "close admit tiebreak veto reveal",
}
_SLIPS = Slips(
    LOG,
    ACTIONS,
    [(name, group.split()) for name, group in _GROUPS.items()],
    _GROUPS["The Chair's own"].split(),
    [DELEGATES],
)


def slips(event: Event, play: Play | None) -> Slips:
    """An event with errors offers nothing, and everything is typed."""
    off = event.settings.section("rules", Rules).switched_off
    slips = replace(_SLIPS, switched_off=list(filter(off, ACTIONS.names())))
    if play is None:
        return slips
    dates = [(str(past.number), say("round", round=past.number)) for past in play.rounds]
    if not play.open_round:
        dates.append(("end", say("end")))
    offers, suggestions = _offers(play), {"new code": free_code(event, play)}
    return replace(slips, now=dates[-1][0], dates=dates, offers=offers, suggestions=suggestions)


def _offers(play: Play) -> dict[str, Offers]:
    setup, latest = play.setup, play.rounds[-1]
    removed = {statement.code for past in play.rounds for statement in past.removed}
    listed = {statement.code for found in latest.lists.values() for statement in found} - removed
    replaced = {h.statement for h in play.history if h.what.kind == say("history.replaced-by").kind}
    districts = [(name, name) for name in sorted((d.name for d in setup.districts), key=normalise)]
    present = sorted(setup.delegates, key=lambda person: normalise(person.name))
    return {
        "district": districts,
        "contender": [*districts, (KOITHUO, KOITHUO)] if setup.rules.agents else districts,
        "delegate": [(p.code, f"{p}, {p.district}") for p in present],
        "live statement": _labelled(s for s in play.statements if s.code in listed),
        "removed statement": _labelled(
            s for s in play.statements if s.code in removed and s.code not in replaced
        ),
        "platform statement": _labelled(play.platform.statements if play.platform else ()),
    }


def _labelled(statements: Iterable[Statement]) -> Offers:
    ordered = sorted(statements, key=lambda statement: (len(statement.code), statement.code))
    return [(s.code, f"{s.code} · {s.district} · {s.text[:80]}") for s in ordered]


def free_code(event: Event, play: Play) -> str:
    used = used_codes(event, STATEMENTS, are_people=False)
    for row in event.tables.table(LOG):
        used |= {normalise(row[column]) for column in NEW_CODE_COLUMN.values()}
    used |= {normalise(statement.code) for statement in play.statements}
    return next(code for code in starter_codes() if code not in used)
