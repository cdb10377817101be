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
    app.tap("ok", *(f"yield-dish-{at}" for at in (0, 1, 2, 2, 3, 3, 4, 4, 4)), "yield-chest-1")
    shot("solo-yields")
    app.tap("ok", "start", "next")
    shot("solo-which-tile")
    app.tap("answer-9", "space-1")
    shot("solo-table-own-board")
    app.tap("home", "new-solo", "board-practice")
    shot("solo-new-game")
    app.tap("start", "tea-round-2", "tea-round-6", "challenge")
    shot("solo-challenge")
    app.tap("challenge-doubloons-50", "checklist")
    shot("solo-checklist")
    app.tap("topic-round")
    shot("solo-rules")
    app.tap("back")
    shot("solo-set-up")
    _first_rounds(app, shot)
    _last_rounds(app, shot)
    app.tap("home", "try-it", "try-solo")
    shot("solo-demo-deploy")
    app.tap("space-5", "space-6")
    shot("solo-demo")
    app.tap("hint")
    app.sees("Serve Tea")
    shot("solo-demo-hint")
    app.tap("back", "home")


def skip_round(app: App) -> None:
    app.press("next", held=True)


def serve(app: App, tea: int, total: int) -> None:
    app.tap(f"tea-{tea}", f"total-{total}")


def _first_rounds(app: App, shot: _Shot) -> None:
    tea, dishes = DEMO_SERVES["good"]
    lay(app, tea)
    app.sees("That is tea 1")
    clear(app)
    app.tap("next")
    for _ in range(3):
        skip_round(app)
    shot("solo-deploy")
    app.tap("blocked-3")
    shot("solo-scallywags")
    app.tap("back", "space-1", "space-6")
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
    app.tap("spent-monkey", "tea-2")
    shot("solo-serve")
    app.tap("back", "ledger", "line-0", "tab-tea")
    shot("solo-amend-tea")
    app.tap("back", "back", "more", "match-table")


def _last_rounds(app: App, shot: _Shot) -> None:
    app.tap("round-5")
    shot("solo-match-round")
    app.tap("tab-teas", "add-tea")
    shot("solo-match-teas")
    app.tap("tab-scallywags")
    shot("solo-match-scallywags")
    app.tap("ok")
    serve(app, 6, 20)
    serve(app, 5, 20)
    shot("solo-serve-limit")
    app.tap("answer-1", "back", "hint")
    app.find("served-which")
    shot("solo-hint-unchecked")
    app.tap("back")
    for _ in range(3):
        skip_round(app)
    serve(app, 10, 20)
    app.tap("space-3", "next", "space-6", "space-7")
    serve(app, 9, 20)
    app.tap("next")
    shot("solo-not-served")
    app.tap("answer-1")
    serve(app, 8, 20)
    app.tap("next")
    shot("solo-which-gear")
    app.tap("answer-0")
    shot("solo-end")
    app.tap("trophies")
    app.sees("Won 1 of 1")
    shot("solo-trophies")
    app.tap("back")
