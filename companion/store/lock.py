"""One running copy to a home. The system frees the lock however its holder ends."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from filelock import FileLock, Timeout

from companion.errors import BadInput
from companion.store.home import Home


@contextmanager
def occupying(home: Home) -> Iterator[None]:
    """A home that cannot be written cannot be locked either, and is used all the same."""
    with ExitStack() as stack:
        with suppress(OSError):
            home.folder.mkdir(parents=True, exist_ok=True)
            try:
                stack.enter_context(FileLock(home.lock, timeout=0))
            except Timeout:
                raise BadInput(f"Quartermaster is already running in {home.folder}") from None
        yield
