"""Telling from the name of a sheet or a column whether it is about people."""

from printkit.voting.redaction import words_of

_PERSON = frozenset(
    """person people player participant attendee guest delegate voter member pupil student staff
    volunteer helper facilitator teacher tutor organiser organizer host parent guardian typist
    scorekeeper author contact teilnehmer teilnehmende spieler schuler joueur eleve jugador alumno
    participante""".split()  # noqa: SIM905
)
_LIST = frozenset({"roster", "registration", "signup", "response", "attendance", "badge", "name"})
_NAME = frozenset(
    """name surname forename firstname lastname fullname nickname username vorname nachname nom
    prenom nombre apellido by""".split()  # noqa: SIM905
)
_GROUP = frozenset(
    """team group table faction party parties country countries nation delegation district region
    school company organisation organization role character card event ticket file""".split()  # noqa: SIM905
)
_CONTACT = frozenset(
    """email mail phone telephone tel mobile telefon telefono correo courriel address adresse
    postcode""".split()  # noqa: SIM905
)
_PRIVATE = frozenset(
    """allergy allergies diet dietary medical medication birth birthday dob age gender sex pronoun
    photo consent school class company employer organisation organization job""".split()  # noqa: SIM905
)


def _words(title: str) -> list[str]:
    """Return a title's words, each followed by what may be its singular."""
    return [form for word in words_of(title) for form in (word, word.removesuffix("s"))]


def is_list_of_people(sheet: str) -> bool:
    return not is_list_of_groups(sheet) and bool({*_words(sheet)} & (_PERSON | _LIST))


def is_list_of_groups(sheet: str) -> bool:
    return bool({*_words(sheet)[-2:]} & _GROUP)


def is_bare_name(heading: str) -> bool:
    """Such a column may as well name cards or places."""
    return words_of(heading) in (("name",), ("nom",), ("nombre",))


def holds_names(heading: str) -> bool:
    words = _words(heading)
    if {*words[-2:]} & _PERSON:
        return True
    return bool({*words} & (_NAME - {"by"}) or "by" in words[-1:]) and not {*words} & _GROUP


def holds_contacts(heading: str) -> bool:
    return bool({*_words(heading)} & _CONTACT)


def is_private(heading: str) -> bool:
    """Return whether a column in a list of people says something of the person, not the part."""
    return holds_contacts(heading) or bool({*_words(heading)} & _PRIVATE)
