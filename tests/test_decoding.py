import random

import pytest

from printkit.decoding import decode
from printkit.problems import Refusal

WESTERN = ["Zoë", "Muñoz", "Åsa", "D1", "101", "£5", "€20", "“yes”", "don’t", "–", "…", "½", "**"]
OTHERS = ["Łukasz", "Дмитрий", "山田", "🙂", "✓", "محمد"]
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-32"]


@pytest.mark.parametrize("encoding", ["cp1252", *UNICODE])
def test_short_files_come_back_as_written(encoding):
    chance = random.Random(encoding)
    words = WESTERN if encoding == "cp1252" else WESTERN + OTHERS
    for _ in range(200):
        rows = [",".join(chance.choices(words, k=2)) for _ in range(chance.randint(1, 4))]
        text = "\n".join(["Code,Name", *rows])
        assert decode(text.encode(encoding), "a.csv") == text


def test_bytes_that_windows_1252_lacks_are_refused():
    with pytest.raises(Refusal, match="Save it again as UTF-8"):
        decode("Code,Name\nD1,Åsa".encode("mac_roman"), "a.csv")
