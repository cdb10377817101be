"""Inviting phones, and a game's table once they have joined."""

from collections.abc import Callable

from tools.phones.client import PlainPhone
from tools.window.driver import App


def tour(app: App, shot: Callable[[str], None]) -> None:
    shot("phones-home")
    app.tap("new-high-teas", "players-4", "start", "more", "phones")
    link = app.text("link")
    phones = [PlainPhone(link, seat) for seat in (0, 1, 2, 3, None, None)]
    phones[0].tap("score", "tab-parrot", "amount-3")
    shot("phones-invite")
    app.tap("back")
    shot("phones-table")
