"""Ending: a guided list from the last vote to the prizes. A secret is sent only when asked for."""

from collections.abc import Mapping, Sequence
from http import HTTPStatus
from typing import Any

from flask import abort, request, url_for
from werkzeug import Response

from printkit.desk import entries, publishing
from printkit.desk.games.ludium.views import view
from printkit.desk.keys import CHAIR
from printkit.desk.pages import done, good_reading, page, request_id, save
from printkit.desk.reading import Snapshot
from printkit.desk.screen import Screen
from printkit.desk.screens import publish
from printkit.desk.state import desk, who
from printkit.desk.wording import say
from printkit.event.journal import Entry
from printkit.games.ludium.game import Ludium
from printkit.games.ludium.views.ending import ending_guide
from printkit.language import phrase

_PAPERS = ("script", "final-results", "certificates", "accounts", "platforms")


def _urgency(latest: Snapshot) -> int:
    return 70 if latest.good and view(latest.good, ending_guide).steps["vote"] else 0


screen = Screen(
    "ending", "chair", "trophy", 56, lambda game: isinstance(game, Ludium), urgency=_urgency
)


@screen.get("/ending", CHAIR)
def show() -> Response:
    return _page(request.args.get("open", ""))


@screen.post("/ending/platform", CHAIR)
def platform() -> Response:
    chosen, cut = request.form.getlist("Statement"), _guide().play.platform
    if cut and cut.tied and len(set(chosen)) != cut.open_places:
        return _page("platform", {"": str(say("ending.choose", places=cut.open_places))})
    return _save("platform", {code: _line("tiebreak", Statement=code) for code in chosen})


@screen.post("/ending/veto", CHAIR)
def veto() -> Response:
    cells = {column: request.form.get(column, "") for column in ("Statement", "With", "Text")}
    return _save("veto", {"": _line("veto", **cells)})


@screen.post("/ending/matches", CHAIR)
def matches() -> Response:
    spec, form = good_reading().table("Koithuo").spec, request.form
    typed = zip(form.getlist("row"), form.getlist("match"), form.getlist("was"), strict=False)
    changes = {
        row: entries.change(spec, row, {"Match": match}, {"Match": was})
        for row, match, was in typed
    }
    return _save("matches", changes)


@screen.post("/ending/tie", CHAIR)
def tie() -> Response:
    if not (winner := request.form.get("District", "")):
        return _page("tie", {"": str(say("ending.choose", places=1))})
    return _save("tie", {"": _line("tiebreak", District=winner)})


@screen.post("/ending/chests", CHAIR)
def chests() -> Response:
    spec, form = good_reading().table("War chests").spec, request.form
    made = {}
    for holder, row, _ in _guide().chests:
        was = form.get(f"was {holder}", "")
        crowns = form.get(f"crowns {holder}", was).strip()
        if crowns != was and row:
            made[holder] = entries.change(spec, row, {"Crowns": crowns}, {"Crowns": was})
        elif crowns != was:
            made[holder] = entries.add(spec, {"Holder": holder, "Crowns": crowns})
    return _save("chests", made)


@screen.get("/ending/reveal", CHAIR)
def confirm_reveal() -> Response:
    return _reveal_page(_reveal_lines())


@screen.post("/ending/reveal", CHAIR)
def reveal() -> Response:
    """Only the confirmation has a seal. A reveal is kept only if it goes out at once."""
    lines = _reveal_lines()
    if not request.form.get("announcements"):
        return done(url_for("ending.confirm_reveal", part=request.form["part"]))
    trial = save(lines)
    if trial.ok and (sent := publish.send()).status_code < HTTPStatus.BAD_REQUEST:
        return sent
    if trial.ok and not trial.repeated:
        undos = [entries.undo(entry) for entry in trial.entries]
        desk.store.save(undos, f"{request_id()} refused", who().name)
    return _reveal_page(_reveal_lines(), is_refused=True)


def _reveal_lines() -> list[Entry]:
    part, guide = request.values.get("part", ""), _guide()
    # A blank part would reveal everything, and an undecided one would come out unannounced.
    if not guide.parts.get(part):
        abort(_page("reveals", {"": str(say("ending.undecided"))}))
    return [] if part in guide.play.revealed else [_line("reveal", With=part)]


def _reveal_page(lines: Sequence[Entry], is_refused: bool = False) -> Response:
    """All that would be published with it."""
    trial = desk.store.attempt(lines)
    preview = publishing.preview(desk.folder, (trial.after or desk.store.reading()).reopened)
    part = request.values["part"]
    return page(
        "reveal.html",
        422 if is_refused else 200,
        part=part,
        words=phrase(f"ludium-announcements.parts.{part}"),
        preview=preview,
        trial=trial,
        is_refused=is_refused,
    )


def _guide() -> Any:
    return view(good_reading(), ending_guide)


def _line(action: str, **cells: str) -> Entry:
    log = good_reading().table("Log").spec
    return entries.add(log, {"Round": "end", "Action": action, **cells})


def _save(step: str, made: Mapping[str, Entry]) -> Response:
    """An entry's errors go beside the field of its name, or with no name, of their column."""
    made = {name: entry for name, entry in made.items() if entry.row}
    trial, names = save(list(made.values())), list(made)
    if trial.ok:
        return done(url_for("ending.show", _anchor="due"))
    if step in ("chests", "matches"):
        return _page(step, {names[fault.entry]: fault.message for fault in trial.errors})
    fields = ("Statement", "With", "Text") if step == "veto" else ()
    return _page(step, {c * (c in fields): message for c, message in trial.by_column.items()})


def _page(opened: str, errors: Mapping[str, str] | None = None) -> Response:
    return page(
        "ending.html",
        422 if errors else 200,
        guide=_guide(),
        opened=opened,
        phrase=phrase,
        statements=lambda found: [(one.code, f"{one.code} {one.text}") for one in found],
        errors=errors or {},
        preview=publish.waiting(),
        publishing=publish.latest_job(),
        papers=publish.printed(*(f"score/{name}" for name in _PAPERS)),
    )
