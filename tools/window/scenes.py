"""What a player does with High Teas cards and keys, for tests and tours."""

from collections.abc import Sequence

import numpy as np

from tools.window.driver import App
from ui.demo.table import ReachingHand, lay_serve, render_table


def lay(
    app: App, tea: int | None = None, dishes: Sequence[Sequence[int]] = (), nudge_px: int = 0
) -> None:
    """A hand reaches in and leaves these practice cards on the mat, or none."""
    cards = lay_serve(tea, dishes)
    frames = [render_table(cards, hand=ReachingHand(0, y_mm)) for y_mm in (0, 70)] + [
        render_table(cards)
    ]
    app.film(np.roll(frame, nudge_px, axis=1) for frame in frames)


def clear(app: App) -> None:
    lay(app)
    app.wait(lambda: not app.has("seen"), "a bare mat")


def quick_serve(app: App, seat: int, bounty: int, *values: int) -> None:
    dishes = (f"dish{number}-{value}" for number, value in enumerate(values, 1))
    app.tap(f"player-{seat}")
    if not app.has("dish1-0"):
        app.tap("tab-serve")
    app.tap(f"bounty-{bounty}", *dishes, "ok")


def scores(app: App) -> list[int]:
    """The totals on the screen, once the coins have finished counting."""
    final = app.snapshot["game"]["scores"]

    def shown() -> list[int]:
        return [int(app.text(f"score-{seat}")) for seat in range(len(final))]

    app.wait(lambda: shown() == final, "the coins to be counted")
    return shown()
