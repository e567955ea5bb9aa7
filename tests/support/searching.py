"""Searching every byte of a folder, with its workbooks and documents unzipped."""

import io
import re
import zipfile

from tests.support.cli import snapshot


def unzipped(name, content):
    yield name, name.encode()
    if content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            yield from ((f"{name}/{part}", archive.read(part)) for part in archive.namelist())
    else:
        yield name, content


def traces(folder, *words):
    """List each word that is found, in any case and as JSON or XML may spell it, with its file."""
    found = set()
    for file, content in snapshot(folder).items():
        for name, part in unzipped(file, content):
            text = part.replace(b"\0", b"").decode(errors="ignore")
            text = re.sub(r"\\u([0-9a-f]{4})", lambda match: chr(int(match[1], 16)), text)
            text = re.sub(r"&#(\d+);", lambda match: chr(int(match[1])), text).casefold()
            found |= {(word, name) for word in words if word.casefold() in text}
    return sorted(found)
