"""A solo game from a blank board to the trophies, and its demo."""

from collections.abc import Callable

from tools.window.driver import App
from tools.window.scenes import clear, lay, scores
from ui.demo.serves import DEMO_SERVES

_Shot = Callable[[str], None]


def tour(app: App, shot: _Shot) -> None:
    app.tap("new-solo", "board-own")
    for key, times in (("hold", 3), ("galley", 5), ("quarters", 2), ("heat2", 2), ("heat3", 1)):
        app.tap(*[f"{key}-plus"] * times)
    app.tap("ship-0", "ship-4", "ship-6", "pantry-0", "pantry-2", "pantry-4")
    shot("solo-own-board")
    app.tap("ok", "start", "next")
    shot("solo-which-tile")
    app.tap("answer-9", "space-1", "space-2")
    shot("solo-table-own-board")
    app.tap("home", "new-solo", "board-practice")
    shot("solo-new-game")
    app.tap("start", "tea-round-2", "tea-round-6")
    shot("solo-set-up")
    _first_rounds(app, shot)
    _last_round(app, shot)
    app.tap("home", "try-it", "try-solo", "space-5", "space-6")
    shot("solo-demo")
    app.tap("hint")
    app.sees("Serve Tea")
    shot("solo-demo-hint")
    app.tap("back", "home")


def skip_round(app: App) -> None:
    app.press("next", held=True)


def quick_serve(app: App, place: int, bounty: int, *values: int) -> None:
    dishes = (f"dish{number}-{value}" for number, value in enumerate(values, 1))
    app.tap(f"tea-{place}", f"bounty-{bounty}", *dishes, "ok")


def _first_rounds(app: App, shot: _Shot) -> None:
    tea, dishes = DEMO_SERVES["good"]
    lay(app, tea)
    app.sees("That is tea 1")
    clear(app)
    app.tap("next")
    for _ in range(3):
        skip_round(app)
    shot("solo-deploy")
    app.tap("space-1", "space-6")
    shot("solo-table")
    app.tap("reheat-1")
    shot("solo-reheat")
    app.tap("answer-0", "hint")
    lay(app, None, [[14, 20, 41], [34, 70], [56, 29]])
    app.sees("Serve Tea 1")
    shot("solo-hint")
    app.tap("tab-dish", "icon-salt")
    shot("solo-hint-dishes")
    app.tap("tab-tea")
    shot("solo-hint-tea")
    lay(app, tea, dishes)
    app.tap("back")
    app.sees("A combo")
    shot("solo-serve-seen")
    app.tap("next")
    scores(app)
    shot("solo-served")
    clear(app)
    app.tap("gear")
    shot("solo-gear")
    app.tap("back", "tea-1")
    shot("solo-serve")
    app.tap("back", "more", "match-table")


def _last_round(app: App, shot: _Shot) -> None:
    app.tap("round-9")
    shot("solo-match-round")
    app.tap("tab-teas", "add-tea")
    shot("solo-match-teas")
    app.tap("tab-scallywags")
    shot("solo-match-scallywags")
    app.tap("ok")
    for served in range(4):
        quick_serve(app, 1, 12, 3, 2, 3)
        if served == 2:
            shot("solo-serve-limit")
        if served >= 2:
            app.tap("answer-0")
    app.tap("next")
    shot("solo-which-gear")
    app.tap("answer-2")
    shot("solo-end")
    app.tap("trophies")
    app.sees("Won 1 of 1")
    shot("solo-trophies")
    app.tap("back")
