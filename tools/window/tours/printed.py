"""Teaching unmarked cards by the handful and in play, and sharing the set."""

from collections.abc import Callable
from functools import cache

from tools.scenes import owner
from tools.window.driver import App
from tools.window.printed import accept_sheets, answer_questions, lay_out
from ui.demo.made_up_decks import GALLEY, draw_card, made_up_deck
from ui.demo.table import LaidPicture, render_table
from vision import layout

_SIZE = (1600, 900)


def lay_row(app: App, *keys: str, game: str = "high-teas") -> None:
    """Unmarked cards side by side on the mat, from its left end."""
    cards = [
        LaidPicture(
            draw_card(GALLEY, made_up_deck(GALLEY)[key]).reduce(2), x_mm * 1.02, -20 + at, at - 1
        )
        for at, (key, x_mm) in enumerate(zip(keys, layout.COLUMN_CENTRES_MM, strict=False))
    ]
    app.film([render_table(cards, game=game, size=_SIZE)])


def tour(app: App, shot: Callable[[str], None]) -> None:
    once = cache(shot)
    app.tap("cards", "teach-print")
    shot("print-waiting")
    for kind in ("dish", "tea"):
        lay_out(app, GALLEY, owner.keys_of(GALLEY, kind)[12:28], once)
        app.tap("all-laid")
        answer_questions(app, GALLEY, kind, once)
        shot(f"print-sheet-{kind}")
        app.tap("check-0")
        shot(f"print-check-{kind}")
        app.tap("back")
        accept_sheets(app)
    shot("print-library")
    app.tap("sets")
    shot("print-sets")
    app.tap("take-in")
    shot("print-take-in")
    app.tap("back", "back", "back", "new-high-teas", "start")
    lay_row(app, "tea-7", "dish-7", "dish-1", "dish-9")
    app.find("guess-0")
    shot("print-in-doubt")
    app.tap("teach")
    shot("print-learn")
    app.tap("back", "more", "misread")
    app.find("read-0")
    shot("print-misread")
    app.tap("read-1", "flag-orange", "ok")
    shot("print-same-card")
    lay_row(app)
    app.tap("back", "back", "home")
