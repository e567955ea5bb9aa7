"""Damages files in seeded ways, as a failed copy or a careless program would."""

import random
import re

from tests.support.spreadsheets import parts_of, zipped

SCRAPS = [
    b"",
    b'"',
    b",",
    b";",
    b"\n",
    b"\t",
    b"\0",
    b"\xff",
    b"<",
    b"-1",
    b"9" * 30,
    b"1e999",
    b"nan",
]


def mangled(content, times):
    for seed in range(times):
        dice = random.Random(seed)
        if content.startswith(b"PK") and seed % 4:
            # A zip's checksums would catch every change, so most are made inside its parts.
            parts = parts_of(content)
            name = dice.choice([n for n in parts if re.search("sheet|content|Strings|book", n)])
            parts[name] = _mangle(parts[name], dice)
            yield zipped(parts)
        else:
            yield _mangle(content, dice)


def _mangle(content, dice):
    for _ in range(dice.randint(1, 4)):
        at = dice.randrange(len(content) + 1)
        number = re.compile(rb"\d+").search(content, at)
        match dice.randrange(6):
            case 0:
                content = content[:at]
            case 1:
                content = content[:at] + dice.choice(SCRAPS) + content[at + dice.randrange(9) :]
            case 2 | 3 if number:
                content = content[: number.start()] + dice.choice(SCRAPS) + content[number.end() :]
            case _:
                content = content[:at] + dice.randbytes(1) + content[at + 1 :]
    return content
