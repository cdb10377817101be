"""Setting the camera up: choose it, get its picture right, then try a serve and a roll."""

from functools import partial
from pathlib import Path

from calibration.advice import advise
from calibration.snapshots import save_snapshot
from hw.cameras import CameraChoice, list_cameras
from ui.art import palette
from ui.station import FrameConsumer
from ui.text import _
from ui.text.faults import camera_trouble
from ui.views.device.steps import PictureStep, RollStep, ServeStep
from ui.views.inputs import Press
from ui.views.page import Page, PageStack
from ui.views.pending import Pending
from ui.views.theme import CHOSEN, DARK_RED, DEEP, MAIN, MUTED, PAPER, PLAIN, SMALL, portrait
from ui.views.widgets import (
    Icon,
    Key,
    Picture,
    Text,
    Widget,
    across,
    column,
    grid,
    row,
    sheet,
    space,
    tab_bar,
)
from vision.mat.reader import read_mat
from vision.pixels import Pixels

_FOOT = 56
_MOST_CAMERAS = 7


class CameraPage(Page):
    def __init__(self, stack: PageStack) -> None:
        super().__init__(stack)
        self.steps = [step(self.station) for step in (PictureStep, ServeStep, RollStep)]
        self.step = self.steps[0]
        self.snapshot: Pending[Path] | None = None
        self._cameras: Pending[list[CameraChoice]] | None = None  # while one is being chosen
        if self.station.camera.status == "not-asked":
            self._list_cameras()

    def build(self) -> Widget:
        if self._cameras:
            return self.frame(_("Which camera?"), self._choices(self._cameras))
        titles = {at + 1: f"{at + 1}  {step.title()}" for at, step in enumerate(self.steps)}
        tabs = tab_bar(
            titles,
            self.steps.index(self.step) + 1,
            lambda number: self.set(step=self.steps[number - 1], snapshot=None),
        )
        seeing = self.step.consumer.picture is not None
        verdict = sheet(
            self.step.build() if seeing else self._no_picture(),
            w=None if portrait() else 300,
            grow=0.75,
            pad=12,
        )
        body = across(column(self._picture(), self._snapshot_line()), verdict)
        return self.frame(_("Camera"), body, self._foot(seeing), tabs=tabs)

    def consumer(self) -> FrameConsumer | None:
        return None if self._cameras else self.step.consumer

    def close(self) -> None:
        """From the list of cameras, the way back is to the one in use, if there is one."""
        if self._cameras and self.station.camera.status != "not-asked":
            self.set(_cameras=None)
        else:
            super().close()

    def press(self, press: Press) -> None:
        if press.button == "next" and self.waits_for_next:
            self._go_on()
        super().press(press)

    @property
    def waits_for_next(self) -> bool:
        return not self._cameras and self.step.passed

    def _picture(self) -> Widget:
        if (picture := self.step.consumer.picture) is None:
            return row(Icon("no-camera", MUTED, h=90), fill=DEEP)
        return row(Picture(picture, name="live-view"), fill=DEEP, pad=4)

    def _no_picture(self) -> Widget:
        camera = self.station.camera
        words = camera_trouble(camera.status) or _("Waiting for a picture…")
        if camera.status == "ended":
            words = _("The video has ended.")
        failing = camera.feed.fault and camera.status not in (None, "ready", "ended")
        cause = Text(str(camera.feed.fault), SMALL, palette.FADED_INK) if failing else None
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
        colors = MAIN if passed else PLAIN
        forward = Key(label, self._go_on, colors, size=24, w=None if portrait() else 300, name="on")
        return row(tools, forward, h=_FOOT)

    def _go_on(self) -> None:
        if self.step is self.steps[-1]:
            self.close()
        else:
            self.set(step=self.steps[self.steps.index(self.step) + 1], snapshot=None)

    # Choosing.

    def _list_cameras(self) -> None:
        self.set(_cameras=self.in_background(list_cameras))

    def _choices(self, cameras: Pending[list[CameraChoice]]) -> Widget:
        if cameras.busy:
            return sheet(Text(_("Looking for cameras…"), 22, font="bold"))
        names = {camera.spec: camera.name for camera in (cameras.value or [])[:_MOST_CAMERAS]}
        words = _("Tap the one above the mat. None is switched on until you do.")
        if not names:
            words = _("No camera was found. Plug one in, or play by touch.")
        elif self.station.camera.status != "not-asked":
            words = _("Tap the one above the mat.")
        keys = [
            Key(
                name,
                partial(self._use, spec),
                CHOSEN if spec == self.station.camera_choice else PAPER,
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
        self.station.use_camera(spec)
        if spec == "none":
            super().close()
        else:
            self.set(_cameras=None, step=self.steps[0], snapshot=None)

    # The snapshot.

    def _snap(self) -> None:
        if frame := self.station.camera.lock.frame:
            self.set(snapshot=self.in_background(partial(self._save, frame.image)))

    def _save(self, image: Pixels) -> Path:
        lens = self.station.camera.lens()
        facts = {
            "camera": self.station.camera.feed.name,
            "locked": self.station.camera.lock.locked,
            "bend": lens.bend if lens else None,
            "advice": [piece.code for piece in advise(image, read_mat(image, lens))],
        }
        return save_snapshot(self.storage.home.folder / "snapshots", image, facts)

    def _snapshot_line(self) -> Widget | None:
        if self.snapshot is None:
            return None
        words, fill = _("Saving…"), DEEP
        if self.snapshot.value:
            words = _("Saved as {path}").format(path=self.snapshot.value)
        elif cause := self.snapshot.fault:
            words, fill = (
                _("The snapshot could not be saved: {cause}.").format(cause=cause),
                DARK_RED,
            )
        return row(Text(words, SMALL, palette.CREAM), h=58, pad=4, fill=fill, name="saved")
