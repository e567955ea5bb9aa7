"""The stylesheet, scripts, fonts and icons. Nothing comes from another host."""

from functools import cache
from importlib import resources

from flask import abort, request, send_from_directory
from werkzeug import Response

from printkit import lazy
from printkit.contrast import INK
from printkit.desk.screen import Screen
from printkit.desk.state import current
from printkit.language import TEMPLATES
from printkit.live.roles import PUBLIC

screen = Screen("assets", needs_event=False)

_OWN = TEMPLATES / "desk"
_ACCENT = "#24477F"
_A_WEEK = 7 * 24 * 3600
_SPECTRAL = {"serif": "Regular", "serif-italic": "Italic", "serif-bold": "SemiBold"}
_FIRA = {"sans": "figo", "sans-bold": "figbo"}
_LATIN = (*range(0x250), *range(0x2000, 0x2070), *range(0x2190, 0x2213))
"""As in fonts.css. FiraGO whole is most of a megabyte, so it is fetched only for other scripts."""


@screen.get("/assets/desk.css", PUBLIC)
def stylesheet() -> Response:
    """Send base.css, then each screen's own rules."""
    game = current().known_game
    paths = sorted((_OWN / "styles").glob("*.css"), key=lambda p: (p.name != "base.css", p.name))
    colours = f":root {{ --accent: {game.theme.accent if game else _ACCENT}; --ink: {INK}; }}\n"
    return checked(colours.encode() + b"".join(path.read_bytes() for path in paths), "text/css")


@screen.get("/assets/fonts.css", PUBLIC)
def font_rules() -> Response:
    icons = _packaged("xstatic.pkg.font_awesome", "data/css/fontawesome.min.css")
    return checked(icons + (_OWN / "fonts.css").read_bytes(), "text/css")


@screen.get("/assets/<name>.js", PUBLIC)
def script(name: str) -> Response:
    # Windows' registry often calls a script plain text, which browsers refuse as a module.
    return send_from_directory(_OWN / "scripts", f"{name}.js", mimetype="text/javascript")


@screen.get("/assets/fonts/<name>", PUBLIC)
def font(name: str) -> Response:
    response = Response(_font(name), mimetype="font/woff2" if name == "icons" else "font/ttf")
    response.cache_control.max_age = _A_WEEK
    return response


@screen.get("/favicon.ico", PUBLIC)
def favicon() -> Response:
    game = current().known_game
    drawing = (_OWN / "favicon.svg").read_text(encoding="utf-8")
    coloured = drawing.replace("currentColor", game.theme.accent if game else _ACCENT)
    return checked(coloured.encode(), "image/svg+xml")


def checked(content: bytes, kind: str) -> Response:
    response = Response(content, mimetype=kind)
    response.cache_control.no_cache = True
    response.add_etag()
    return response.make_conditional(request)


@cache
def _packaged(package: str, path: str) -> bytes:
    return resources.files(package).joinpath(path).read_bytes()


@cache
def _font(name: str) -> bytes:
    if name == "icons":
        return _packaged("xstatic.pkg.font_awesome", "data/webfonts/fa-solid-900.woff2")
    if name in _SPECTRAL:
        return _packaged("fontpkg_spectral", f"files/Spectral-{_SPECTRAL[name]}.ttf")
    whole: bytes = lazy.pymupdf_fonts.myfont(_FIRA.get(name.removesuffix("-latin")) or abort(404))
    if name in _FIRA:
        return whole
    wanted = lazy.uharfbuzz.SubsetInput()
    wanted.unicode_set.update(set(_LATIN))
    wanted.layout_feature_tag_set.add(int.from_bytes(b"tnum"))
    return bytes(lazy.uharfbuzz.subset(lazy.uharfbuzz.Face(whole), wanted).blob.data)
