"""The archives as they were packed, and the checks that stand in for running them on a Mac."""

import os
import shutil
import stat
import subprocess
import zipfile
from pathlib import Path

import pytest

from benchmarks.download import archive_of

if not os.environ.get("PLATFORM_TESTS"):
    pytest.skip("see make test-platforms", allow_module_level=True)

from bundles import checks, licences
from bundles.targets import TARGETS, BuildError

ARM, INTEL = TARGETS["macos-arm64"], TARGETS["macos-x86_64"]


@pytest.fixture
def small_mac(tmp_path):
    """Python's SQLite module and the libraries that it links to, from the real download."""
    with zipfile.ZipFile(archive_of(ARM.name)) as archive:
        parts = ("/_sqlite3.", "/runtime/lib/libsqlite3", "/runtime/lib/libz.")
        archive.extractall(tmp_path, [n for n in archive.namelist() if any(p in n for p in parts)])
    [folder] = tmp_path.iterdir()
    assert checks.faults(folder, ARM) == []
    return folder


@pytest.mark.parametrize("target", [ARM, INTEL], ids=lambda target: target.name)
def test_a_mac_can_run_the_launcher_and_python_once_they_are_unzipped(target):
    with zipfile.ZipFile(archive_of(target.name)) as archive:
        modes = {m.filename.partition("/")[2]: m.external_attr >> 16 for m in archive.infolist()}
    assert modes["printkit.command"] == stat.S_IFREG | 0o755
    assert modes[f"runtime/{target.interpreter}"] == stat.S_IFREG | 0o755
    assert {stat.filemode(mode) for mode in modes.values()} == {
        "drwxr-xr-x",
        "-rwxr-xr-x",
        "-rw-r--r--",
    }
    for name in ("Read me", "Licences/GPL-3", "Licences/python", "Licences/pillow-heif"):
        assert f"{name}.txt" in modes


def test_one_changed_byte_breaks_a_signature(small_mac):
    [library] = small_mac.glob("runtime/lib/libsqlite3*")
    content = bytearray(library.read_bytes())
    content[len(content) // 2] ^= 1
    library.write_bytes(content)
    assert checks.faults(small_mac, ARM) == [
        f"runtime/lib/{library.name} has changed since it was signed."
    ]


def test_a_missing_library_is_found(small_mac):
    next(small_mac.glob("runtime/lib/libsqlite3*")).unlink()
    [fault] = checks.faults(small_mac, ARM)
    assert "links to @rpath/libsqlite3" in fault


def test_the_wrong_processor_and_too_new_a_macos_are_found(small_mac, monkeypatch):
    with pytest.raises(BuildError, match="was not built for macos-x86_64"):
        checks.faults(small_mac, INTEL)
    monkeypatch.setattr(checks, "OLDEST_MACOS", (10, 15))
    assert "needs version 11.0 of macOS" in checks.faults(small_mac, ARM)[0]


@pytest.mark.parametrize("terms", ["License-Expression: AGPL-3.0-only OR MIT", "Summary: none"])
def test_a_licence_that_nobody_has_looked_at_stops_the_build(tmp_path, terms):
    (tmp_path / "novel-1.dist-info").mkdir()
    about = f"Name: novel\nVersion: 1\n{terms}\n"
    (tmp_path / "novel-1.dist-info/METADATA").write_text(about, encoding="ascii")
    with pytest.raises(BuildError, match="novel has the licence"):
        licences.write(tmp_path / "Licences", "", [], tmp_path)


def test_the_mac_launcher_clears_the_download_mark_or_says_why_it_cannot(tmp_path):
    """A script stands in for macOS's xattr, with a file as the mark, and echo for Python."""
    with zipfile.ZipFile(archive_of(ARM.name)) as archive:
        [name] = [name for name in archive.namelist() if name.endswith("printkit.command")]
        launcher = Path(archive.extract(name, tmp_path / "내 폴더"))
    python = launcher.parent / "runtime" / ARM.interpreter
    python.parent.mkdir(parents=True)
    python.symlink_to(shutil.which("echo"))
    mark, xattr = tmp_path / "mark", tmp_path / "xattr"
    mark.touch()
    xattr.touch(0o755)

    def double_click(clearing):
        script = f'#!/bin/sh\nif [ "$1" = -p ]; then test -e mark; else {clearing}; fi\n'
        xattr.write_text(script, encoding="ascii")
        path = {"PATH": f"{tmp_path}:{os.defpath}"}
        return subprocess.run(["sh", launcher], cwd=tmp_path, env=path, capture_output=True)

    refused = double_click("false")
    assert refused.returncode == 1 and b"Copy its folder" in refused.stderr
    assert b"-m printkit desk" in double_click("rm mark").stdout
