"""The window's one widget: it draws the latest view, and sends taps back."""

from functools import partial
from typing import Any

from kivy.app import App
from kivy.clock import Clock
from kivy.core.window import Window
from kivy.uix.widget import Widget as KivyWidget

from ui.app.render import render
from ui.app.sound import Sounds
from ui.app.theme import rgb
from ui.app.widgets.pictures import PicturePart
from ui.art import palette
from ui.station import Station
from ui.views.inputs import Tap
from ui.views.presenter import Presenter
from ui.views.view import View
from ui.views.widgets import Picture, Point

_ASLEEP_OPACITY = 0.2


class Shell(KivyWidget):
    """`drawn` is the view on the screen. `asleep` says whether the screen has been dimmed."""

    def __init__(self, station: Station, presenter: Presenter) -> None:
        super().__init__()
        self.station, self.presenter = station, presenter
        self.sounds = Sounds()
        self.drawn: View | None = None
        self.asleep = False
        self.doze: Any = None
        self._drawn_size: tuple[float, ...] = ()
        self._pictures: list[PicturePart] = []
        Window.clearcolor = rgb(palette.NAVY)
        # A trigger may be fired from any thread, and runs once on this one, before the next frame.
        self.redraw = Clock.create_trigger(self._draw, -1)
        presenter.views.subscribe(self.redraw)
        station.snapshots.subscribe(self.redraw)
        wake = Clock.create_trigger(lambda _elapsed_s: self.wake())
        station.buttons.presses.subscribe(wake)
        self._wake_trigger = wake  # which Kivy holds only weakly
        self.bind(size=self._resized)
        self.wake()
        self.redraw()

    def on_touch_down(self, touch: Any) -> bool:
        """The tap that wakes a dimmed screen does nothing else."""
        return self.wake() or bool(super().on_touch_down(touch))

    def wake(self) -> bool:
        """Light the screen, and say whether it had been dimmed."""
        was_asleep, self.asleep, self.opacity = self.asleep, False, 1.0
        if self.doze:
            self.doze.cancel()
        if minutes := self.station.snapshot.display.dim_after_minutes:
            self.doze = Clock.schedule_once(self._sleep, minutes * 60)
        return was_asleep

    def _sleep(self, _elapsed_s: float) -> None:
        if self.station.snapshot.display.dim_after_minutes:
            self.asleep, self.opacity = True, _ASLEEP_OPACITY

    def _resized(self, *_arguments: object) -> None:
        self.presenter.turn(upright=self.height > self.width)
        self.redraw()

    def _draw(self, _elapsed_s: float) -> None:
        snapshot, view, before = self.station.snapshot, self.presenter.view, self.drawn
        if snapshot.quitting:
            App.get_running_app().stop()
        if Window.rotation != snapshot.display.rotation:
            Window.rotation = snapshot.display.rotation
        if view is None:
            return
        self.drawn = view
        if before and view.serial != before.serial:
            self.wake()
        if view.cue and view.cue != (before and before.cue):
            self.sounds.play(view.cue[1])
        if view == before and tuple(self.size) == self._drawn_size:
            pictures = (widget for widget in view.root.walk() if isinstance(widget, Picture))
            for part, picture in zip(self._pictures, pictures, strict=False):
                part.show(picture)
            return
        self._pictures = []
        self.clear_widgets()  # first, so that the old parts are freed while the new are made
        same_page = before.root if before and before.page_id == view.page_id else None
        page = render(view.root, same_page, partial(self._tap, view))
        page.place(*self.pos, *self.size)
        self.add_widget(page)
        self._drawn_size = tuple(self.size)
        self._pictures = [part for part in page.walk(True) if isinstance(part, PicturePart)]

    def _tap(self, view: View, target: str, point: Point | None = None) -> None:
        tap = Tap(page_id=view.page_id, serial=view.serial, target=target, point=point)
        self.presenter.send(tap)
