from hypothesis import given, settings
from hypothesis import strategies as st

from printkit.papers import markdown

MARKS = st.sampled_from([*"a1é .,:-+=_*()'!#&;", "**", "*a*", "**a b**", " ", "word "])


@settings(max_examples=400, deadline=None, derandomize=True, database=None)
@given(st.lists(MARKS, max_size=7).map("".join))
def test_simple_prose_reads_as_the_parser_reads_it(source):
    assert markdown.parse(source) == markdown.parse(source + "\n")
