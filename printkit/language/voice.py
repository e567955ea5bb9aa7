"""An event's own words and language, in which its papers and its people's pages speak."""

import string
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from datetime import datetime
from functools import cached_property, lru_cache
from typing import Any, Literal

from printkit import lazy
from printkit.language import english
from printkit.language.terms import Glossary, capital
from printkit.language.wording import wording

ENGLISH = "en"
_FORMATTER = string.Formatter()
_PLURAL_ORDER = ("zero", "two", "few", "many", "other")
_ORDINALS = {"one": "st", "two": "nd", "few": "rd"}


@lru_cache(maxsize=4096)
def fields_of(text: str) -> tuple[tuple[str, str, str], ...]:
    """Split a phrase into words, each with the next value's name and kind. Raise ValueError."""
    return tuple((words, name or "", kind or "") for words, name, kind, _ in _FORMATTER.parse(text))


@lru_cache(maxsize=4096)
def phrase_key(text: str) -> str:
    """Return a phrase as a catalogue knows it: `{place:ordinal}` is plain `{place}` there."""
    return "".join(f"{words}{{{name}}}" if name else words for words, name, _ in fields_of(text))


class Voice:
    """`phrases` has the event's wording for each of printkit's, by `phrase_key`.

    A value may be declared as `{n:vote/votes}`, `{n:ordinal}`, `{names:listed}` or `{when:time}`.
    A translation may also name a term, such as `{district}`, `{districts}` or `{District}`.
    """

    def __init__(self, language: str, terms: Glossary, phrases: Mapping[str, str]) -> None:
        # Where a term is a whole phrase, the event's word wins over its translation.
        self.phrases = {text: ours for text, ours in phrases.items() if not terms.replaces(text)}
        self.language, self.terms = language, terms
        self.is_english = language.replace("_", "-").partition("-")[0] == ENGLISH

    @cached_property
    def in_english(self) -> "Voice":
        """Return the voice for untranslated prose, which still has the event's own words."""
        return self if self.is_english else Voice(ENGLISH, self.terms, {})

    @contextmanager
    def speaking(self) -> Iterator[None]:
        """Phrases and templates are worded in this voice meanwhile, in this thread alone."""
        token = _SPEAKING.set(self)
        try:
            yield
        finally:
            _SPEAKING.reset(token)

    def say(self, text: str, /, **values: object) -> str:
        return "".join(map(str, self.parts(text, values)))

    def parts(
        self, text: str, values: Mapping[str, object], n: int | None = None
    ) -> Iterator[object]:
        """Yield words and values in turn. `n` picks among a translation's plural forms."""
        ours = self.phrases.get(phrase_key(text)) if self.phrases else None
        kinds = {name: kind for _, name, kind in fields_of(text)}
        for words, name, _ in fields_of(self._form(ours, n) if ours else text):
            yield self.terms.rename(words) if self.is_english or not ours else words
            if name in kinds and name:
                yield self._shown(_FORMATTER.get_field(name, (), values)[0], kinds[name])
            elif name:
                yield self._term(name)

    def plural(self, one: str, many: str, n: int) -> str:
        """Choose which of two English phrases to translate for a number."""
        if self._locale and phrase_key(many) in self.phrases:
            return one if self._locale.plural_form(n) == "one" else many
        return one if n == 1 else many

    def counted(self, number: int, noun: str, plural: str = "") -> str:
        one, many = (f"{{n}} {_escaped(word)}" for word in (noun, plural or f"{noun}s"))
        parts = self.parts(
            self.plural(one, many, number), {"n": self.number(f"{number:,}")}, number
        )
        return "".join(map(str, parts))

    def number(self, figure: object) -> str:
        """Rewrite a figure such as 1,200 or 6.25 with the language's own point and separator."""
        if not self._locale:
            return str(figure)
        locale, numbers = self._locale, lazy.babel_numbers
        marks = {".": numbers.get_decimal_symbol(locale), ",": numbers.get_group_symbol(locale)}
        return "".join(marks.get(character, character) for character in str(figure))

    def ordinal(self, number: int) -> str:
        suffix = english.ordinal(number)[-2:]
        if self._locale and "{n}th" in self.phrases:
            suffix = _ORDINALS.get(self._locale.ordinal_form(number), "th")
        return self.say(f"{{n}}{suffix}", n=number)

    def listed(self, items: Iterable[object], joiner: str = "and", most: int = 0) -> str:
        names = [str(item) for item in items]
        if 0 < most < len(names):
            names[most:] = [self.say("{n} more", n=self.number(f"{len(names) - most:,}"))]
        last = f"{{others}} {_escaped(joiner)} {{last}}"
        if self._locale and joiner in ("and", "or") and last not in self.phrases:
            style: Literal["or", "standard"] = "or" if joiner == "or" else "standard"
            return lazy.babel_lists.format_list(names, style, self._locale)
        if len(names) < 2:
            return "".join(names)
        return self.say(last, others=", ".join(names[:-1]), last=names[-1])

    def time(self, stamp: str) -> str:
        if not self._locale:
            return stamp
        when = datetime.fromisoformat(stamp)
        return f"{lazy.babel_dates.format_date(when, 'medium', self._locale)} {when:%H:%M}"

    @cached_property
    def _locale(self) -> "lazy.babel.Locale | None":
        """Return None for English, and for a language that Babel does not know."""
        if self.is_english:
            return None
        with suppress(lazy.babel.UnknownLocaleError, ValueError):
            return lazy.babel.Locale.parse(self.language.replace("-", "_"))
        return None

    def _form(self, ours: str, n: int | None) -> str:
        if n is None or "|" not in ours:
            return ours
        forms = [form.strip() for form in ours.split("|")]
        used = self._locale.plural_form.tags if self._locale else ()
        order = [tag for tag in _PLURAL_ORDER if tag in used]
        tag = self._locale.plural_form(n) if self._locale else "other"
        return forms[min(order.index(tag), len(forms) - 1)] if tag in order else forms[-1]

    def _shown(self, value: Any, kind: str) -> object:
        if "/" in kind:
            return self.counted(value, *kind.split("/"))
        if kind == "ordinal":
            return self.ordinal(value)
        if kind == "listed":
            return self.listed(value)
        return self.time(value) if kind == "time" else value

    def _term(self, name: str) -> str:
        term, is_plural = term_named(name) or (name, False)
        usual: Sequence[str] = wording("terms")["terms"][term]
        own = self.terms.forms.get(term)
        word = own[is_plural] if own else self.phrases.get(usual[is_plural], usual[is_plural])
        return capital(word) if name[0].isupper() else word


def term_named(name: str) -> tuple[str, bool] | None:
    """Return the term that a translation's `{Districts}` stands for, and whether it is plural."""
    terms, typed = wording("terms")["terms"], name.lower()
    if typed in terms:
        return typed, typed == "ip"
    return (typed[:-1], True) if typed.endswith("s") and typed[:-1] in terms else None


def current_voice() -> Voice:
    return _SPEAKING.get()


def _escaped(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


_SPEAKING = ContextVar("voice", default=Voice(ENGLISH, Glossary({}), {}))  # noqa: B039
