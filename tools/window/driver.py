"""Uses the app as a player does: real clicks, pins and camera frames, under Xvfb."""

import json
import os
import select
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

import numpy as np
from PIL import Image, ImageGrab

from companion.settings import Pins
from hw.buttons import HOLD_S
from vision.pixels import Pixels

PATIENCE_S = 40.0  # generous, as it only runs out when something is wrong
_ROOT = Path(__file__).resolve().parents[2]


@contextmanager
def virtual_display() -> Iterator[str]:
    """An X display that is large enough for every supported screen."""
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-screen",
        "0",
        "1280x1280x24",
        "-nolisten",
        "tcp",
        "-noreset",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        assert server.stdout
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


class App:
    """One running app. Widgets are found by `name`; `inputs` counts taps and presses.

    The camera `usb:0` first sees the photo `still`, or else an empty mat.
    """

    def __init__(
        self,
        display: str,
        home: Path,
        *arguments: str,
        pins: bool = False,
        still: Path | None = None,
    ) -> None:
        self.home = home
        self.inputs = 0
        self._display = display
        self._env = os.environ | {
            "DISPLAY": display,
            "SDL_AUDIODRIVER": "dummy",
            "LP_NUM_THREADS": "0",
        }
        if still:
            self._env["PROBE_STILL"] = str(still)
        if pins:
            self._env["GPIOZERO_PIN_FACTORY"] = "mock"
        self.process = subprocess.Popen(
            [sys.executable, "-m", "tools.window.probe", "--home", str(home), *arguments],
            cwd=_ROOT,
            env=self._env,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self._seen: dict[str, Any] = {}
        self.resize(800, 480)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.process.terminate()
        try:
            self.process.wait(PATIENCE_S)
        finally:
            self.kill()

    def kill(self) -> None:
        """As when the plug is pulled: the app gets no chance to tidy up."""
        self.process.kill()
        self.process.wait()

    # Looking.

    def look(self) -> list[dict[str, Any]]:
        self._seen = self.ask("look")
        widgets: list[dict[str, Any]] = self._seen["widgets"]
        return widgets

    @property
    def page(self) -> str:
        return str(self.state("page"))

    @property
    def snapshot(self) -> dict[str, Any]:
        return dict(self.state("snapshot"))

    @property
    def sound(self) -> str | None:
        """The latest sound that has been played."""
        return next(reversed(self.state("sounds")), None)

    def state(self, key: str) -> Any:
        """One fact about the screen: see `tools.window.sight.describe`."""
        self.look()
        return self._seen[key]

    def words(self) -> str:
        return " | ".join(dict.fromkeys(w["text"] for w in self.look() if w["text"]))

    def has(self, name: str) -> bool:
        return any(widget["name"] == name for widget in self.look())

    def text(self, name: str) -> str:
        return str(self.find(name)["text"])

    def wait(
        self,
        condition: Callable[[], object],
        what: str = "a condition",
        patience_s: float = PATIENCE_S,
    ) -> None:
        deadline_s = time.monotonic() + patience_s
        while not condition():
            if time.monotonic() > deadline_s:
                raise AssertionError(f"waited in vain for {what} on {self.page}: {self.words()}")
            time.sleep(0.05)

    def sees(self, words: str) -> None:
        self.wait(lambda: words in self.words(), repr(words))

    def led(self) -> bool:
        self.look()
        return bool(self.ask("level", Pins().led))

    def logged_faults(self) -> str:
        log = self.home / "quartermaster.log"
        text = log.read_text() if log.exists() else ""
        return "".join(text.partition(" ERROR ")[1:])

    def layout_faults(self) -> list[str]:
        """Words cut short, widgets off the screen, and keys under 9 mm on a Pi's display."""
        smallest_px = 47 * min(self.size) / 480
        return [
            f"{self._seen['page']} at {self.size}: {widget['name'] or widget['text']!r} {fault}"
            for widget in self.look()
            for fault, found in {
                "is cut short": widget["cut"],
                "has a word split": widget["split"],
                "is off the screen": not widget["inside"],
                f"is only {widget['size']}": widget["enabled"] is not None
                and min(widget["size"]) < smallest_px,
            }.items()
            if found
        ]

    def grab(self) -> Image.Image:
        self.look()
        return ImageGrab.grab((0, 0, *self.size), xdisplay=self._display)

    def shot(self, path: Path | str) -> None:
        self.grab().save(path)

    def picture(self, name: str) -> Pixels:
        """A picture as the screen shows it, in BGR."""
        left, top, width, height = map(round, self.find(name)["area"])
        shown = ImageGrab.grab((left, top, left + width, top + height), xdisplay=self._display)
        return np.ascontiguousarray(np.asarray(shown.convert("RGB"))[..., ::-1])

    # Doing.

    def resize(self, width: int, height: int) -> None:
        self.size = (width, height)
        self.ask("resize", width, height)
        self.wait(lambda: sorted(self.state("size")) == sorted(self.size), "the size")
        self.look()

    def tap(self, *names: str, times: int = 1) -> None:
        for name in names:
            x, y = self.find(name)["centre"]
            self.click(x, y, times)

    def click(self, x: float, y: float, times: int = 1) -> None:
        """With `times`, as fast as a finger can."""
        self.ask("pause")
        expected = self._seen["touches"] + times
        self._xdotool("mousemove", round(x), round(y), "click", "--repeat", times, "--delay", 40, 1)
        self.wait(lambda: self.look() and self._seen["touches"] >= expected, "the click")
        self.inputs += 1

    def double_tap(self, name: str, slip_px: int) -> None:
        """The second tap lands further to the right."""
        x, y = map(round, self.find(name)["centre"])
        expected = self._seen["touches"] + 2
        self.ask("pause")
        self._xdotool("mousemove", x, y, "click", 1, "mousemove", x + slip_px, y, "click", 1)
        self.wait(lambda: self.look() and self._seen["touches"] >= expected, "the clicks")

    def press(self, button: str, *, held: bool = False) -> None:
        """Press a GPIO button."""
        self.look()
        self.ask("pause")
        self.ask("press", getattr(Pins(), button), HOLD_S + 0.1 if held else 0)
        self._pressed()

    def key(self, key: str, down_s: float = 0.01) -> None:
        self.look()
        self.ask("pause")
        self._xdotool("mousemove", 2, 2, "keydown", key, "sleep", down_s, "keyup", key)
        self._pressed()

    def type(self, text: str) -> None:
        self._xdotool("type", text)

    def film(self, frames: Iterable[Pixels]) -> None:
        """Show frames to the camera `usb:0`, which then rests on the last."""
        with tempfile.NamedTemporaryFile(suffix=".npy") as file:
            np.save(file.name, np.stack(list(frames)))
            self.ask("film", file.name)
        self.wait(lambda: self.look() and not self._seen["filming"], "the film to end")

    def plug_camera(self, plugged: bool) -> None:
        self.ask("fail_camera", None if plugged else "unplugged")

    def monkey(self, seed: int, inputs: int) -> dict[str, Any]:
        """Make random inputs, and report the screens reached and any totals that went astray."""
        self.ask("loose_monkey", seed, inputs)
        while True:
            report: dict[str, Any] = self.ask("monkey_report")
            if report["left"] == inputs:
                raise AssertionError(f"the monkey is stuck. {self.logged_faults()}")
            if not (inputs := report["left"]):
                return report

    def _pressed(self) -> None:
        self.inputs += 1
        self.look()

    def find(self, name: str) -> dict[str, Any]:
        found: list[dict[str, Any]] = []

        def appeared() -> bool:
            found.extend(w for w in self.look() if w["name"] == name and w["enabled"] is not False)
            return bool(found)

        self.wait(appeared, repr(name))
        return found[0]

    def _xdotool(self, *arguments: object) -> None:
        subprocess.run(["xdotool", *map(str, arguments)], env=self._env, check=True)

    def ask(self, verb: str, *arguments: object) -> Any:
        """Call a method of the probe inside the app."""
        assert self.process.stdin and self.process.stdout
        print(json.dumps([verb, *arguments]), file=self.process.stdin, flush=True)
        answering, _, _ = select.select([self.process.stdout], [], [], 3 * PATIENCE_S)
        line = self.process.stdout.readline() if answering else ""
        if not line:
            raise AssertionError(f"the app has ended or hung. {self.logged_faults()}")
        reply = json.loads(line)
        if "error" in reply:
            raise AssertionError(f"{reply['error']} {self.logged_faults()}")
        return reply["value"]
