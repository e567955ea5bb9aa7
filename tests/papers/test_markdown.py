from hypothesis import given, settings
from hypothesis import strategies as st

from printkit.papers import markdown
from printkit.papers.as_typed import as_typed
from printkit.pdf.blocks import Paragraph

MARKS = [*"é .,:-_*()[]'!#&;\n", "**", "*a*", "**a b**", " ", "word ", "two words.", ":star:"]


def letters(source, values):
    blocks = markdown.parse(as_typed(source, is_cell=True, is_card=True), values)
    return [
        [(letter, *span[1:]) for span in block.spans for letter in span.text or " "]
        if isinstance(block, Paragraph)
        else type(block)
        for block in blocks
    ]


@settings(max_examples=400, deadline=None, derandomize=True, database=None)
@given(st.lists(st.sampled_from(MARKS), max_size=8).map("".join))
def test_words_read_the_same_when_tokens_stand_for_them(source):
    values = []
    structure = markdown.with_words_as_tokens(source, values)
    assert letters(structure, values) == letters(source, [])
