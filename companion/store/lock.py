"""One running copy to a home. The system frees the lock however its holder ends."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from filelock import FileLock, Timeout

from companion.errors import BadInput
from companion.language import _
from companion.store.home import Home

if sys.platform != "win32":
    import fcntl


@contextmanager
def occupying(home: Home) -> Iterator[None]:
    """Lock the folder itself, which works in a read-only home, and a file in it for Windows."""
    with ExitStack() as stack:
        with suppress(OSError):  # a home that cannot be made or written is used all the same
            home.folder.mkdir(parents=True, exist_ok=True)
            try:
                if sys.platform != "win32":
                    folder = os.open(home.folder, os.O_RDONLY)
                    stack.callback(os.close, folder)
                    fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
                stack.enter_context(FileLock(home.lock, timeout=0))
            except (BlockingIOError, Timeout):
                raise BadInput(
                    _("Quartermaster is already running in {folder}").format(folder=home.folder)
                ) from None
        yield
