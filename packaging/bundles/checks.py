"""What can be known of a download without running it."""

import os
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from bundles import binaries
from bundles.binaries import Binary
from bundles.targets import OLDEST_GLIBC, OLDEST_MACOS, Target, dotted

# Windows allows 260 characters. The rest are for the folder that the download is unpacked in.
_LONGEST_PATH = 150
_WINDOWS_LIBRARIES = {
    f"{name}.dll"
    for name in (
        "advapi32", "bcrypt", "bcryptprimitives", "comdlg32", "crypt32", "d3d11", "dwrite", "dxgi",
        "gdi32", "iphlpapi", "kernel32", "mf", "mfplat", "mfreadwrite", "msvcrt", "ntdll", "ole32",
        "oleaut32", "psapi", "rpcrt4", "shell32", "shlwapi", "user32", "userenv", "usp10",
        "version", "winmm", "ws2_32", "wsock32",
    )
}  # fmt: skip
_LINUX_LIBRARIES = {
    "ld-linux-x86-64.so.2", "libc.so.6", "libdl.so.2", "libgcc_s.so.1", "libm.so.6",
    "libmvec.so.1", "libpthread.so.0", "librt.so.1", "libstdc++.so.6", "libutil.so.1",
    "libz.so.1",
}  # fmt: skip


def faults(folder: Path, target: Target) -> list[str]:
    return [*_path_faults(folder, target), *_binary_faults(folder, target)]


def _path_faults(folder: Path, target: Target) -> Iterator[str]:
    paths = sorted(folder.rglob("*"))
    spellings = Counter(str(path).lower() for path in paths)
    for path in paths:
        name = path.relative_to(folder.parent).as_posix()
        if path.is_symlink():
            yield f"{name} is a symlink, which a USB stick cannot hold."
        if spellings[str(path).lower()] > 1:
            yield f"{name} differs from another name only in its capitals."
        if target.system == "windows" and len(name) > _LONGEST_PATH:
            yield f"{name} is too long a path for Windows."


def _binary_faults(folder: Path, target: Target) -> Iterator[str]:
    paths = binaries.find(folder)
    bundled = {path.name.lower() for path in paths}
    oldest = OLDEST_MACOS if target.system == "macos" else OLDEST_GLIBC
    for path in paths:
        name, binary = path.relative_to(folder), binaries.read(path, target)
        if binary.oldest_system > oldest:
            yield f"{name} needs version {dotted(binary.oldest_system)} of macOS or glibc."
        if binary.signature == "broken":
            yield f"{name} has changed since it was signed."
        if binary.signature == "none" and target.processor == "arm64":
            yield f"{name} has no signature, without which Apple's processors will not run it."
        for link in binary.links:
            if target.system == "macos":
                is_found = _macos_finds(link, path, binary)
            elif target.system == "windows":
                is_system = link.lower().startswith("api-ms-") or link.lower() in _WINDOWS_LIBRARIES
                is_found = is_system or link.lower() in bundled
            else:
                is_found = link in _LINUX_LIBRARIES or link.lower() in bundled
            if not is_found:
                yield f"{name} links to {link}, which is not in the download or the system."


def _macos_finds(link: str, path: Path, binary: Binary) -> bool:
    if link.startswith(("/usr/lib/", "/System/Library/")):
        return True
    places = [link, *(link.replace("@rpath", folder) for folder in binary.search_paths)]
    return any(
        Path(os.path.normpath(place.replace("@loader_path", str(path.parent)))).is_file()
        for place in places
        if place.startswith("@loader_path")
    )
