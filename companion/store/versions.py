"""The version check that every stored format shares."""

from companion.errors import TooNew
from companion.language import _


def refuse_newer(found: int, newest: int, what: str) -> None:
    """Raise TooNew for a file that a later release wrote. `what` is a phrase like "the set"."""
    if found > newest:
        raise TooNew(
            _("{what} is version {found}: it needs a newer Quartermaster").format(
                what=what, found=found
            )
        )
