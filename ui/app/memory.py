"""What keeps a long evening's memory level."""

import ctypes
import gc
import os
import platform

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_LARGE_BYTES = 400_000
_SPARE_BYTES = 2_000_000
_OBJECTS_PER_COLLECTION = 2000  # a screen has several times as many
_OLDEST_GENERATION = 2

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def limit_heap() -> None:
    """Call it before numpy and OpenCV start threads.

    Left alone, glibc gives each thread a heap of its own, and hoards freed frames in all of them.
    The price of handing each frame back is that the next one's pages are cleared anew.
    """
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our products are too small to share out
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)
        _GLIBC.mallopt(_M_MMAP_THRESHOLD, _LARGE_BYTES)
        _GLIBC.mallopt(_M_TRIM_THRESHOLD, _SPARE_BYTES)


def collect_screens_sooner() -> None:
    """Each rebuilt screen is garbage that only a full collection frees.

    What exists by now is there for good. Leaving it out makes those cheap enough to be frequent.
    """
    gc.collect()
    gc.freeze()
    gc.set_threshold(_OBJECTS_PER_COLLECTION, 0, 0)
    gc.callbacks.append(_give_back)


def _give_back(phase: str, collection: dict[str, int]) -> None:
    if _GLIBC and phase == "stop" and collection["generation"] == _OLDEST_GENERATION:
        _GLIBC.malloc_trim(0)
