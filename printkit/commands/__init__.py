"""What each command does.

This is the lazy boundary. Most commands load the PDF or scanning libraries, so the layers above
name them as `commands.kit.print_kit`, and each is imported when it is first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from printkit.commands import (  # noqa: F401
        archive,
        calibrate,
        check,
        demo,
        export,
        kit,
        like,
        look,
        new,
        preview,
        printing,
        scan,
        selection,
        template,
    )  # fmt: skip
else:

    def __getattr__(name: str) -> object:
        if name.startswith("_"):
            raise AttributeError(name)
        return import_module(f"{__name__}.{name}")
