"""Running the real commands, and writing the files that they read."""

import json
import textwrap
from pathlib import Path

from click.testing import CliRunner

from printkit.cli import main


def run(*arguments, status=0):
    """Run a command, and fail on a traceback or on any other exit status."""
    result = CliRunner().invoke(main, [str(a) for a in arguments], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def errors(*arguments):
    """The error lines of a command that must fail."""
    return [line for line in run(*arguments, status=1).stderr.splitlines() if "error" in line]


def score_json(folder, warnings=()):
    """The results, with exactly the expected warnings: a part of each, in order."""
    result = run("score", folder, "--json")
    lines = result.stderr.splitlines()
    assert len(lines) == len(warnings), result.stderr
    for line, part in zip(lines, warnings, strict=True):
        assert part in line
    return json.loads(result.stdout)


def write_files(folder, files):
    """Write dedented text, or bytes, by path within `folder`."""
    for name, content in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            content = textwrap.dedent(content).lstrip("\n").encode()
        path.write_bytes(content)
    return Path(folder)


def snapshot(folder):
    """Every file's bytes, by path within `folder`."""
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
