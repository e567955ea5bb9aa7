"""Plain text takes short cuts through the parser and the line breaker, to the same result."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from printkit.papers import markdown
from printkit.pdf.fonts import Fonts
from printkit.pdf.text import Span, Style, set_text

FONTS = Fonts()
WORDS = st.sampled_from(
    ["a", "Zoë", "king’s", "well-known", "fortification", "12", "", "de\u00a0la"]
)


def spelt(text):
    return ["".join(atom.run.text for atom in line.atoms) for line in text.lines]


@settings(max_examples=150, deadline=None)
@given(st.lists(WORDS, max_size=14), st.integers(20, 300), st.sampled_from(["serif", "sans"]))
def test_one_span_breaks_as_several_do(words, measure, family):
    span, style = Span(" ".join(words)), Style(family)
    short, long = (set_text(FONTS, spans, style, measure) for spans in ((span,), (span, Span())))
    assert spelt(short) == spelt(long)
    assert short.split_a_word == long.split_a_word
    assert (short.width, short.widest_word) == pytest.approx((long.width, long.widest_word))


@settings(max_examples=300, deadline=None)
@given(st.text("ab1é .,:-+=_*()'\"!#&;/", max_size=10))
def test_plain_prose_reads_as_the_parser_reads_it(source):
    assert markdown.parse(source) == markdown.parse(source + "\n")
