"""Random taps and presses inside the real app, as fast as it can take them.

It runs in the app's own process, because twenty thousand real clicks would take hours. Touches
still go through the window's dispatch, but nothing is painted meanwhile. Keys are drawn by lot,
weighted toward the trails that lead to what has been tried least.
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

import ui.views
from tools.window import totals
from tools.window.sight import is_drawn
from tools.window.trails import Place, Trails, kind_of
from ui.app.shell import Shell
from ui.app.widgets.keys import KeyPart
from ui.demo.serves import DEMO_SERVES
from ui.demo.table import lay_serve
from ui.demo.virtual_camera import VirtualCamera
from ui.views.inputs import Button
from ui.views.page import Page

_ENDS_THE_APP = ("quit", "shut-down")
_PRESS_ODDS, _LAY_ODDS, _STRAY_ODDS = 0.08, 0.01, 0.03
_WHIM_ODDS = 0.1  # of any key at all, whatever its appeal
_HASTE_ODDS = 0.1  # of the next input racing the other threads
_BUTTONS: tuple[Button, ...] = ("next", "next", "undo", "who")
_KEENNESS = 6  # a key with twice the appeal is 64 times as likely


def every_screen() -> set[str]:
    """The screens that can be opened, leaving out those that only others are built on.

    A phone's own pages never show in the window.
    """
    for module in pkgutil.walk_packages(ui.views.__path__, "ui.views."):
        import_module(module.name)
    found, kinds = set(), Page.__subclasses__()
    for kind in kinds:
        kinds += kind.__subclasses__()
        if not kind.__subclasses__() and not kind.__module__.startswith("ui.views.phone."):
            found.add(_title(kind))
    return found


def _title(kind: type) -> str:
    return f"{kind.__module__}.{kind.__name__}"


class Monkey:
    """`first_seen` has, for each screen, the number of inputs that it took to get there."""

    def __init__(self, shell: Shell, camera: VirtualCamera, seed: int, inputs: int) -> None:
        self.screens: Counter[str] = Counter()
        self.first_seen: dict[str, int] = {}
        self.mismatches: list[str] = []
        self.left = inputs
        self.finished = threading.Event()
        self._shell, self._camera, self._rng = shell, camera, Random(seed)
        self._trails = Trails()
        self._last: tuple[Place, str] | None = None
        self._checked: object = None

    def start(self) -> None:
        Window.bind(on_draw=self._skip_painting, on_flip=self._skip_painting)
        Clock._max_fps = 0
        Clock.schedule_interval(self._step, 0)

    def _skip_painting(self, *_arguments: object) -> bool:
        return not self.finished.is_set()

    def _step(self, _elapsed_s: float) -> bool:
        shell = self._shell
        if not is_drawn(shell):
            return True
        keys = [key for key in self._keys() if key.shows.target not in (None, *_ENDS_THE_APP)]
        if not keys:  # a restore is under way
            return True
        stack = [_title(type(screen)) for screen in shell.presenter.stack.pages.copy()]
        place = Place.of(stack, (key.shows.name for key in keys))
        self.first_seen.setdefault(stack[-1], self.screens.total())
        self.screens[stack[-1]] += 1
        if self._last:
            self._trails.learn(*self._last, place)
        self._check_totals()
        self._act(place, keys)
        self.left -= 1
        if not self.left:
            Clock.schedule_interval(self._finish, 0)
        return bool(self.left)

    def _finish(self, _elapsed_s: float) -> bool:
        """Leave any demo, so that the last check is of the real game."""
        if not self._keys():
            return True
        presenter = self._shell.presenter
        presenter.run(presenter.stack.go_home).result()
        presenter.stack.station.loop.submit(self._check_journal).result()
        Clock._max_fps = 30
        self.finished.set()
        return False

    def _act(self, place: Place, keys: list[KeyPart]) -> None:
        shell, rng, luck = self._shell, self._rng, self._rng.random()
        self._last = None
        if luck < _PRESS_ODDS:
            shell.presenter.last_next_s = float("-inf")
            shell.presenter.press(rng.choice(_BUTTONS), held=rng.random() < 0.3)
        elif luck < _PRESS_ODDS + _STRAY_ODDS and "power" not in place.screen[-1]:
            self._touch(rng.uniform(0, shell.width), rng.uniform(0, shell.height))
        else:
            appeal = self._trails.appeal(place)
            keenness = 0 if rng.random() < _WHIM_ODDS else _KEENNESS
            (kind,) = rng.choices(list(appeal), [worth**keenness for worth in appeal.values()])
            self._touch(
                *rng.choice([key for key in keys if kind_of(key.shows.name) == kind]).center
            )
            self._last = (place, kind)
        if rng.random() < _LAY_ODDS and not self._camera.busy:
            serve = lay_serve(*rng.choice(list(DEMO_SERVES.values())))
            self._camera.lay(rng.choice([(), serve, serve, serve[:1]]))
        if rng.random() >= _HASTE_ODDS:
            self._await_outcome()

    def _keys(self) -> list[KeyPart]:
        return [part for part in self._shell.walk(restrict=True) if isinstance(part, KeyPart)]

    def _await_outcome(self) -> None:
        """Wait for slow jobs, or a page that is still loading would be taken for a dead end."""
        presenter, storage = self._shell.presenter, self._shell.station.storage
        presenter.run(lambda: None).result()
        storage.disk.turn(lambda: None).result()
        storage.pool.wait()
        presenter.run(lambda: None).result()

    def _touch(self, x: float, y: float) -> None:
        # As if a second had passed, so that it is no half of a double tap.
        KeyPart.last_touch, self._shell.presenter.last_next_s = None, float("-inf")
        touch: Any = SimpleNamespace(x=x, y=y, pos=(x, y), button="left", profile=["pos"], ud={})
        self._shell.dispatch("on_touch_down", touch)

    def _check_totals(self) -> None:
        """Check on the game thread, so that the camera makes no move meanwhile."""
        presenter, station = self._shell.presenter, self._shell.station

        def check() -> None:
            presenter.refresh()
            self.mismatches += totals.against_the_view(presenter)
            session = station.snapshot.session
            if session and session.match is not self._checked:
                self._checked = session.match
                self.mismatches += totals.against_the_ledger(session.match)
                self._check_journal()

        station.loop.submit(check).result()

    def _check_journal(self) -> None:
        snapshot, storage = self._shell.station.snapshot, self._shell.station.storage
        if (
            snapshot.session
            and not snapshot.demo
            and not storage.disk.turn(storage.disk.unwritten).result()
        ):
            self.mismatches += totals.against_the_journal(storage.home, snapshot.session.match)
