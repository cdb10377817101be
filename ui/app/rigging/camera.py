"""Setting the camera up: choose it, get its picture right, then try a serve and a roll."""

from concurrent.futures import Future
from functools import partial
from pathlib import Path

from kivy.uix.widget import Widget

from calibration.advice import advise
from calibration.snapshots import save_snapshot
from companion.store.files import cause_of
from hw.cameras import CameraChoice, list_cameras
from ui.app.rigging.errands import errand
from ui.app.rigging.steps import PictureStep, RollStep, ServeStep
from ui.app.screen import Screen
from ui.app.shell import Shell
from ui.app.theme import CHOSEN, DARK_RED, DEEP, MAIN, MUTED, PAPER, PLAIN, SMALL, TOUCH, portrait
from ui.app.widgets import Icon, Key, Picture, Text, across, column, grid, row, sheet, space
from ui.art import palette
from ui.runtime.eyes import Viewer
from ui.text import _
from ui.text.faults import camera_trouble
from vision.mat.reader import read_mat
from vision.pixels import Pixels

_FOOT = 56
_MOST_CAMERAS = 7


class CameraScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.steps = [step(self.runtime) for step in (PictureStep, ServeStep, RollStep)]
        self.step = self.steps[0]
        self.snapshot: Future[Path] | None = None
        self._cameras: Future[list[CameraChoice]] | None = None  # while one is being chosen
        self._live: Picture | None = None
        self._drawn: object = None
        if self.runtime.eyes.status == "not-asked":
            self._list_cameras()

    def build(self) -> Widget:
        self._live, self._drawn = None, self._facts()
        if self._cameras:
            return self.page(_("Which camera?"), self._choices(self._cameras))
        tabs = [
            Key(
                f"{at + 1}  {step.title}",
                partial(self.set, step=step, snapshot=None),
                CHOSEN if step is self.step else PLAIN,
                name=f"step-{at + 1}",
            )
            for at, step in enumerate(self.steps)
        ]
        seeing = self.step.viewer.picture is not None
        verdict = sheet(
            self.step.build() if seeing else self._no_picture(),
            w=None if portrait() else 300,
            grow=0.75,
            pad=12,
        )
        body = across(column(self._picture(), self._snapshot_line()), verdict)
        if portrait():
            return self.page(_("Camera"), row(*tabs, h=TOUCH), body, self._foot(seeing))
        return self.page(_("Camera"), body, self._foot(seeing), tools=row(*tabs, w=420))

    def viewer(self) -> Viewer | None:
        return None if self._cameras else self.step.viewer

    def close(self) -> None:
        """From the list of cameras, the way back is to the one in use, if there is one."""
        if self._cameras and self.runtime.eyes.status != "not-asked":
            self.set(_cameras=None)
        else:
            super().close()

    def changed(self) -> None:
        if self._facts() != self._drawn:
            self.refresh()

    def pictured(self) -> None:
        if self._live:
            self._live.show(self.step.viewer.picture)
        self.changed()

    def press(self, button: str, held: bool, at_s: float) -> None:
        if button == "next" and self.waits_for_next:
            self._go_on()
        super().press(button, held, at_s)

    @property
    def waits_for_next(self) -> bool:
        return not self._cameras and self.step.passed

    def _facts(self) -> object:
        return self.runtime.eyes.status, self.step.viewer.picture is None, self.step.facts

    def _picture(self) -> Widget:
        if self.step.viewer.picture is None:
            return row(Icon("no-camera", MUTED, h=90), fill=DEEP)
        self._live = Picture(self.step.viewer.picture, name="live-view")
        return row(self._live, fill=DEEP, pad=4)

    def _no_picture(self) -> Widget:
        eyes = self.runtime.eyes
        words = camera_trouble(eyes.status) or _("Waiting for a picture…")
        if eyes.status == "ended":
            words = _("The video has ended.")
        failing = eyes.feed.fault and eyes.status not in (None, "ready", "ended")
        cause = Text(str(eyes.feed.fault), SMALL, palette.FADED_INK) if failing else None
        return column(Text(words, 22, font="bold", name="verdict"), cause)

    def _foot(self, seeing: bool) -> Widget:
        passed = self.step.passed
        label = _("Next") if passed else _("Skip")
        if self.step is self.steps[-1]:
            label = _("Done")
        tools = row(
            Key(_("Other camera"), self._list_cameras, size=18, name="choose-camera"),
            Key(_("Save a snapshot"), self._snap if seeing else None, size=18, name="snapshot"),
            grow=1.8 if portrait() else 1,
        )
        look = MAIN if passed else PLAIN
        forward = Key(label, self._go_on, look, size=24, w=None if portrait() else 300, name="on")
        return row(tools, forward, h=_FOOT)

    def _go_on(self) -> None:
        if self.step is self.steps[-1]:
            self.close()
        else:
            self.set(step=self.steps[self.steps.index(self.step) + 1], snapshot=None)

    # Choosing.

    def _list_cameras(self) -> None:
        self.set(_cameras=errand(self.shell, list_cameras))

    def _choices(self, cameras: Future[list[CameraChoice]]) -> Widget:
        if not cameras.done():
            return sheet(Text(_("Looking for cameras…"), 22, font="bold"))
        names = {camera.spec: camera.name for camera in cameras.result()[:_MOST_CAMERAS]}
        words = _("Tap the one above the mat. None is switched on until you do.")
        if not names:
            words = _("No camera was found. Plug one in, or play by touch.")
        elif self.runtime.eyes.status != "not-asked":
            words = _("Tap the one above the mat.")
        keys = [
            Key(
                name,
                partial(self._use, spec),
                CHOSEN if spec == self.runtime.camera else PAPER,
                icon="no-camera" if spec == "none" else "camera",
                name=f"camera-{spec}",
            )
            for spec, name in {**names, "none": _("No camera")}.items()
        ]
        return sheet(
            Text(words, 22, font="bold", h=60),
            grid(keys, 1 if portrait() or len(keys) < 5 else 2, _FOOT),
            space(),
            Key(_("Look again"), self._list_cameras, PAPER, icon="redo", h=_FOOT, name="again"),
        )

    def _use(self, spec: str) -> None:
        self.runtime.use_camera(spec)
        if spec == "none":
            super().close()
        else:
            self.set(_cameras=None, step=self.steps[0], snapshot=None)

    # The snapshot.

    def _snap(self) -> None:
        if frame := self.runtime.eyes.rig.frame:
            self.set(snapshot=errand(self.shell, partial(self._save, frame.image)))

    def _save(self, image: Pixels) -> Path:
        lens = self.runtime.lens()
        facts = {
            "camera": self.runtime.eyes.feed.name,
            "locked": self.runtime.eyes.rig.locked,
            "bend": lens.bend if lens else None,
            "advice": [piece.code for piece in advise(image, read_mat(image, lens))],
        }
        return save_snapshot(self.records.home.folder / "snapshots", image, facts)

    def _snapshot_line(self) -> Widget | None:
        if self.snapshot is None:
            return None
        words, fill = _("Saving…"), DEEP
        if self.snapshot.done():
            try:
                words = _("Saved as {path}").format(path=self.snapshot.result())
            except OSError as fault:
                words = _("The snapshot could not be saved: {cause}.").format(cause=cause_of(fault))
                fill = DARK_RED
        return row(Text(words, SMALL, palette.CREAM), h=58, pad=4, fill=fill, name="saved")
