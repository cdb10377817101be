import time

import pytest

from hw.cameras import CameraFault

PATIENCE_S = 60


def until(condition):
    deadline_s = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < deadline_s
        time.sleep(0.01)


def fault_of(action):
    """The code of the camera's fault."""
    with pytest.raises(CameraFault) as raised:
        action()
    return raised.value.code
