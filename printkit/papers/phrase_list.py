"""Every phrase that a translation or the Phrases table may reword."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from printkit import lazy
from printkit.language import TEMPLATES
from printkit.language.voice import fields_of, phrase_key
from printkit.language.wording import wording

_SHARED = ("papers", "screen", "voting", "changes")
_FOR_THE_ORGANISER = ("actions", "explain", "workbook", "history")
_ONLY_THESE = {"orange-or-lemon": ("day", "divisions", "lanes", "grid")}
_OF_LISTS = ("{others} and {last}", "{others} or {last}", "{n} more")
_ORDINALS = ("{n}st", "{n}nd", "{n}rd", "{n}th")


def all_phrases(folders: Iterable[str], titles: Iterable[str] = ()) -> list[str]:
    """List the phrases in these template folders, and in the wording files of the same names."""
    found = [*titles, *_OF_LISTS, *_ORDINALS]
    for name in (*folders, *_SHARED):
        if (TEMPLATES / "wording" / f"{name}.toml").is_file():
            texts = wording(name)
            found += _texts({part: texts[part] for part in _ONLY_THESE.get(name, texts)})
        for path in sorted((TEMPLATES / name).glob("*.*")):
            if path.suffix not in (".css", ".js"):
                found += _in_template(path.read_text(encoding="utf-8"))
    if "ludium" in folders:
        found += (form for forms in wording("terms")["terms"].values() for form in forms)
    nouns = (kind for text in list(found) for _, _, kind in fields_of(text) if "/" in kind)
    found += (f"{{n}} {noun}" for kind in nouns for noun in kind.split("/"))
    with_words = (text for text in found if any(words.strip() for words, _, _ in fields_of(text)))
    return list(dict.fromkeys(map(phrase_key, with_words)))


def _texts(table: Mapping[str, Any]) -> Iterator[str]:
    for name, value in table.items():
        if isinstance(value, str):
            yield value
        elif name not in _FOR_THE_ORGANISER:
            yield from _texts(value)


def _in_template(source: str) -> Iterator[str]:
    nodes = lazy.jinja2.nodes
    tree = lazy.jinja2.Environment().parse(source)
    calls = list(lazy.jinja2.ext.extract_from_ast(tree, ("_", "ngettext", "N_"), babel_style=False))
    for _, _, texts in calls:
        yield from filter(None, (texts,) if isinstance(texts, str) else texts or ())
    if not calls:
        return
    for counted in tree.find_all(nodes.Filter):
        nouns = [argument.value for argument in counted.args if isinstance(argument, nodes.Const)]
        if counted.name == "counted" and nouns:
            yield from (f"{{n}} {nouns[0]}", f"{{n}} {nouns[1] if nouns[1:] else nouns[0] + 's'}")
