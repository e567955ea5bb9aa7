"""Which of the kit's papers are out of date, and whose.

Each make that changes a paper is a new edition. The print list's record has the edition in which
each file, and each person's part of it, last changed. A tick is a journal entry that names the
edition that was printed, so a paper is marked while it is newer than its tick.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from printkit.event.folder import Event
from printkit.event.journal import TICKS, Entry, standing
from printkit.event.plan import PRINTED
from printkit.event.records import Records, digest

EVERYONE = "everyone who was marked"
_BETWEEN_FILES = ", "
_MOST_NAMED = 40


class FilePart(NamedTuple):
    """The pages or pieces of a file that are for one person, table or region."""

    label: str
    fingerprint: str
    peers: Sequence[str] = ()
    """See `Item.peers`."""
    edition: int = 0


class FileVersion(NamedTuple):
    digest: str
    parts: Mapping[str, FilePart] = {}
    """Each key is a name that `--for` takes. A file with no parts is always marked whole."""
    shared: str = ""
    """The fingerprint of what its parts share, such as a back."""
    edition: int = 0
    """The last edition that changed the whole file."""


class Holder(NamedTuple):
    """Somebody whose papers are out of date."""

    name: str
    label: str
    files: Sequence[str]


def tick(edition: str, files: Iterable[str], holder: str = "") -> Entry:
    """Say that these files are printed, or only the parts of one holder or of `EVERYONE`."""
    row = {"Files": _BETWEEN_FILES.join(files)}
    return Entry(table=TICKS, target=edition, row=row | {"For": holder} if holder else row)


def untick(file: str) -> Entry:
    return Entry(table=TICKS, row={"Files": file, "Printed": "no"})


def next_versions(
    event: Event, made: Mapping[str, FileVersion], is_whole: bool
) -> dict[str, object]:
    """Return what the print list's record is to say of editions, once these files are made."""
    editions, before = _stored(event.records)
    marked = PrintMarks(event, event.entries).parts
    now = {
        file: _succeeding(before.get(file), version, len(editions), marked.get(file, ()))
        for file, version in made.items()
    }
    latest = [version.edition for version in now.values()]
    latest += (part.edition for version in now.values() for part in version.parts.values())
    if len(editions) in latest:
        basis = [*editions[-1:], *(version.digest for version in made.values())]
        editions = [*editions, digest(" ".join(basis).encode())[:12]]
    return {"editions": editions, "versions": now if is_whole else before | now}


def _succeeding(
    old: FileVersion | None, new: FileVersion, edition: int, marked: Sequence[str]
) -> FileVersion:
    if old is None:
        return new._replace(edition=edition)
    if not (old.parts and new.parts and old.shared == new.shared):
        return new._replace(edition=old.edition if old.digest == new.digest else edition)
    drawn = [[(name, part.fingerprint) for name, part in one.parts.items()] for one in (old, new)]
    if old.digest != new.digest and drawn[0] == drawn[1]:  # Such as a printer's offset.
        return new._replace(edition=edition)
    changed = {name for name, _ in {*drawn[1]} - {*drawn[0]}}
    parts, whole = {}, old.edition
    for name, part in new.parts.items():
        was = old.parts.get(name, part)
        has_lost_peer = bool(part.peers and {*was.peers} - {*part.peers})
        is_new = name in changed or has_lost_peer
        parts[name] = part._replace(edition=edition if is_new else was.edition)
        # Unless all its peers are reprinted anyway, only a whole reprint hides a secret change.
        is_secret = name in changed and name in old.parts and was.label == part.label
        if is_secret and not has_lost_peer and not {*part.peers} & old.parts.keys() <= {*marked}:
            whole = edition
    return new._replace(parts=parts, edition=whole)


def _stored(records: Records) -> tuple[list[str], dict[str, FileVersion]]:
    record: Mapping[str, Any] = records.get(PRINTED) or {"editions": [], "versions": {}}
    if "editions" not in record:  # Earlier releases stored only which files had changed.
        return ["first", "second"], {
            file: FileVersion(details.get("digest", ""), edition=file in record.get("changed", ()))
            for file, details in record["files"].items()
        }
    return record["editions"], {
        file: FileVersion(content, {name: FilePart(*part) for name, part in parts.items()}, *rest)
        for file, (content, parts, *rest) in record["versions"].items()
    }


def _is_everyone(marked: int, parts: int) -> bool:
    """Naming everyone helps nobody, in a large event or a file of one part."""
    return marked == parts and (parts == 1 or parts > _MOST_NAMED)


class PrintMarks:
    """The marks that are left after the ticks. Files are named as in the print list."""

    def __init__(self, event: Event, entries: Sequence[Entry]) -> None:
        editions, self._versions = _stored(event.records)
        self.edition = editions[-1] if editions else ""
        self._whole_ticks: dict[str, list[int]] = {}
        self._part_ticks: dict[tuple[str, str], int] = {}
        self._ticked: set[str] = set()
        numbers = {edition: number for number, edition in enumerate(editions)}
        for entry in standing(entries):
            if entry.table == TICKS:
                for file in entry.row["Files"].split(_BETWEEN_FILES):
                    self._take(file, entry, numbers.get(entry.target))
        marked = {file: self._marked_parts(file) for file in self._versions}
        self.whole_files = [
            file
            for file, version in self._versions.items()
            if version.edition > self._printed_edition(file)
            or _is_everyone(len(marked[file]), len(version.parts))
        ]
        self.parts = {
            f: names for f, names in marked.items() if names and f not in self.whole_files
        }
        """Whose parts are marked, in each file that is not marked whole."""

    @property
    def files(self) -> list[str]:
        return list(self._versions)

    def digest_of(self, file: str) -> str:
        """Unlike the edition, a public file's digest rests on no secret."""
        return self._versions[file].digest if file in self._versions else ""

    def is_printed(self, file: str) -> bool:
        return file in self._ticked and file not in self.whole_files and file not in self.parts

    @property
    def holders(self) -> list[Holder]:
        found: dict[str, Holder] = {}
        for file, names in self.parts.items():
            for name in names:
                holder = found.get(name) or Holder(name, self._versions[file].parts[name].label, ())
                found[name] = holder._replace(files=[*holder.files, file])
        return list(found.values())

    def without_ticks(self) -> dict[str, object]:
        """Return editions that give the same marks in a copy that has no journal."""
        versions = {
            file: version._replace(
                edition=int(file in self.whole_files),
                parts={
                    name: part._replace(edition=int(name in self.parts.get(file, ())))
                    for name, part in version.parts.items()
                },
            )
            for file, version in self._versions.items()
        }
        return {"editions": ["first", "second"], "versions": versions}

    def _take(self, file: str, entry: Entry, edition: int | None) -> None:
        ticks = self._whole_ticks.setdefault(file, [])
        if entry.row.get("Printed") == "no":
            self._ticked.discard(file)
            del ticks[-1:]
        elif edition is not None and "For" in entry.row:
            whose = file, entry.row["For"]
            self._part_ticks[whose] = max(edition, self._part_ticks.get(whose, 0))
        elif edition is not None:
            self._ticked.add(file)
            ticks.append(edition)

    def _printed_edition(self, file: str) -> int:
        return max(self._whole_ticks.get(file, ()), default=0)

    def _marked_parts(self, file: str) -> list[str]:
        printed = max(self._printed_edition(file), self._part_ticks.get((file, EVERYONE), 0))
        return [
            name
            for name, part in self._versions[file].parts.items()
            if part.edition > max(printed, self._part_ticks.get((file, name), 0))
        ]
