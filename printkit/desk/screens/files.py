"""What has been printed."""

from flask import abort
from werkzeug import Response

from printkit.desk.keys import SCOREKEEPER
from printkit.desk.pages import game_now, send_within
from printkit.desk.screen import Screen
from printkit.desk.state import who

screen = Screen("files")


@screen.get("/files/<audience>/<path:name>", SCOREKEEPER)
def output(audience: str, name: str) -> Response:
    if audience != "public" and not who().is_chair:
        abort(403)
    game = game_now() or abort(409)
    return send_within(game.event.outputs.get(audience) or abort(404), name)
