"""The dice duel: a real box, a game by touch and by camera, and the duel against the bot."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from tools.window.driver import App
from ui.demo.dice import paint_dice
from ui.demo.duel import lay_pair, place_dice, throw_over
from ui.demo.table import render_table


def turn(app: App, seat: int, action: str, first: int, second: int) -> None:
    if not app.has(f"kind-{seat}-{action}"):
        app.tap(f"keys-{seat}")
    app.tap(f"kind-{seat}-{action}")
    roll(app, first, second)


def roll(app: App, first: int, second: int) -> None:
    if not app.has("die1-1"):
        app.tap("enter-dice")
    app.tap(f"die1-{first}", f"die2-{second}")


def ignore_any_roll(app: App) -> None:
    keys = [key["name"] for key in app.look() if key["enabled"] and key["text"] == "Ignore"]
    app.tap(*keys[:1])


def tour(app: App, shot: Callable[[str], None]) -> None:
    app.tap("new-duel")
    shot("duel-new")
    app.tap("copy-box" if app.has("copy-box") else "edit-box")
    app.tap("knife-5", "knife-9", "pistol-8", "bomb-6", "save")
    shot("duel-box")
    app.tap("back", "start-practice")
    app.wait(lambda: app.has("live-view"))
    shot("duel-opening")
    app.tap("enter-dice")
    shot("duel-opening-by-touch")
    app.tap("first-0", "open-rules")
    for topic in ("turn", "cards", "tokens", "winning", "set-up"):
        app.tap(f"topic-{topic}")
        shot(f"duel-rules-{topic}")
    app.tap("back")
    turn(app, 0, "cannon", 5, 5)
    turn(app, 1, "knife", 2, 4)
    turn(app, 0, "pistol", 3, 4)
    app.tap("kind-1-locker", "enter-dice")
    shot("duel-dice-by-touch")
    roll(app, 1, 5)
    shot("duel-locker")
    app.tap("answer-0")
    turn(app, 0, "knife", 1, 3)

    rng, cards = np.random.default_rng(0), lay_pair(0, ("cannon", "doubloon"))
    app.film([render_table(cards, game="duel")])
    app.sees("roll both dice")
    shot("duel-pair")
    app.film(throw_over(cards, (5, 6), rng))
    app.wait(lambda: app.has("dice"))
    if app.has("answer-0"):  # the reader was not sure
        app.tap("answer-0")
    shot("duel-table")
    app.film(throw_over(cards, (2, 3), rng))
    app.sees("Cannons again")
    shot("duel-second-roll")
    app.film(throw_over(cards, (1, 4), rng))
    app.sees("Use 1 + 4 instead")
    shot("duel-third-roll")
    app.tap("answer-4")
    app.film([render_table([], game="duel")])
    app.tap("more", "match-table")
    shot("duel-match-table")
    app.tap("back", "ledger")
    shot("duel-ledger")
    app.tap("back")
    cloth = np.full_like(render_table([], game="duel"), (70, 110, 60))
    app.film([paint_dice(cloth, place_dice((1, 1), rng))] * 30)
    app.wait(lambda: app.has("answer-0"))
    shot("duel-roll-before-tap")
    ignore_any_roll(app)
    app.tap("keys-0", "kind-0-bomb")
    shot("duel-no-mat")
    whole, other = place_dice((3, 6), rng)
    cut_off = replace(other, x=0.05 * other.side_px, angle_deg=0)
    app.film([cloth] * 10 + [paint_dice(cloth, [whole, cut_off])] * 20)
    app.wait(lambda: app.has("answer-0"))
    shot("duel-unread-die")
    roll(app, 3, 4)
    shot("duel-won")

    app.tap("home", "try-it", "try-duel")
    app.wait(lambda: app.has("live-view"))
    shot("duel-demo")
    app.tap("home")
