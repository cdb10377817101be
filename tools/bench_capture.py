"""What the capture thread costs with and without somebody taking frames, from a 1080p webcam.

python -m tools.bench_capture. The real OpenCV reads the tests' stand-in device, at 15 frames a
second, and the stand-in's own work is counted too.
"""

import importlib
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from hw.cameras import CameraFeed, open_camera, usb
from hw.cameras.camera import FRAMES_PER_S
from hw.cameras.feed import IDLE_AFTER_S

SPELL_S = 4
STAND_INS = "tests.hw.stand_ins"


def share_of_a_core(step: Callable[[], object]) -> float:
    started_s, used_s = time.monotonic(), time.process_time()
    while time.monotonic() - started_s < SPELL_S:
        step()
    return (time.process_time() - used_s) / (time.monotonic() - started_s)


def measure(folder: Path) -> None:
    stand_in = importlib.import_module(f"{STAND_INS}.webcam")
    stand_in.describe(folder)
    webcam = stand_in.Webcam(frame_s=1 / FRAMES_PER_S)
    usb._DESCRIPTIONS, usb._NODES, usb._REPEAT_CHECK_S = folder / "sys", folder, float("inf")
    # The webcam is listed last, after a node that only a Pi passes over.
    choice = usb.usb_cameras()[-1].spec
    with closing(CameraFeed(lambda: open_camera(choice), lambda _status: None)) as feed:
        while webcam.frames < FRAMES_PER_S:
            feed.take(1)
            if feed.fault:
                raise feed.fault
        looking = share_of_a_core(lambda: feed.take(1))
        time.sleep(IDLE_AFTER_S)
        idle = share_of_a_core(lambda: time.sleep(1))
    print(f"capture: {looking:.1%} of a core while frames are taken, {idle:.1%} while none are")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        if os.environ.get("LD_PRELOAD", "").endswith("devices.so"):
            measure(Path(folder))
            return
        devices = importlib.import_module(f"{STAND_INS}.preload").environment_with_devices(folder)
        subprocess.run([sys.executable, "-m", "tools.bench_capture"], env=devices, check=True)


if __name__ == "__main__":
    main()
