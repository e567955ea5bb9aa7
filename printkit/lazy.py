"""Libraries that are slow to import and that most commands never use.

Write `lazy.openpyxl.load_workbook(...)`: the library is imported when its name is first read.
Together they take longer to import than a small deck takes to print. See docs/performance.md.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "PIL", "babel", "babel_dates", "babel_lists", "babel_messages_pofile", "babel_numbers",
    "charset_normalizer", "filelock", "fontTools", "jinja2", "openpyxl", "pypdfium2", "xlrd",
    "xlsxwriter",
]  # fmt: skip

if TYPE_CHECKING:
    import babel
    import babel.dates as babel_dates
    import babel.lists as babel_lists
    import babel.messages.pofile as babel_messages_pofile
    import babel.numbers as babel_numbers
    import charset_normalizer
    import filelock
    import fontTools
    import jinja2.ext
    import openpyxl.writer.excel
    import PIL.ImageColor
    import pypdfium2
    import xlrd
    import xlsxwriter
else:
    _SUBMODULES = {
        "PIL": ["ImageColor"],
        "fontTools": ["fontBuilder", "pens.cu2quPen", "pens.ttGlyphPen", "ttLib"],
        "jinja2": ["ext"],
        "xlrd": ["compdoc"],
    }

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(name)
        for submodule in _SUBMODULES.get(name, ()):
            import_module(f"{name}.{submodule}")
        globals()[name] = import_module(name.replace("_", ".") if "babel" in name else name)
        return globals()[name]


def submodule(package: str, name: str) -> object:
    """Import a package's module on first use. A package makes this its `__getattr__`."""
    if name.startswith("_"):
        raise AttributeError(name)
    return import_module(f"{package}.{name}")
