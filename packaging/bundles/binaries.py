"""Reading programs and libraries in the formats of Windows, macOS and Linux."""

import hashlib
import re
import struct
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import lief
from lief import ELF, PE, MachO

from bundles.targets import BuildError, Target

lief.logging.disable()

_NAME = re.compile(r".*\.(dll|dylib|exe|pyd|so)(\.\d+)*|python3\.\d+")
_MAC_PROCESSORS = {"arm64": MachO.Header.CPU_TYPE.ARM64, "x86_64": MachO.Header.CPU_TYPE.X86_64}
_UNIVERSAL = 0xCAFEBABE
_CODE_DIRECTORY = 0xFADE0C02
_HASHES = {1: "sha1", 2: "sha256", 3: "sha256", 4: "sha384"}


@dataclass(frozen=True)
class Binary:
    links: Sequence[str]
    search_paths: Sequence[str] = ()
    oldest_system: tuple[int, ...] = ()
    """The version of macOS or of glibc that it needs."""
    signature: Literal["none", "sound", "broken"] = "none"


def find(folder: Path) -> list[Path]:
    return sorted(p for p in folder.rglob("*") if _NAME.fullmatch(p.name) and p.is_file())


def read(path: Path, target: Target) -> Binary:
    """Raise `BuildError` if the file has no code for the target's system and processor."""
    if target.system == "windows":
        binary = _read_windows(path)
    elif target.system == "macos":
        binary = _read_macos(path, target)
    else:
        binary = _read_linux(path)
    if binary is None:
        raise BuildError(f"{path} was not built for {target.name}.")
    return binary


def keep_one_processor(path: Path, target: Target) -> None:
    """Cut a Mac's universal binary down to the target's part, which has a signature of its own."""
    content = path.read_bytes()
    magic, parts = struct.unpack_from(">II", content)
    if magic == _UNIVERSAL:
        for part in range(parts):
            processor, start, size = struct.unpack_from(">I4xII", content, 8 + 20 * part)
            if processor == _MAC_PROCESSORS[target.processor].value:
                path.write_bytes(content[start : start + size])


def _read_windows(path: Path) -> Binary | None:
    parsed = PE.parse(path)
    if parsed is None or parsed.header.machine != PE.Header.MACHINE_TYPES.AMD64:
        return None
    return Binary([str(library.name) for library in parsed.imports])


def _read_linux(path: Path) -> Binary | None:
    parsed = ELF.parse(path)
    if parsed is None or parsed.header.machine_type != ELF.ARCH.X86_64:
        return None
    versions = [
        tuple(map(int, found[1].split(".")))
        for library in parsed.symbols_version_requirement
        for symbol in library.get_auxiliary_symbols()
        if (found := re.fullmatch(r"GLIBC_([\d.]+)", str(symbol.name)))
    ]
    return Binary(list(map(str, parsed.libraries)), oldest_system=max(versions, default=()))


def _read_macos(path: Path, target: Target) -> Binary | None:
    every = MachO.parse(path, config=MachO.ParserConfig.quick)
    parsed = every.take(_MAC_PROCESSORS[target.processor]) if every else None
    if parsed is None:
        return None
    links = [
        library.name
        for library in parsed.libraries
        if library.command != MachO.LoadCommand.TYPE.ID_DYLIB
    ]
    oldest: tuple[int, ...] = ()
    if parsed.build_version:
        oldest = tuple(parsed.build_version.minos[:2])
    elif parsed.version_min:
        oldest = tuple(parsed.version_min.version[:2])
    signature: Literal["none", "sound", "broken"] = "none"
    if parsed.code_signature:
        code = path.read_bytes()[parsed.fat_offset :]
        signature = "sound" if _hashes_match(code, parsed.code_signature.data_offset) else "broken"
    return Binary(links, [rpath.path for rpath in parsed.rpaths], oldest, signature)


def _hashes_match(code: bytes, signature: int) -> bool:
    """Compare each page of the code with the hash that each of its code directories has for it."""
    [blobs] = struct.unpack_from(">I", code, signature + 8)
    matches = []
    for blob in range(blobs):
        start = signature + struct.unpack_from(">I", code, signature + 16 + 8 * blob)[0]
        if struct.unpack_from(">I", code, start)[0] != _CODE_DIRECTORY:
            continue
        hashes, pages, end, size, kind, shift = struct.unpack_from(">I8xIIBBxB", code, start + 16)
        for page in range(pages):
            content = code[page << shift : min(end, (page + 1) << shift)]
            digest = hashlib.new(_HASHES[kind], content).digest()[:size]
            matches.append(code.startswith(digest, start + hashes + page * size))
    return bool(matches) and all(matches)
