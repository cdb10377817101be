"""The stand-in devices of `devices.c`, as seen from a process that has them preloaded."""

import ctypes

library = ctypes.CDLL(None)


class _Variables:
    """The C file's `int` variables, as attributes."""

    def __getattr__(self, name):
        return ctypes.c_int.in_dll(library, name).value

    def __setattr__(self, name, value):
        ctypes.c_int.in_dll(library, name).value = value


device = _Variables()


def is_driven_high(pin):
    return bool((ctypes.c_int * (pin + 1)).in_dll(library, "pin_driven")[pin])
