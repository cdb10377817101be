"""Setting up the camera, testing the buttons, and the way out."""

from collections.abc import Callable

import cv2
import numpy as np

from tools.window.driver import App
from ui.demo.dice import scatter, throw
from ui.demo.painting import wood
from ui.demo.serves import DEMO_SERVES
from ui.demo.table import FRAME_SIZE, lay_serve, render_table
from vision.pixels import Pixels

_TABLE_COLOR = (62, 96, 140)


def from_afar(frame: Pixels, zoom: float) -> Pixels:
    width, height = FRAME_SIZE
    shrink = cv2.getRotationMatrix2D((width / 2, height / 2), 4, zoom)
    return cv2.warpAffine(frame, shrink, FRAME_SIZE, borderValue=_TABLE_COLOR)


def roll(app: App, faces: tuple[int, ...]) -> None:
    random = np.random.default_rng(1)
    dice = scatter(faces, (450, 220, 380, 280), 52, random)
    bare = render_table([])
    app.film([*[bare] * 8, *throw(bare, dice, random)])


def tour(app: App, shot: Callable[[str], None]) -> None:
    bare = render_table([])
    app.tap("camera", "choose-camera")
    app.wait(lambda: app.has("camera-usb:0"), "the list of cameras")
    shot("camera-choice")
    app.tap("camera-usb:0")
    app.film([wood(FRAME_SIZE, 190, seed=1)])
    app.sees("No mat in sight")
    shot("camera-no-mat")
    app.film([from_afar(bare, 0.62)])
    app.sees("Move closer")
    shot("camera-advice")
    app.film([bare])
    app.sees("The picture is good")
    app.tap("snapshot")
    app.sees("Saved as")
    shot("camera-good")
    app.tap("on")
    app.film([render_table(lay_serve(*DEMO_SERVES["smash"]))])
    app.sees("Combo")
    shot("camera-test-serve")
    app.film([bare])
    app.tap("on")
    app.sees("roll two dice")
    roll(app, (3, 5))
    app.wait(lambda: "roll two dice" not in app.words(), "the roll")
    shot("camera-test-roll")
    app.film([bare])
    app.tap("on", "settings", "tab-device", "buttons")
    app.press("next")
    app.press("who")
    app.sees("Press Undo")
    shot("buttons")
    app.tap("back", "power")
    shot("power")
    app.tap("back", "back")
