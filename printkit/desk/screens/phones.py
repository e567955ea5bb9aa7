"""The Chair's side of the phones: the poster, and new cards for lost ones."""

import threading

from flask import abort, request, url_for
from werkzeug import Response

from printkit import api
from printkit.desk.keys import CHAIR, save_secret
from printkit.desk.pages import done, page, reading, remember_people
from printkit.desk.phones import phone_page, phones
from printkit.desk.screen import Screen
from printkit.desk.state import desk
from printkit.desk.wording import say, sentence
from printkit.voting.card_keys import FILE, CardKeys
from printkit.voting.printing import voting_cards
from printkit.voting.voters import Directory

screen = Screen("phones", "prepare", "mobile-screen", 27, needs=lambda game: game.has_phones)
_replacing = threading.Lock()


@screen.get("/phones", CHAIR)
def show() -> Response:
    return _page(request.args.get("voter", ""))


@screen.get("/phones/poster", CHAIR)
def poster() -> Response:
    return phone_page("poster.html", address=f"{desk.reach.address}/vote")


@screen.post("/phones/print", CHAIR)
def print_cards() -> Response:
    who = request.form.getlist("voter")
    desk.jobs.start("kit", say("phones.job"), api.kit, only=[voting_cards.NAME], who=who)
    return done(url_for("phones.show", voter=who[0] if who else None))


@screen.post("/phones/replace", CHAIR)
def replace() -> Response:
    voters = (phones() or abort(409)).voters
    voter = next((v for v in voters if v.code == request.form.get("voter")), None) or abort(400)
    with _replacing:
        keys = _keys()
        # A form that is sent twice must not spoil the card that its first sending made.
        if keys.of(voter.code) == request.form.get("old"):
            keys.replace(voter.code)
            save_secret(desk.folder, FILE, keys.as_bytes())
    return done(url_for("phones.show", voter=voter.code), say("phones.replaced", voter=voter))


def _keys() -> CardKeys:
    people = (phones() or abort(409)).reading.people or abort(409)
    return CardKeys(desk.folder, people.turns)


def _page(typed: str) -> Response:
    latest = reading()
    now, keys = phones() or abort(409), _keys()
    directory = Directory(now.voters, "the list of voters")
    voter = directory.find(typed) if typed.strip() else None
    if voter:  # The key that is shown may be copied out, and is theirs from then on.
        remember_people(latest, with_answers=True)
    box = desk.store.box()
    return page(
        "phones.html",
        voters=now.voters,
        has_keys=keys.are_saved,
        typed=typed,
        voter=voter,
        key=keys.of(voter.code) if voter else "",
        error=sentence(directory.why_not(typed)) if typed.strip() and not voter else "",
        box=box,
        by_phone=sum(ballot.came_by == "phone" for ballot in box.ballots) if box else 0,
        printing=desk.jobs.latest("kit", say("phones.job")),
    )
