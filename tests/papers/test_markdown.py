from unittest import mock

from hypothesis import given, settings
from hypothesis import strategies as st

from printkit.papers import markdown
from printkit.pdf.text import Span

MARKS = st.sampled_from([*"a1é .,:-+=_*()'!#&;", "**", "*a*", "**a b**", " ", "word "])


@settings(max_examples=400, deadline=None, derandomize=True, database=None)
@given(st.lists(MARKS, max_size=7).map("".join))
def test_simple_prose_reads_as_the_parser_reads_it(source):
    assert markdown.parse(source) == markdown.parse(source + "\n")


PARTS = st.sampled_from(
    [*"a *_`\\\n:&<>[]()!|", "**", ":star:", "&#58;", "&#xe000;0&#xe001;", None, None]
)
VALUES = ["*x*", Span("y", bold=True, small=True), markdown.embedded("a *b*", markdown.Hooks())]


@settings(max_examples=400, deadline=None, derandomize=True, database=None)
@given(st.lists(PARTS, max_size=8), st.booleans())
def test_a_remembered_line_reads_as_one_that_is_parsed_afresh(parts, line_breaks):
    source = "".join(part or markdown.token(at % 3) for at, part in enumerate(parts))
    hooks = markdown.Hooks(line_breaks=line_breaks)
    remembered = markdown.parse(source, VALUES, hooks)
    with mock.patch.object(markdown, "_skeleton", return_value=None):
        assert remembered == markdown.parse(source, VALUES, hooks)
