"""Running out of memory, which each library reports in a way of its own."""

import mmap

from companion.errors import BadInput
from companion.language import _

_SIGNS = ("insufficient memory", "bad_alloc", "cannot allocate memory")  # OpenCV, C++ and libc


class OutOfMemory(BadInput):
    def __init__(self) -> None:
        super().__init__(_("this computer ran out of memory: close other programs and try again"))


def is_out_of_memory(error: Exception) -> bool:
    return isinstance(error, MemoryError) or any(sign in str(error).lower() for sign in _SIGNS)


def has_room_for(size_bytes: int) -> bool:
    """Whether the system would grant this much more memory. None of it is used."""
    try:
        mmap.mmap(-1, size_bytes).close()
    except (OSError, MemoryError):
        return False
    return True
