"""Python itself, copied out of conda-forge's packages.

The packages are never installed. Installing writes the builder's paths into the binaries, which
breaks macOS's code signatures.
"""

import json
import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from bundles import binaries
from bundles.targets import OLDEST_GLIBC, OLDEST_MACOS, PYTHON, Target, dotted

# Without _wmi, `platform` uses its older way to name Windows. Wine 8 crashes in that module.
_UNUSED = shutil.ignore_patterns(
    "__pycache__", "*.a", "*.ico", "*.pdb", "_ctypes_test*", "_curses*", "_dbm*", "_test*",
    "_tkinter*", "_wmi*", "_xxtestfuzz*", "config-3*", "curses", "ensurepip", "idlelib",
    "pydoc_data", "readline.cpython*", "site-packages", "test", "tkinter", "turtle*", "venv",
    "xxlimited*",
)  # fmt: skip
# Python's own binaries link to none of these. The wheels need the first two. Windows prefers its
# own ucrtbase to this one, but Wine's lacks functions that NumPy calls.
_MORE_FOR_WINDOWS = ("python3.dll", "vcruntime140_1.dll", "ucrtbase.dll")


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    licence: str
    folder: Path


def install_host_python(scratch: Path) -> Path:
    """Return a Python that runs here and writes the same bytecode as the downloads' Python."""
    _micromamba(scratch / "host", scratch / "host-packages")
    return scratch / "host/bin/python"


def copy_python(target: Target, scratch: Path, runtime: Path) -> list[Package]:
    """Copy Python and the libraries that it links to. Return the packages that they came from."""
    packages = _download(target, scratch)
    python = packages["python"]
    folders = [target.standard_library] + (["DLLs"] if target.system == "windows" else [])
    for folder in folders:
        shutil.copytree(python.folder / folder, runtime / folder, ignore=_UNUSED)
    (runtime / target.interpreter).parent.mkdir(exist_ok=True)
    shutil.copy(python.folder / target.interpreter, runtime / target.interpreter)

    # Each library is copied under the name that is linked to, since a USB stick holds no symlinks.
    offered = {
        path.name.lower(): (package, path)
        for package in packages.values()
        for pattern in ("*.dll", "Library/bin/*.dll", "lib/*.dylib", "lib/*.so*")
        for path in package.folder.glob(pattern)
        if not path.name.startswith("api-ms-")
    }
    wanted = [name for path in binaries.find(runtime) for name in _linked_names(path, target)]
    if target.system == "windows":
        wanted += _MORE_FOR_WINDOWS
    used = {python}
    while wanted:
        if found := offered.pop(wanted.pop(), None):
            package, path = found
            shutil.copy(path, runtime if target.system == "windows" else runtime / "lib")
            wanted += _linked_names(path, target)
            used.add(package)
    return sorted(used, key=lambda package: package.name)


def _linked_names(path: Path, target: Target) -> list[str]:
    return [Path(link).name.lower() for link in binaries.read(path, target).links]


def _download(target: Target, scratch: Path) -> dict[str, Package]:
    cache = scratch / "packages"
    _micromamba(scratch / "unused", cache, "--download-only", "--platform", target.conda_platform)
    packages = {}
    for path in cache.glob("**/info/index.json"):
        about = json.loads(path.read_bytes())
        name, licence = about["name"], about.get("license", "")
        packages[name] = Package(name, about["version"], licence, path.parent.parent)
    return packages


def _micromamba(prefix: Path, cache: Path, *options: str) -> None:
    command = ["micromamba", "create", "--quiet", "--yes", "--prefix", str(prefix), *options]
    command += ["--override-channels", "--channel", "conda-forge", f"python={PYTHON}"]
    settings = {
        "CONDA_PKGS_DIRS": str(cache),
        "CONDA_OVERRIDE_WIN": "10",
        "CONDA_OVERRIDE_OSX": dotted(OLDEST_MACOS),
        "CONDA_OVERRIDE_GLIBC": dotted(OLDEST_GLIBC),
    }
    subprocess.run(command, env=os.environ | settings, check=True)
