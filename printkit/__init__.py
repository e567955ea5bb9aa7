"""Print everything a live political game needs, then score it.

`printkit.api` is the public interface. Every other module may change between releases.
"""

from importlib import import_module

__version__ = "2.0.0"


def __getattr__(name: str) -> object:
    """`printkit.api` loads on first use, so that --help is instant."""
    if name != "api":
        raise AttributeError(name)
    return import_module("printkit.api")
