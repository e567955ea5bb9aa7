"""The Chair's side of the phones: the poster, and new cards for lost ones."""

import secrets

from flask import abort, request, url_for
from werkzeug import Response

from printkit import api
from printkit.desk.pages import done, page
from printkit.desk.phones import keys_problem, phone_page, phones
from printkit.desk.screen import Screen
from printkit.desk.state import current, desk
from printkit.live.jobs import report_progress
from printkit.live.keys import save_secret
from printkit.live.plain_words import sentence
from printkit.live.roles import RUN_EVENT
from printkit.voting.card_keys import FILE, CardKeys
from printkit.voting.voters import Directory

screen = Screen(
    "phones",
    "Phones",
    "Before",
    "mobile-screen",
    27,
    needs=lambda game: game.has_phones,
    mends=lambda problem: url_for("phones.show") if problem.place.file == FILE else None,
)


@screen.get("/phones", RUN_EVENT)
def show() -> Response:
    if keys_problem():
        return page("phones-damaged.html")
    return _page(request.args.get("voter", ""))


@screen.get("/phones/poster", RUN_EVENT)
def poster() -> Response:
    if not desk.hosts.adapters:
        return done(url_for("network.show"))
    return phone_page("poster.html", address=f"{desk.hosts.address}/vote")


@screen.post("/phones/print", RUN_EVENT)
def print_cards() -> Response:
    who = request.form.getlist("voter")
    desk.jobs.start(
        "kit", "Voting cards", api.kit, progress=report_progress, only=["voting-cards"], who=who
    )
    return done(url_for("phones.show", voter=who[0] if who else None))


@screen.post("/phones/replace", RUN_EVENT, atomic=True)
def replace() -> Response:
    voters = (phones() or abort(409)).voters
    voter = next((v for v in voters if v.code == request.form.get("voter")), None) or abort(400)
    keys = _keys()
    # A form that is sent twice must not spoil the card that its first sending made.
    if keys.of(voter.code) == request.form.get("old"):
        keys.replace(voter.code)
        save_secret(desk.folder, FILE, keys.as_bytes())
    return done(
        url_for("phones.show", voter=voter.code),
        (
            f"{voter} has a new key. The old one no longer works, and a vote already sent "
            "stands until they vote again."
        ),
    )


@screen.post("/phones/renew", RUN_EVENT, atomic=True)
def renew() -> Response:
    """Set the damaged file aside, and print cards with new keys."""
    if not keys_problem():
        return done(url_for("phones.show"), "The keys can be read again, so they were kept.")
    path = desk.folder / FILE
    path.rename(path.with_name(f"{path.name}.damaged-{secrets.token_hex(3)}"))
    save_secret(desk.folder, FILE, CardKeys(desk.folder).as_bytes())
    return print_cards()


def _keys() -> CardKeys:
    people = (phones() or abort(409)).people or abort(409)
    return CardKeys(desk.folder, people.turns)


def _page(typed: str) -> Response:
    now, keys = phones() or abort(409), _keys()
    directory = Directory(now.voters, "the list of voters")
    voter = directory.find(typed) if typed.strip() else None
    if voter:  # The key that is shown may be copied out, and is theirs from then on.
        desk.live.remember_people(with_answers=True)
    box = current().open_poll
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
        printing=desk.jobs.latest("kit", "Voting cards"),
    )
