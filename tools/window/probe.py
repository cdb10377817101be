"""The real app, with stand-ins for its camera and pins, answering a driver on standard input.

Requests and replies are JSON lines. Taps do not come this way: they are real clicks on the window.
"""

import json
import os
import queue
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import cv2
import numpy as np

import hw.cameras
import hw.network
import ui.app.boot
import ui.station.phones
from hw.cameras import CameraChoice, CameraFault, Frame
from hw.cameras.camera import FRAMES_PER_S, FaultCode
from tools.window.faults import Faults
from ui.app.memory import limit_heap
from ui.app.sound import Sounds
from ui.cli import main
from ui.demo.virtual_camera import VirtualCamera

_LONGEST_LOOK_S = 1.5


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


class Probe(Faults):
    def __init__(self) -> None:
        super().__init__()
        self.webcam = Webcam(self._frame_untaken)
        self.window_open = threading.Event()
        self.touches = self.redraws = 0
        self.sounds: list[str] = []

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

    def hold_down(self, pin: int) -> None:
        self._pin(pin).drive_low()

    def bounce(self, pin: int, times: int) -> None:
        for _ in range(times):
            self.press(pin, 0)

    def pause(self) -> None:
        """Act as if a second had passed since the last input, so that the next is no bounce."""
        from ui.app.widgets.keys import KeyPart

        KeyPart.last_touch, self._shell().presenter.last_next_s = None, float("-inf")

    def type(self, text: str) -> None:
        """Hand the window some text, as a keyboard's driver does."""
        from kivy.core.window import Window

        self._next_frame(lambda: Window.dispatch("on_textinput", text))

    def idle_until_dimmed(self) -> None:
        self._next_frame(lambda: self._shell().doze.get_callback()(0))

    def stall_disk(self) -> None:
        """Hang the disk thread for good, as a failing card can."""
        self._shell().station.storage.disk.turn(threading.Event().wait)

    def camera_state(self) -> dict[str, Any]:
        camera = self._shell().station.camera
        return {"opened": camera.feed.name, "locked": camera.lock.locked}

    def let_bots_play(self) -> None:
        from tools.window.tours.history import let_bots_play

        station = self._shell().station
        station.loop.submit(lambda: let_bots_play(station)).result()

    def speak(self, language: str) -> None:
        """Change the language without leaving the page."""
        shell = self._shell()
        change = shell.station.storage.settings.change_display
        shell.presenter.run(lambda: change(language=language)).result()

    def resize(self, width: int, height: int) -> None:
        from kivy.core.window import Window

        def place() -> None:
            Window.system_size, Window.left, Window.top = (width, height), 0, 0

        self._next_frame(place)

    def look(self) -> dict[str, Any]:
        """The screen, once the game thread and the layout have caught up with all input so far."""
        from tools.window.sight import describe, is_drawn

        shell, seen = self._shell(), None
        self._next_frame(lambda: None)
        while seen is None:
            shell.station.loop.submit(shell.presenter.refresh).result()
            seen = self._next_frame(lambda: describe(shell) if is_drawn(shell) else None)
        heard = {"touches": self.touches, "sounds": self.sounds, "redraws": self.redraws}
        return {**seen, **heard, "filming": self.webcam.busy}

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
            play_game(
                self._shell().presenter, game, seed, reel, lambda: self._next_frame(lambda: None)
            )
        reel.run_to(frames)

    def rest(self, seconds: float) -> tuple[int, float, float]:
        """Do nothing. Gives the redraws, and the CPU seconds of the vision thread and of all."""
        vision = time.pthread_getcpuclockid(self._shell().station.camera.thread.ident)
        redraws, vision_s, all_s = self.redraws, time.clock_gettime(vision), time.process_time()
        time.sleep(seconds)
        used_s = (time.clock_gettime(vision) - vision_s, time.process_time() - all_s)
        return self.redraws - redraws, *used_s

    def count_redraw(self, *_arguments: object) -> None:
        self.redraws += 1

    def count_touch(self, *_arguments: object) -> None:
        self.touches += 1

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
        return self._shell().station.camera.feed._newest is not None

    def _pin(self, number: int) -> Any:
        from gpiozero import Device

        return Device.pin_factory.pin(number)


def _run() -> None:
    limit_heap()  # as the app does, before OpenCV starts threads
    probe = Probe()
    open_window = ui.app.boot.open_window

    def open_and_listen(**options: Any) -> None:
        open_window(**options)
        from kivy.core.window import Window

        Window.bind(on_touch_up=probe.count_touch, on_flip=probe.count_redraw)
        probe.window_open.set()
        threading.Thread(target=probe.serve, daemon=True).start()

    def open_webcam(_number: int, _mains_hz: int | None) -> Webcam:
        if probe.webcam.fault == "unplugged":
            raise CameraFault("none")
        return probe.webcam

    def play_and_listen(sounds: Sounds, cue: Any) -> None:
        probe.sounds.append(cue)
        play(sounds, cue)

    play = Sounds.play
    setattr(Sounds, "play", play_and_listen)  # noqa: B010
    vars(ui.app.boot).update(open_window=open_and_listen)
    vars(hw.network).update(local_address=lambda: "127.0.0.1")  # phones are invited on loopback
    vars(ui.station.phones).update(USUAL_PORT=0)
    vars(hw.cameras).update(
        UsbCamera=open_webcam, usb_cameras=lambda: [CameraChoice("usb:0", Webcam.name)]
    )
    main()


if __name__ == "__main__":
    _run()
