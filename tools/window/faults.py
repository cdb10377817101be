"""What a driver can make go wrong in the running app, or around it: its disk, clock and machine."""

import errno
import os
import pkgutil
import sys
import threading
import time
from datetime import datetime
from pathlib import Path
from typing import Any

import hw.buttons
import hw.cameras.feed
import hw.power
from companion.store import sticks

_TIME = time.time


class Faults:
    def __init__(self) -> None:
        self._spoilt: dict[str, Any] = {}
        self._disk_answers = threading.Event()
        self._jumped_s = 0.0

    def spoil(self, function: str) -> None:
        """Make a function, given as `module:name`, raise ZeroDivisionError until it is mended."""
        owner, name = _owner_of(function)
        self._spoilt[function] = vars(owner)[name]
        setattr(owner, name, lambda *_arguments, **_options: 1 / 0)

    def mend(self) -> None:
        while self._spoilt:
            function, sound = self._spoilt.popitem()
            setattr(*_owner_of(function), sound)

    def stall_files(self, stalled: bool) -> None:
        """Have every file's write hang, or go on again."""
        vars(os).update(fsync=lambda _file: self._disk_answers.wait())
        (self._disk_answers.clear if stalled else self._disk_answers.set)()

    def refuse_files(self) -> None:
        """Have every file's write fail, as on a full disk."""

        def full(_file: object) -> None:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

        vars(os).update(fsync=full)

    def plug_in_stick(self, folder: str) -> None:
        """Stand in for the desktop, which mounts a real stick."""
        vars(sticks).update(mounted_sticks=lambda: [Path(folder)])

    def pretend_to_be_a_pi(self, shut_down_command: list[str]) -> None:
        vars(hw.power).update(COMMAND=tuple(shut_down_command), is_pi=lambda: True)

    def retry_camera_after(self, seconds: float) -> None:
        vars(hw.cameras.feed).update(RETRY_S=seconds)

    def call_a_button_stuck_after(self, seconds: float) -> None:
        vars(hw.buttons).update(STUCK_S=seconds)

    def jump_clock(self, seconds: float) -> None:
        """Move the wall clock, in every module of the app or of Kivy that has been loaded."""
        self._jumped_s += seconds

        class Calendar(datetime):
            @classmethod
            def now(cls, tz: Any = None) -> Any:
                return datetime.fromtimestamp(time.time(), tz)

        def wall_clock() -> float:
            return time.time_ns() / 1e9 + self._jumped_s

        for name, module in sys.modules.copy().items():
            if name.partition(".")[0] in ("time", "kivy", "ui", "hw", "companion", "vision"):
                for key, real, moved in (
                    ("time", _TIME, wall_clock),
                    ("datetime", datetime, Calendar),
                ):
                    if vars(module).get(key) is real:
                        setattr(module, key, moved)

    def after_each_touch(self, stall_s: float, jump_s: float) -> None:
        """Stand still as a slow machine does, and have the clock jump meanwhile."""
        from kivy.clock import Clock
        from kivy.core.window import Window

        def hiccup(_elapsed_s: float) -> None:
            time.sleep(stall_s)
            self.jump_clock(jump_s)

        Window.bind(on_touch_down=lambda *_touch: Clock.schedule_once(hiccup, -1) and None)


def _owner_of(function: str) -> tuple[Any, str]:
    module, _colon, path = function.partition(":")
    owner, _dot, name = path.rpartition(".")
    return pkgutil.resolve_name(f"{module}:{owner}"), name
