"""Bytes to text, for files that do not say how they are encoded."""

from contextlib import suppress

from printkit import lazy
from printkit.problems import Place, Refusal


def decode(content: bytes, label: str) -> str:
    """Decode Unicode, or else the Windows-1252 of Excel's plain CSV."""
    with suppress(UnicodeDecodeError):
        return content.decode("utf-8-sig")
    # Left to judge how likely the text looks, the library misreads short files. So it is given
    # nothing to judge, and takes the first of these that fits. UTF-16 and UTF-32 need their mark.
    match = lazy.charset_normalizer.from_bytes(
        content,
        cp_isolation=["utf_16", "utf_32", "cp1252"],
        steps=1,
        chunk_size=0,
        threshold=float("inf"),
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise Refusal(Place(label), "this file is damaged, or is not text. Save it again as UTF-8.")
    return str(match)
