"""The Dice screen: rolls by camera and by touch, their history and statistics, and the demo."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np

from tools.window.driver import App
from ui.demo.dice import IVORY, RED, PaintedDie, paint_dice, throw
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


def roll_again(app: App, faces: Sequence[int], kept: int) -> None:
    """Leave the first dice of the last roll, and throw the others."""
    before, dice = logged(app), lying(faces)
    app.film([paint_dice(TABLE, dice[:kept])] * _CLEARED_FRAMES)
    rng = np.random.default_rng(before)
    app.film(throw(TABLE, dice[kept:], rng, lying=dice[:kept], rest_s=0.1))
    app.wait(lambda: logged(app) > before, "the roll")


def roll_a_logo(app: App, x: int = 420) -> None:
    """Throw a 5, and a die with an anchor where its 1 would be."""
    before, blank = logged(app), PaintedDie(1, x, 290, _DIE_PX, 0, (RED[0], RED[0]))
    dice = [*lying([5]), blank]
    rest, ink = paint_dice(TABLE, dice), RED[1]
    cv2.line(rest, (x, 275), (x, 307), ink, 4, cv2.LINE_AA)
    cv2.line(rest, (x - 9, 282), (x + 9, 282), ink, 3, cv2.LINE_AA)
    cv2.ellipse(rest, (x, 293), (16, 14), 0, 10, 170, ink, 4, cv2.LINE_AA)
    clear_table(app)
    tumble = list(throw(TABLE, dice, np.random.default_rng(before), rest_s=0))[:-2]
    app.film([*tumble, rest, rest])
    app.wait(lambda: logged(app) > before, "the roll")


def lay_an_army(app: App) -> None:
    """Show 40 dice of two colours, as a cup that is lifted would."""
    dice = [
        PaintedDie(
            1 + at * at % 11 % 6,
            60 + 75 * (at % 10),
            75 + 100 * (at // 10),
            44,
            9 * at,
            (IVORY, RED)[at % 4 == 0],
        )
        for at in range(40)
    ]
    before = logged(app)
    clear_table(app)
    app.film([paint_dice(TABLE, dice)] * 2)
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
    app.tap("undo", "undo", "dice-setup", "expect-0", "no-tray", "back")

    app.tap(
        "rolls",
        "new-series",
        "rolls",
        "name-series",
        *(f"letter-{c}" for c in "yatzy"),
        "ok",
        "back",
    )
    roll_a_logo(app)
    app.tap("die-1")
    shot("dice-unread")
    app.tap("face-6")
    shot("dice-learnt")
    app.tap("dice-setup", "taught")
    shot("dice-taught")
    app.tap("back", "back")
    roll(app, 5, 5, 2, 3, 1)
    roll_again(app, (5, 5, 5, 4, 4), kept=2)
    shot("dice-kept")
    app.tap("hits-4")
    lay_an_army(app)
    shot("dice-army")
    app.tap("dice-showing-4")
    shot("dice-army-correct")

    app.tap("back", "try-it", "try-dice")
    before = logged(app)
    app.tap(*["dice-plus"] * 8, "roll")
    app.wait(lambda: logged(app) > before, "the roll")
    shot("dice-demo")
    app.tap("back")
