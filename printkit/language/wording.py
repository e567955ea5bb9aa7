"""The files in templates/wording/, which hold printkit's short texts in English."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries them inside the package; a checkout keeps them beside it.
TEMPLATES = (_PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent) / "templates"


@cache
def wording(file: str) -> Any:
    return tomllib.loads((TEMPLATES / "wording" / f"{file}.toml").read_text(encoding="utf-8"))
