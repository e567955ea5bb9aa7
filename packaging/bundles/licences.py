"""The Licences folder: a list of everything in a download, with each part's own terms."""

import re
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from bundles.runtime import Package
from bundles.targets import BuildError

COMMON_TEXTS = Path("/usr/share/common-licenses")
"""Some wheels name these licences without holding their texts. Debian and Ubuntu have them."""
_COMMON = ("Apache-2.0", "GPL-2", "GPL-3", "LGPL-2.1", "LGPL-3")
_PERMISSIVE = re.compile(
    r"\b(0?BSD|Apache|blessing|bzip2|CC0|ISC|MIT|MPL|OFL|PSF|Python-2|Zlib|ZPL)\b", re.IGNORECASE
)
_EXPLAINED = {"libgcc", "svglib", "ucrt", "vc14_runtime", "xstatic-font-awesome"}
"""These have other terms, which files/licences.txt explains."""
_TEXT = re.compile(r"licen[cs]e|copying|copyright|notice|\bofl\b", re.IGNORECASE)


@dataclass(frozen=True)
class Part:
    name: str
    version: str
    licence: str
    texts: Sequence[Path]


def write(folder: Path, notice: str, packages: Sequence[Package], site_packages: Path) -> None:
    """Raise `BuildError` for a part whose terms nobody has looked at."""
    folder.mkdir()
    for name in _COMMON:
        shutil.copy(COMMON_TEXTS / name, folder / f"{name}.txt")
    lines = []
    for part in (*map(_conda_part, packages), *_wheel_parts(site_packages)):
        is_permissive = _PERMISSIVE.search(part.licence) and "GPL" not in part.licence
        if not is_permissive and part.name not in _EXPLAINED:
            raise BuildError(
                f'{part.name} has the licence "{part.licence}". If it may be handed on, say on'
                " what terms in packaging/files/licences.txt, and add it to _EXPLAINED."
            )
        lines.append(f"{part.name} {part.version}: {part.licence}\n")
        formatted = [path for path in part.texts if path.suffix.lower() in (".docx", ".rtf")]
        for path in formatted:
            shutil.copy(path, folder / f"{part.name}{path.suffix.lower()}")
        if texts := dict.fromkeys(p.read_bytes() for p in part.texts if p not in formatted):
            (folder / f"{part.name}.txt").write_bytes((b"\n\n" + b"=" * 72 + b"\n\n").join(texts))
    (folder / "About these licences.txt").write_text(notice + "".join(lines), encoding="utf-8")


def _conda_part(package: Package) -> Part:
    texts = [path for path in sorted(package.folder.glob("*/licenses/**/*")) if path.is_file()]
    return Part(package.name, package.version, package.licence, texts)


def _wheel_parts(site_packages: Path) -> Iterator[Part]:
    for record in sorted(site_packages.glob("*.dist-info")):
        wheel = metadata.Distribution.at(record)
        stated = [
            *wheel.metadata.get_all("License-Expression", []),
            *(line for line in wheel.metadata.get_all("License", []) if "\n" not in line),
            *(
                line.rpartition(" :: ")[2]
                for line in wheel.metadata.get_all("Classifier", [])
                if line.startswith("License ::")
            ),
        ]
        texts = [
            site_packages / file
            for file in wheel.files or ()
            if _TEXT.search(str(file)) and (site_packages / file).is_file()
        ]
        name = wheel.name.lower().replace("_", "-")
        yield Part(name, wheel.version, stated[0] if stated else "none stated", texts)
