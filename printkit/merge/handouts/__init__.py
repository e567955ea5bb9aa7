"""The Markdown files in handouts/, and the papers that they make from a table's rows."""

from functools import partial
from typing import TYPE_CHECKING

from printkit import lazy

if TYPE_CHECKING:
    from printkit.merge.handouts import papers  # noqa: F401
else:
    __getattr__ = partial(lazy.submodule, __name__)
