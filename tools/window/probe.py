"""The real app, with stand-ins for its camera and pins, answering a driver on standard input.

Requests and replies are JSON lines. Taps do not come this way: they are real clicks on the window.
"""

import json
import os
import queue
import sys
import threading
import time
from collections.abc import Callable, Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

import cv2
import numpy as np

import hw.cameras
import ui.app.boot
from hw.cameras import CameraChoice, CameraFault, Frame
from hw.cameras.camera import FRAMES_PER_S, FaultCode
from tools.window.threads import drain
from ui.app.memory import limit_heap
from ui.cli import main
from ui.demo.virtual_camera import VirtualCamera

_LONGEST_LOOK_S = 1.5
_TIME = time.time


class Webcam(VirtualCamera):
    """What `usb:0` opens. The driver chooses its frames, and can pull its plug.

    It waits for each frame to be taken and keeps its own time, so a busy machine misses none.
    """

    name = "test webcam"
    fault: FaultCode | None = None
    reel: Any = None  # a source that takes over for the benchmark

    def __init__(self, untaken: Callable[[], bool]) -> None:
        still = os.environ.get("PROBE_STILL")
        super().__init__(still=cv2.imread(still) if still else None)
        self._untaken = untaken
        self._clock_s = 0.0

    def read(self) -> Frame:
        if self.fault:
            raise CameraFault(self.fault)
        give_up_s = time.monotonic() + _LONGEST_LOOK_S
        while self._untaken() and time.monotonic() < give_up_s:
            time.sleep(0.001)
        self._clock_s += 1 / FRAMES_PER_S
        return Frame(self.reel.read() if self.reel else super().read().image, self._clock_s)


class Probe:
    def __init__(self) -> None:
        self.webcam = Webcam(self._frame_untaken)
        self.window_open = threading.Event()
        self.touches = 0
        self._jumped_s = 0.0

    def serve(self) -> None:
        for line in sys.stdin:
            verb, *arguments = json.loads(line)
            try:
                reply = json.dumps({"value": getattr(self, verb)(*arguments)})
            except Exception as error:
                reply = json.dumps({"error": repr(error)})
            print(reply, flush=True)
        os._exit(1)  # the driver has gone

    def film(self, path: str) -> None:
        self.webcam.play(list(np.load(path)))

    def fail_camera(self, fault: FaultCode | None) -> None:
        self.webcam.fault = fault

    def press(self, pin: int, seconds: float) -> None:
        """From this thread, as real pins call back from one of their own."""
        self._pin(pin).drive_low()
        time.sleep(seconds)
        self._pin(pin).drive_high()

    def level(self, pin: int) -> bool:
        return bool(self._pin(pin).state)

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

    def resize(self, width: int, height: int) -> None:
        from kivy.core.window import Window

        def place() -> None:
            Window.system_size, Window.left, Window.top = (width, height), 0, 0

        self._next_frame(place)

    def peek(self, expression: str) -> Any:
        """Evaluate an expression on the app's own thread, with `shell` and `runtime` at hand."""
        shell = self._shell()
        names = {"shell": shell, "runtime": shell.runtime}
        return self._next_frame(lambda: eval(expression, names))

    def look(self) -> dict[str, Any]:
        """The screen, once the game thread and the layout have caught up with all input so far."""
        self._next_frame(lambda: None)
        if host := self._shell().runtime.host:
            drain(host)
        seen: dict[str, Any] | None = None
        while seen is None:
            seen = self._next_frame(self._describe)
        return seen

    def loose_monkey(self, seed: int, inputs: int) -> None:
        from tools.window.monkey import Monkey

        self._monkey = Monkey(self._shell(), self.webcam, seed, inputs)
        self._next_frame(self._monkey.start)

    def monkey_report(self) -> dict[str, Any]:
        from tools.window.monkey import every_screen

        monkey = self._monkey
        finished = monkey.finished.wait(10)
        return {
            "left": 0 if finished else max(1, monkey.left),
            "first_seen": dict(monkey.first_seen),
            "screens": dict(monkey.screens),
            "missed": sorted(self._next_frame(every_screen) - set(monkey.screens)),
            "mismatches": monkey.mismatches,
        }

    def endure(self, game: str | None, seed: int, folder: str, frames: int) -> None:
        """Show this many frames of a folder's films, while bots play a game if one is named."""
        from tools.window.endurance import Reel, play_game

        reel = self.webcam.reel = Reel(Path(folder), frames)
        if game:
            play_game(self._shell(), game, seed, reel, self._next_frame)
        reel.run_to(frames)

    def rest(self, seconds: float) -> tuple[int, float, float]:
        """Do nothing. Gives the redraws, and the CPU seconds of the vision thread and of all."""
        from kivy.core.window import Window

        flips: list[object] = []
        Window.bind(on_flip=lambda window: flips.append(window))
        vision = time.pthread_getcpuclockid(self._shell().runtime.eyes._thread.ident)
        vision_s, all_s = time.clock_gettime(vision), time.process_time()
        time.sleep(seconds)
        return len(flips), time.clock_gettime(vision) - vision_s, time.process_time() - all_s

    def count_touch(self, *_arguments: object) -> None:
        self.touches += 1

    def _describe(self) -> dict[str, Any] | None:
        """None while a change has yet to be drawn."""
        shell = self._shell()
        pending = shell.redraw.is_triggered or shell.runtime.on_change.is_triggered
        if pending or not shell.children or shell.children[0].size != shell.size:
            return None
        return {
            "screen": type(shell.top_screen).__name__,
            "touches": self.touches,
            "filming": self.webcam.busy,
            "widgets": list(_widgets(shell)),
        }

    def _next_frame(self, action: Any) -> Any:
        from kivy.clock import Clock

        outcome: queue.SimpleQueue[Any] = queue.SimpleQueue()

        def attempt(_elapsed_s: float) -> None:
            try:
                outcome.put(action())
            except Exception as error:
                outcome.put(error)

        Clock.schedule_once(attempt)
        result = outcome.get(timeout=60)
        if isinstance(result, Exception):
            raise result
        return result

    def _shell(self) -> Any:
        from kivy.app import App

        while (root := getattr(App.get_running_app(), "root", None)) is None:
            time.sleep(0.02)
        return root

    def _frame_untaken(self) -> bool:
        self.window_open.wait()  # Kivy must not be imported before it is configured
        return self._shell().runtime._real_eyes.feed._newest is not None

    def _pin(self, number: int) -> Any:
        from gpiozero import Device

        return Device.pin_factory.pin(number)


