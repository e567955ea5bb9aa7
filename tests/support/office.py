"""LibreOffice, to save files as a real spreadsheet program does."""

import os
import shutil
import subprocess

import pytest


def resave(paths, suffix, folder):
    """Open each file, recalculate it and save it into `folder`. Starting up is slow, so batch."""
    program = shutil.which("soffice") or shutil.which("libreoffice")
    if not program:
        if os.environ.get("CI"):
            pytest.fail("CI must have LibreOffice installed")
        pytest.skip("LibreOffice is not installed")
    # With a profile of its own it does not hand the work to a LibreOffice that is already open.
    profile = f"-env:UserInstallation={(folder.parent / 'office-profile').as_uri()}"
    command = [program, profile, "--headless", "--convert-to", suffix, "--outdir", folder, *paths]
    subprocess.run(command, check=True, capture_output=True, timeout=180)
    return [folder / f"{path.stem}.{suffix}" for path in paths]
