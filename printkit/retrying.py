"""On Windows, a virus scanner or a sync program holds a file for a moment after each change."""

import errno
import time
from collections.abc import Callable
from typing import TypeVar

Result = TypeVar("Result")

HELD = "held"
"""A problem of this kind may go away without any file changing."""

_PAUSES = (0.05, 0.1, 0.2, 0.4)


def retried(action: Callable[[], Result]) -> Result:
    for pause in _PAUSES:
        try:
            return action()
        except OSError as error:
            if error.errno not in (errno.EACCES, errno.EBUSY):
                raise
        time.sleep(pause)
    return action()
