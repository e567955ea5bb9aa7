"""The four downloads, and what differs between them."""

from dataclasses import dataclass
from typing import Literal

PYTHON = "3.13"
OLDEST_MACOS = (12, 0)
OLDEST_GLIBC = (2, 28)


class BuildError(Exception):
    """The build cannot go on, for a reason that the message gives in full."""


@dataclass(frozen=True)
class Target:
    name: str
    system: Literal["windows", "macos", "linux"]
    processor: Literal["x86_64", "arm64"]
    conda_platform: str
    wheel_platform: str

    @property
    def suffix(self) -> str:
        return ".tar.gz" if self.system == "linux" else ".zip"

    @property
    def interpreter(self) -> str:
        """Return Python's path in the runtime folder."""
        return "python.exe" if self.system == "windows" else f"bin/python{PYTHON}"

    @property
    def standard_library(self) -> str:
        return "Lib" if self.system == "windows" else f"lib/python{PYTHON}"

    @property
    def site_packages(self) -> str:
        return f"{self.standard_library}/site-packages"


TARGETS = {
    target.name: target
    for target in (
        Target("windows", "windows", "x86_64", "win-64", "x86_64-pc-windows-msvc"),
        Target("macos-arm64", "macos", "arm64", "osx-arm64", "aarch64-apple-darwin"),
        Target("macos-x86_64", "macos", "x86_64", "osx-64", "x86_64-apple-darwin"),
        Target("linux", "linux", "x86_64", "linux-64", f"x86_64-manylinux_2_{OLDEST_GLIBC[1]}"),
    )
}


def dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))
