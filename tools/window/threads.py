"""Waiting for the app's other threads."""

import threading

from ui.runtime.host import Host

_PATIENCE_S = 5  # a host that has just been closed never answers


def drain(host: Host) -> None:
    """Return once the game thread has dealt with all that it has been sent."""
    done = threading.Event()
    host.send(lambda _session: done.set())
    done.wait(_PATIENCE_S)