def _widgets(root: Any) -> Iterator[dict[str, Any]]:
    """Each widget with a name, words or an action, and its centre in screen pixels."""
    from kivy.core.window import Window

    width, height = Window.size
    for widget in root.walk(restrict=True):
        name, tappable = getattr(widget, "name", None), hasattr(widget, "action")
        if not (name or tappable or hasattr(widget, "text")):
            continue
        x, y = widget.center_x, height - widget.center_y
        turned = {90: (y, width - x), 180: (width - x, height - y), 270: (height - y, x)}
        yield {
            "name": name,
            "text": " ".join(w.text for w in widget.walk(restrict=True) if hasattr(w, "text")),
            "centre": turned.get(Window.rotation, (x, y)),
            "size": tuple(widget.size)[:: -1 if Window.rotation % 180 else 1],
            "enabled": widget.action is not None if tappable else None,
            "cut": getattr(widget, "cut", False) is True,
            "inside": min(widget.x, widget.y, width - widget.right, height - widget.top) >= -1,
        }


def _run() -> None:
    limit_heap()  # as the app does, before OpenCV starts threads
    probe = Probe()
    open_window = ui.app.boot.open_window

    def open_and_listen(**options: Any) -> None:
        open_window(**options)
        from kivy.core.window import Window

        Window.bind(on_touch_up=probe.count_touch)
        probe.window_open.set()
        threading.Thread(target=probe.serve, daemon=True).start()

    def open_webcam(_number: int) -> Webcam:
        if probe.webcam.fault == "unplugged":
            raise CameraFault("none")
        return probe.webcam

    vars(ui.app.boot).update(open_window=open_and_listen)
    vars(hw.cameras).update(
        UsbCamera=open_webcam, usb_cameras=lambda: [CameraChoice("usb:0", Webcam.name)]
    )
    main()


if __name__ == "__main__":
    _run()
