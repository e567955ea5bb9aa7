"""What phones are served from: the event's voice and look, and whose key is whose."""

import gzip
from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
from flask import abort, request, url_for
from markupsafe import Markup
from werkzeug import Response

from printkit.desk.frame import form_id, qr_code
from printkit.desk.logo import logo_now
from printkit.desk.state import current, desk, find_route, who
from printkit.event.inputs import stamp_of
from printkit.event.records import digest
from printkit.games.base import Game
from printkit.language import TEMPLATES
from printkit.language.voice import Voice
from printkit.live.roles import DELEGATE, Person
from printkit.papers.translating import FILTERS, gettext_functions, join_html
from printkit.problems import Refusal
from printkit.voting.card_keys import FILE, CardKeys
from printkit.voting.people import People
from printkit.voting.poll import Option
from printkit.voting.voters import Voter

FOLDER = TEMPLATES / "phone"
_MOST_ROWS_KEPT = 16_384


class Phones(NamedTuple):
    game: Game
    people: People | None
    voice: Voice
    voters: tuple[Voter, ...]
    keys: CardKeys | None
    """The keys are None while their file cannot be read."""
    holders: Mapping[bytes, Voter | None]


class OwnFiles(NamedTuple):
    style: bytes
    script: bytes
    edition: str


def own_files() -> OwnFiles:
    return _own_files((current().known_game or abort(404)).theme.accent)


def phones() -> Phones | None:
    """This never waits for a scoring. While the files have errors, the room goes on voting."""
    snapshot = current()
    if not snapshot.is_complete:
        snapshot = snapshot.last_good or snapshot
    stamp = stamp_of(desk.folder / FILE)
    if not (game := snapshot.game):
        return None
    return snapshot.memoize((Phones, stamp), lambda: _phones(game, snapshot.people, stamp))


def card_holder(typed: str) -> Person | None:
    now = phones()
    voter = now.holders.get(now.keys.hash_key(typed)) if now and now.keys else None
    return Person(DELEGATE, str(voter), voter.code) if voter else None


def phone_page(template: str, status: int = 200, /, **values: Any) -> Response:
    now = phones() or abort(409)
    game, district = now.game, find_route("vote.district")
    with now.voice.speaking():
        text = (
            _templates()
            .get_template(template)
            .render(
                event=game.event_title,
                language=now.voice.language.replace("_", "-"),
                logo=logo_now(),
                edition=own_files().edition,
                has_district=district and district.screen.suits(game),
                me=who() if who().role is DELEGATE else None,
                **values,
            )
        )
    response = Response(text, status, mimetype="text/html")
    if request.accept_encodings["gzip"]:  # The whole room shares one access point.
        response.set_data(gzip.compress(response.data, 1))
        response.content_encoding = "gzip"
    return response


def _phones(game: Game, people: People | None, stamp: Hashable) -> Phones:
    voters: tuple[Voter, ...] = ()
    with suppress(Refusal):
        voters = tuple(game.phone_voters()) if people else ()
    turns = tuple(people.turns.items()) if people else ()
    return Phones(
        game, people, game.event.voice, voters, *_holders(voters, turns, desk.folder, stamp)
    )


@lru_cache(maxsize=1)
def _holders(
    voters: tuple[Voter, ...], turns: tuple[tuple[str, int], ...], folder: Path, stamp: Hashable
) -> tuple[CardKeys | None, Mapping[bytes, Voter | None]]:
    try:
        keys = CardKeys(folder, dict(turns))
    except Refusal:
        return None, {}
    return keys, keys.holders(voters)


@lru_cache(maxsize=1)
def _own_files(accent: str) -> OwnFiles:
    style = f":root {{ --accent: {accent}; }}\n".encode() + (FOLDER / "phone.css").read_bytes()
    script = (FOLDER / "phone.js").read_bytes()
    return OwnFiles(style, script, digest(style + script)[:12])


def _option_rows(options: Sequence[Option], group: str, own: str, votes: Sequence[str]) -> Markup:
    """A room's ballots differ in a few rows, so each row is made once. `own` marks the group's."""
    rows = (
        _option_row(option, own if group and option.group == group else "", option.code in votes)
        for option in options
    )
    return Markup("\n".join(rows))


@lru_cache(maxsize=_MOST_ROWS_KEPT)
def _option_row(option: Option, own: str, is_ticked: bool) -> str:
    return (
        _templates().get_template("option.html").render(option=option, own=own, is_ticked=is_ticked)
    )


@cache
def _templates() -> jinja2.Environment:
    found = jinja2.Environment(
        loader=jinja2.FileSystemLoader(FOLDER),
        autoescape=True,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    found.globals.update(
        gettext_functions(join_html), url_for=lru_cache(url_for), form_id=form_id, qr_code=qr_code
    )
    found.filters.update(FILTERS, option_rows=_option_rows)
    return found
