"""Bytes to text, for files that do not say how they are encoded."""

import re

from charset_normalizer import from_bytes

from printkit.language import quoted
from printkit.problems import Place, Problems, Refusal

_MARKED = ["utf_16", "utf_32"]
_WIDE = [*_MARKED, "utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be"]
_NARROW = [*_MARKED, "utf_8", "cp1252", "mac_roman"]
_NAMES = {"cp1252": "Windows-1252", "mac_roman": "Mac Roman"}
_ACCENTED_WORD = re.compile(r'[^\s,;"]{0,30}[^\0-\x7f\s][^\s,;"]*')


def decode(content: bytes, label: str, problems: Problems, secret: bool = False) -> str:
    # Offered UTF-16 as well, the library takes short Western files for Chinese. Asked to judge
    # what it reads, it prefers Windows-1252 to some good UTF-8, so it is given nothing to judge.
    wide = content.count(0) > len(content) // 16
    match = from_bytes(
        content,
        cp_isolation=_WIDE if wide else _NARROW,
        steps=1,
        chunk_size=512 if wide else 0,
        language_threshold=0.1 if wide else 2,
        threshold=float("inf"),
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise Refusal(Place(label), "this file is damaged, or is not text. Save it again as UTF-8.")
    text = str(match)
    if match.encoding in _NAMES:
        word = None if secret else _ACCENTED_WORD.search(text)
        problems.warning(
            Place(label, row=len(text[: word.end()].splitlines()) if word else 0),
            f"this file is not Unicode, so it was read as {_NAMES[match.encoding]}"
            + (f", which gives {quoted(word[0])}" if word else "")
            + '. If its accents are wrong, save it again as UTF-8 (in Excel, "CSV UTF-8").',
        )
    return text
