"""Plain text takes a short cut through the line breaker, to the same result."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from printkit.pdf.fonts import Fonts
from printkit.pdf.text import Span, Style, set_text

FONTS = Fonts()
WORDS = st.sampled_from(
    ["a", "Zoë", "king’s", "well-known", "fortification", "12", "", "de\u00a0la", "\u00a0x", "π"]
)


def spelt(text):
    return [[(c, a.run.face) for a in line.atoms for c in a.run.text] for line in text.lines]


PHRASES = st.lists(WORDS, max_size=6).map(" ".join)
SPANS = st.tuples(PHRASES, st.booleans(), st.booleans()).map(lambda parts: Span(*parts))


@settings(max_examples=200, deadline=None, derandomize=True, database=None)
@given(st.lists(SPANS, max_size=3), st.integers(20, 300), st.sampled_from(["serif", "sans"]))
def test_latin_text_breaks_as_any_other_does(spans, measure, family):
    # An empty aside prints nothing, but rules the short cut out.
    ways = (*spans,), (*spans, Span(small=True))
    short, long = (set_text(FONTS, way, Style(family), measure) for way in ways)
    assert spelt(short) == spelt(long)
    assert short.split_word == long.split_word
    assert short.width == pytest.approx(long.width)
