import random

import pytest

from printkit.decoding import decode
from printkit.problems import Problems
from printkit.sheets.catalogue import Catalogue
from printkit.sheets.parsed import ParsedFiles
from printkit.sheets.table import TableSpec
from tests.support.cli import write_files
from tests.support.spreadsheets import assert_problems

WESTERN = ["Zoë", "Muñoz", "Åsa", "D1", "101", "£5", "€20", "“yes”", "don’t", "–", "…", "½", "**"]
OTHERS = ["Łukasz", "Дмитрий", "山田", "🙂", "✓", "محمد"]
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le"]


@pytest.mark.parametrize("encoding", ["cp1252", *UNICODE])
def test_short_files_come_back_as_written(encoding):
    chance = random.Random(encoding)
    words = WESTERN if encoding == "cp1252" else WESTERN + OTHERS
    for _ in range(200):
        rows = [",".join(chance.choices(words, k=2)) for _ in range(chance.randint(1, 4))]
        text = "\n".join(["Code,Name", *rows])
        assert decode(text.encode(encoding), "a.csv", Problems()) == text


@pytest.mark.parametrize(
    ("name", "encoding", "read"),
    [
        ("Zoë Muñoz", "mac_roman", "Zo‘"),
        ("Łukasz", "cp1250", "£ukasz"),
        ("Åsa", "mac_roman", "Åsa"),
    ],
)
def test_a_file_that_is_not_unicode_has_a_word_quoted(name, encoding, read):
    problems = Problems()
    decode(f"Code,Name\nD1,{name}".encode(encoding), "a.csv", problems)
    assert_problems(problems, f'a.csv, row 2: warning ... not Unicode ... "{read}"')


@pytest.mark.parametrize(("file", "secret"), [("agents.csv", True), ("secret/agents.csv", False)])
def test_a_secret_table_is_not_quoted(tmp_path, file, secret):
    problems = Problems()
    folder = write_files(tmp_path, {file: "Delegate\nZoë".encode("cp1252")})
    [row] = Catalogue(folder, ParsedFiles(), problems).table(TableSpec("Agents", "", secret=secret))
    assert row["Delegate"] == "Zoë"
    assert_problems(problems, f"{file}: warning ... read as Windows-1252. If")
