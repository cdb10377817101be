"""The Dice screen: rolls by camera and by touch, their history and statistics, and the demo."""

from collections.abc import Callable, Sequence

import numpy as np

from tools.window.driver import App
from ui.demo.dice import IVORY, RED, PaintedDie, throw
from ui.demo.painting import wood

TABLE = wood((800, 450), 150, seed=1)
_PLACES = ((250, 150), (420, 290), (560, 140), (140, 330), (690, 340))
_DIE_PX = 58
_CLEARED_FRAMES = 16


def lying(faces: Sequence[int]) -> list[PaintedDie]:
    return [
        PaintedDie(face, x, y, _DIE_PX, 25 * at + 10, (IVORY, RED)[at % 2])
        for at, (face, (x, y)) in enumerate(zip(faces, _PLACES, strict=False))
    ]


def logged(app: App) -> int:
    """How many rolls the camera has read, each of which makes a sound."""
    return int(app.state("sounds").count("roll"))


def clear_table(app: App) -> None:
    app.film([TABLE] * _CLEARED_FRAMES)
    app.wait(lambda: app.has("live-view"), "the picture")


def roll(app: App, *faces: int) -> None:
    before = logged(app)
    clear_table(app)
    app.film(throw(TABLE, lying(faces), np.random.default_rng(before), rest_s=0.1))
    app.wait(lambda: logged(app) > before, "the roll")


def enter(app: App, *faces: int) -> None:
    if app.has("enter"):
        app.tap("enter")
    app.tap(*(f"face-{face}" for face in faces), "next")


def tap_picture(app: App, across: float, down: float) -> None:
    """At these shares of the live picture."""
    app.wait(lambda: app.has("live-view") or app.has("tray-view"), "the picture")
    picture = app.find("live-view" if app.has("live-view") else "tray-view")
    left, top, width, height = picture["area"]
    app.click(left + across * width, top + down * height)


def tour(app: App, shot: Callable[[str], None]) -> None:
    app.tap("new-dice")
    clear_table(app)
    shot("dice-empty")
    for faces in ((3, 4), (2, 4), (6, 1), (5, 3), (1, 3)):
        enter(app, *faces)
    roll(app, 5, 2)
    shot("dice-roll")
    app.tap("dice-setup", "expect-2")
    tap_picture(app, 0.15, 0.1)
    tap_picture(app, 0.85, 0.9)
    shot("dice-setup")
    app.tap("back")
    roll(app, 6, 3, 4)
    shot("dice-unsure")
    app.tap("die-2")
    shot("dice-correct")
    app.tap("rolls")
    shot("dice-history")
    app.tap("export", "save-here")
    app.sees("Saved 7 rolls")
    shot("dice-export")
    app.tap("back", "back", "statistics")
    shot("dice-statistics")
    app.tap("back", "rolls", "new-series", "rolls", "series")
    shot("dice-series")
    app.tap("series-1", "back", "next")
    app.plug_camera(False)
    app.tap("face-4")
    shot("dice-no-camera")
    app.plug_camera(True)

    app.tap("back", "try-it", "try-dice")
    before = logged(app)
    app.tap(*["dice-plus"] * 8, "roll")
    app.wait(lambda: logged(app) > before, "the roll")
    shot("dice-demo")
    app.tap("back")
