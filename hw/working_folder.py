"""The working folder, which all threads share, and which lgpio must leave for a moment."""

import contextlib
import threading
from collections.abc import Iterator
from pathlib import Path

_LOCK = threading.Lock()


@contextlib.contextmanager
def visiting(folder: str) -> Iterator[None]:
    with _LOCK, contextlib.chdir(folder):
        yield


def absolute(path: str) -> Path:
    """The path as its user meant it, even while another thread is `visiting`."""
    with _LOCK:
        return Path(path).absolute()
