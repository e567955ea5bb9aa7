"""printkit and its dependencies, installed from wheels for another kind of computer."""

import os
import shutil
import subprocess
from pathlib import Path

from uv import find_uv_bin

from bundles.targets import OLDEST_MACOS, Target, dotted

# This is the last OpenCV for macOS 12. The other downloads have it too, since later ones are much
# larger, and so that the tests on Linux and Wine cover the version that Macs get.
_OPENCV = "opencv-python-headless==4.10.0.84"
_UNUSED = (
    ".lock", "bin", "share", "*.dist-info/direct_url.json",
    "**/*.a", "**/*.c", "**/*.h", "**/*.lib", "**/*.pxd", "**/*.pxi", "**/*.pyi", "**/*.pyx",
    "numpy/**/tests",
    "cv2/data/*.xml", "cv2/opencv_videoio_ffmpeg*.dll",
    "cv2/libOrbbecSDK.dylib", "cv2/libOrbbecSDK.*.*.*.dylib",  # These are copies of the linked one.
    "PIL/_avif.*", "PIL/.dylibs/libavif*", "pillow.libs/libavif*",
    "lxml/objectify.*", "reportlab/fonts/DarkGarden*",
    *(f"pymupdf_fonts/{font}*" for font in ("FiraMono", "SpaceMono", "Ubuntu")),
    *(f"xstatic/pkg/font_awesome/data/{folder}"
      for folder in ("js", "less", "metadata", "scss", "sprites", "svgs")),
)  # fmt: skip


def build_wheel(project: Path, scratch: Path, python: Path) -> Path:
    _uv(python, "build", "--wheel", "--out-dir", scratch / "wheel", project)
    [wheel] = (scratch / "wheel").glob("*.whl")
    return wheel


def install(wheel: Path, target: Target, site_packages: Path, python: Path) -> None:
    """Unlike pip, uv reads each dependency's conditions as the other computer would."""
    _uv(
        python, "pip", "install", "--python-platform", target.wheel_platform,
        "--only-binary", ":all:", "--link-mode", "copy", "--target", site_packages,
        f"{wheel}[scan]", _OPENCV,
    )  # fmt: skip
    for pattern in _UNUSED:
        for path in list(site_packages.glob(pattern)):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()


def _uv(python: Path, *arguments: str | Path) -> None:
    settings = {"MACOSX_DEPLOYMENT_TARGET": dotted(OLDEST_MACOS)}
    command = [find_uv_bin(), *arguments, "--quiet", "--python", python]
    subprocess.run(command, env=os.environ | settings, check=True)
