"""Build the downloads: make bundles, or make bundles ONLY="windows linux"."""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory

from bundles import archive, binaries, bytecode, checks, licences, runtime, wheels
from bundles.targets import TARGETS, BuildError, Target

_FILES = Path(__file__).parent.parent / "files"
_PROJECT = _FILES.parent.parent
_LAUNCHERS = {"windows": "printkit.cmd", "macos": "printkit.command", "linux": "printkit"}
_MOST_MEGABYTES = 160


def main() -> None:
    parser = argparse.ArgumentParser(prog="bundles", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(TARGETS))
    parser.add_argument("--out", type=Path, default=_PROJECT / "dist")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(TARGETS):
        parser.error(
            f"there is no download {', '.join(unknown)}. Choose from {', '.join(TARGETS)}."
        )
    try:
        build_all([TARGETS[name] for name in arguments.names or TARGETS], arguments.out)
    except (BuildError, subprocess.CalledProcessError) as error:
        sys.exit(f"The build has stopped. {error}")


def build_all(targets: list[Target], out: Path) -> None:
    if not shutil.which("micromamba"):
        raise BuildError(
            "It needs micromamba, to fetch Python from conda-forge. Install it as the Mamba"
            " project's manual says, put it on PATH, and run this again."
        )
    if not licences.COMMON_TEXTS.is_dir() or not shutil.which("strip"):
        raise BuildError("It needs Debian or Ubuntu, with the package binutils.")
    out.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as shared:
        python = runtime.install_host_python(Path(shared))
        wheel = wheels.build_wheel(_PROJECT, Path(shared), python)
        for target in targets:
            with TemporaryDirectory() as scratch:
                built = Path(shutil.copy(_build(target, wheel, python, Path(scratch)), out))
            print(f"{built}: {_megabytes(built):.0f} MB", flush=True)


def _build(target: Target, wheel: Path, python: Path, scratch: Path) -> Path:
    version = wheel.name.split("-")[1]
    folder = scratch / f"printkit-{version}"
    site_packages = folder / "runtime" / target.site_packages
    packages = runtime.copy_python(target, scratch, folder / "runtime")
    wheels.install(wheel, target, site_packages, python)
    _shrink_binaries(folder / "runtime", target)
    bytecode.compile_all(folder / "runtime", python)
    bytecode.zip_standard_library(folder / "runtime", target)
    licences.write(folder / "Licences", _text("licences.txt"), packages, site_packages)
    _write_launcher_and_read_me(folder, target, version)
    if faults := checks.faults(folder, target):
        raise BuildError("\n  ".join([f"The download for {target.name} has faults:", *faults]))
    packed = scratch / f"{folder.name}-{target.name}{target.suffix}"
    archive.pack(folder, packed)
    if _megabytes(packed) >= _MOST_MEGABYTES:
        raise BuildError(f"{packed.name} has {_megabytes(packed):.0f} MB, of {_MOST_MEGABYTES}.")
    return packed


def _shrink_binaries(folder: Path, target: Target) -> None:
    site_packages = folder / target.site_packages
    if target.system == "macos":
        for path in binaries.find(site_packages):
            binaries.keep_one_processor(path, target)
    if target.system == "linux":
        # strip can break the libraries that other wheels have had patched.
        unpatched = set(binaries.find(folder)) - set(binaries.find(site_packages))
        unpatched.update(binaries.find(site_packages / "fontTools"))
        subprocess.run(["strip", "--strip-unneeded", *unpatched], check=True)


def _write_launcher_and_read_me(folder: Path, target: Target, version: str) -> None:
    newline = "\r\n" if target.system == "windows" else "\n"
    launcher = folder / _LAUNCHERS[target.system]
    script = _text(launcher.name).replace("@PYTHON@", target.interpreter)
    launcher.write_text(script, encoding="ascii", newline=newline)
    launcher.chmod(0o755)
    read_me = Template(_text(f"read-me-{target.system}.txt")).substitute(version=version)
    (folder / "Read me.txt").write_text(read_me, encoding="ascii", newline=newline)


def _text(name: str) -> str:
    return (_FILES / name).read_text(encoding="utf-8")


def _megabytes(path: Path) -> float:
    return path.stat().st_size / 1e6


if __name__ == "__main__":
    main()
