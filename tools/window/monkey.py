"""Random taps and presses inside the real app, as fast as it can take them.

It runs in the app's own process, because twenty thousand real clicks would take hours. Touches
still go through the window's dispatch, but nothing is painted meanwhile.
"""

import pkgutil
import threading
from collections import Counter
from importlib import import_module
from random import Random
from types import SimpleNamespace
from typing import Any

from kivy.clock import Clock
from kivy.core.window import Window

import ui.app
from ui.app.screen import Screen
from ui.app.shell import Shell
from ui.app.widgets import Key
from ui.demo.serves import DEMO_SERVES
from ui.demo.table import lay_serve
from ui.demo.virtual_camera import VirtualCamera

_Tap = tuple[str, str | None]  # a screen, and the name of a key on it

_ENDS_THE_APP = ("quit", "shut-down")
_PRESS_ODDS, _LAY_ODDS, _STRAY_ODDS = 0.08, 0.01, 0.03


def every_screen() -> set[str]:
    """The screens that can be opened, leaving out those that only others are built on."""
    for module in pkgutil.walk_packages(ui.app.__path__, "ui.app."):
        import_module(module.name)
    found, kinds = set(), Screen.__subclasses__()
    for kind in kinds:
        kinds += kind.__subclasses__()
        if not kind.__subclasses__():
            found.add(_title(kind))
    return found


def _title(kind: type) -> str:
    return f"{kind.__module__}.{kind.__name__}"


class Monkey:
    def __init__(self, shell: Shell, camera: VirtualCamera, seed: int, inputs: int) -> None:
        self.screens: Counter[str] = Counter()
        self.mismatches: list[str] = []
        self.left = inputs
        self.finished = threading.Event()
        self._shell, self._camera, self._rng = shell, camera, Random(seed)
        self._tried: Counter[_Tap] = Counter()
        self._led_to: dict[_Tap, str] = {}
        self._last: _Tap | None = None

    def start(self) -> None:
        Window.bind(on_draw=self._skip_painting, on_flip=self._skip_painting)
        Clock._max_fps = 0
        Clock.schedule_interval(self._step, 0)

    def _skip_painting(self, *_arguments: object) -> bool:
        return not self.finished.is_set()

    def _step(self, _elapsed_s: float) -> bool:
        shell, rng = self._shell, self._rng
        if shell.redraw.is_triggered or shell.children[0].size != shell.size:
            return True
        self._check_totals()
        screen = _title(type(shell.top_screen))
        self.screens[screen] += 1
        if self._last:
            self._led_to[self._last], self._last = screen, None
        keys = [
            key
            for key in shell.walk(restrict=True)
            if isinstance(key, Key) and key.action and key.name not in _ENDS_THE_APP
        ]
        if not keys:  # a restore is under way
            return True
        luck = rng.random()
        if luck < _PRESS_ODDS:
            shell.press(rng.choice(["next", "next", "undo", "who"]), held=rng.random() < 0.3)
        elif luck < _PRESS_ODDS + _STRAY_ODDS and "power" not in screen:
            self._touch(rng.uniform(0, shell.width), rng.uniform(0, shell.height))
        else:
            (key,) = rng.choices(keys, [self._appeal((screen, key.name)) for key in keys])
            self._last = (screen, key.name)
            self._tried[self._last] += 1
            self._touch(*key.center)
        if rng.random() < _LAY_ODDS and not self._camera.busy:
            serve = lay_serve(*rng.choice(list(DEMO_SERVES.values())))
            self._camera.lay(rng.choice([(), serve, serve, serve[:1]]))
        self.left -= 1
        if not self.left:
            Clock._max_fps = 30
            self.finished.set()
        return bool(self.left)

    def _appeal(self, tap: _Tap) -> float:
        """Little-tried keys to little-seen screens are favoured, or deep ones would be missed."""
        visits = self.screens[self._led_to.get(tap, "")]
        return float((1 + self._tried[tap]) ** -0.5 / (1 + visits))

    def _touch(self, x: float, y: float) -> None:
        # A second apart by its own clock, so that none is taken for half of a double tap.
        touch: Any = SimpleNamespace(
            x=x, y=y, pos=(x, y), button="left", time_start=-self.left, profile=["pos"], ud={}
        )
        if not self._shell.top_screen.takes_text or self._on_a_key(x, y):
            self._shell.dispatch("on_touch_down", touch)

    def _on_a_key(self, x: float, y: float) -> bool:
        return any(isinstance(w, Key) and w.collide_point(x, y) for w in self._shell.walk(True))

    def _check_totals(self) -> None:
        host = self._shell.runtime.host
        if host is None or host.view.match.game.name == "duel":  # a duel pays no doubloons
            return
        match = host.view.match
        rows = match.game.ledger(match.state)
        for seat, total in enumerate(match.result.scores):
            if total != sum(row.amount or 0 for row in rows if row.seat == seat):
                self.mismatches.append(f"seat {seat} has {total}: {rows}")
