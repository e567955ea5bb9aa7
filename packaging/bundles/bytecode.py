"""Compiling ahead of time, since a download's folder may be read-only."""

import subprocess
from pathlib import Path
from zipfile import ZipFile

from bundles.targets import PYTHON, Target

# OpenCV reads its own source as it starts, and svglib's licence asks for it.
_KEEP_SOURCE = {"cv2", "printkit", "svglib"}
_DIGITS = PYTHON.replace(".", "")


def compile_all(runtime: Path, python: Path) -> None:
    """Replace most source by its bytecode, which saves about 15 MB and 3,000 files."""
    # Unpacking changes the files' times, so the bytecode must not depend on them.
    options = ["-q", "-j", "0", "--invalidation-mode", "unchecked-hash", "-s", str(runtime)]
    subprocess.run([python, "-I", "-m", "compileall", *options, runtime], check=True)
    for source in list(runtime.rglob("*.py")):
        if _KEEP_SOURCE.isdisjoint(source.relative_to(runtime).parts):
            cache = source.with_name("__pycache__")
            (cache / f"{source.stem}.cpython-{_DIGITS}.pyc").rename(source.with_suffix(".pyc"))
            source.unlink()
            if not any(cache.iterdir()):
                cache.rmdir()


def zip_standard_library(runtime: Path, target: Target) -> None:
    """Python looks for this zip file first. One file is quicker to unpack and to start from."""
    library = runtime / target.standard_library
    modules = set(library.rglob("*.pyc")) - set((runtime / target.site_packages).rglob("*.pyc"))
    with ZipFile(library.with_name(f"python{_DIGITS}.zip"), "w") as zipped:
        for path in sorted(modules):
            zipped.write(path, path.relative_to(library))
            path.unlink()
    for folder in sorted(library.rglob("*/"), reverse=True):
        if not any(folder.iterdir()):
            folder.rmdir()
