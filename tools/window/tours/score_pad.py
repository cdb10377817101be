"""A score pad for three, and one for eight."""

from collections.abc import Callable

from tools.window.driver import App


def _write(app: App, *points: int) -> None:
    for figure in map(str, points):
        app.tap(*("minus" if sign == "-" else f"digit-{sign}" for sign in figure), "next")


def tour(app: App, shot: Callable[[str], None]) -> None:
    shot("pad-home")
    app.tap("new-score-pad", "players-3", "start")
    _write(app, 12, 5, -3, 8)
    app.tap("digit-7")
    shot("pad")
    app.tap("home", "new-score-pad", "players-8", "lowest-True")
    shot("pad-new")
    app.tap("start")
    _write(app, 125, 4)
    shot("pad-eight")
    app.tap("ledger")
    shot("pad-ledger")
    app.tap("line-0")
    shot("pad-correct")
    app.tap("back", "back", "finish")
    shot("pad-unfinished")
    app.tap("answer-0")
    shot("pad-over")
    app.tap("home", "history", "game-2")
    app.find("chart")
    shot("pad-past")
