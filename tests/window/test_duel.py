"""The duel in the real window. What happens is worked out from the rules and the cards' totals."""

from dataclasses import replace

import numpy as np

from tests.support import count
from tools.dice.films import Film
from tools.window.tours.duel import ignore_any_roll, roll, turn
from ui.demo.dice import paint_dice, throw
from ui.demo.duel import lay_pair, place_dice
from ui.demo.table import ReachingHand, render_table

RED, BLUE = 0, 1


class FilmedTable:
    """Cards and dice stay where they are until a hand moves them."""

    def __init__(self, app):
        self.app, self.cards, self.dice = app, [], []
        self.rng = np.random.default_rng(7)
        app.film([self.frame()])

    def frame(self, hand=None):
        return paint_dice(render_table(self.cards, game="duel", hand=hand), self.dice)

    def play(self, seat, kinds, faces, result):
        self.cards = lay_pair(seat, kinds.split())
        reach = [ReachingHand(self.cards[0].x_mm, y_mm) for y_mm in (0, 70)]
        self.app.film([*map(self.frame, reach), self.frame()])
        self.app.sees(f"{('Red', 'Blue')[seat]}, roll both dice.")
        self.throw(faces, result)

    def throw(self, faces, result):
        self.dice = []
        bare = self.frame()
        self.dice = place_dice(faces, self.rng)
        self.app.film([bare, *throw(bare, self.dice, self.rng)])
        self.app.sees(result)

    def nudge_a_die(self):
        frames = []
        for _step in range(4):
            self.dice[0] = replace(self.dice[0], x=self.dice[0].x + 6)
            frames.append(self.frame())
        self.app.film(frames + frames[-1:] * 15)


def ships(app):
    """Each ship's crew, damage and hand."""
    figures = ("crew", "damage", "hand")
    return [", ".join(app.text(f"{what}-{seat}") for what in figures) for seat in (RED, BLUE)]


def ledger(app):
    return [line["note"]["code"] for line in app.snapshot["game"]["ledger"]]


def test_a_whole_duel_is_refereed_from_camera_frames_alone(launch):
    app = launch("--camera", "usb:0", pins=True)
    table = FilmedTable(app)
    app.tap("new-duel", "start-practice")
    app.wait(lambda: app.has("live-view"))
    set_up = app.inputs
    table.throw((4, 5), "Red rolled 9")
    table.throw((1, 2), "Red goes first: swap up to 2 cards")

    # The practice deck: knives win on 4 6 8 10, pistols on 5 7 9, cannons on 2-4 and 10-12.
    table.play(RED, "knife knife", (2, 4), "Lay a pirate of Blue’s beside Red’s ship")
    assert app.sound == "roll"
    table.nudge_a_die()
    assert (app.text("verdict"), app.has("answer-0")) == ("Red hits!", False)

    table.play(BLUE, "pistol doubloon", (1, 5), "Blue misses")
    app.press("undo")
    app.sees("This roll has not been counted")
    table.throw((3, 6), "Blue hits!")

    # The Locker wins on 5 6 8 9, and there is a lost pirate beside each ship.
    table.play(RED, "locker locker", (2, 3), "which lost pirate rises?")
    app.tap("answer-1")
    assert app.snapshot["game"]["scores"] == [3 * 2 + 1, 2 * 2], "Red's taken pirate is left"
    assert ships(app) == [
        "3, 0/4, 5 cards",
        "2, 0/4, 5 cards",
    ]

    # Blue passes twice, which no camera can see.
    table.play(RED, "cannon cannon", (5, 5), "Red takes the gold")
    table.play(RED, "knife doubloon", (1, 3), "The ghost boards Blue’s ship")
    assert ships(app) == [
        "3, 0/4, 6 cards",
        "0, 1/4, 3 cards",
    ]
    assert app.snapshot["game"]["scores"] == [3 * 2 + 3 + 1, 2], "three taken and the gold"
    table.play(BLUE, "knife knife", (5, 6), "Blue misses")
    table.play(RED, "pistol pistol", (3, 4), "Red wins: Blue has lost the ghost!")
    assert (ledger(app).count("played"), ledger(app).count("passes")) == (7, 2)
    assert app.inputs - set_up == 2, "the undo, and the Locker's choice"


def test_dice_that_are_not_thrown_never_change_a_duel(launch):
    """Blue's cannons wait for a roll, and the faces that lie there would be a hit."""
    app = launch("--camera", "usb:0", pins=True)
    app.tap("new-duel", "start-practice", "first-0")
    for seed in range(count(ci=1, soak=8)):
        film = Film(seed, dice=2)
        app.film(film.wait(1))
        app.tap("keys-0")
        ignore_any_roll(app)
        app.tap("kind-0-pistol")
        app.film([*film.roll((5, 6)), *film.wait(1)])
        if app.has("answer-0"):  # the reader was not sure
            app.tap("answer-0")
        app.sees("Red misses")
        for waiting in (False, True):
            if waiting:
                app.tap("kind-1-cannon")
            before = app.snapshot["game"]
            for act in (film.hand_over, film.pass_sheet, film.burn_out, film.freeze):
                app.film([*act(), *film.wait(1)])
                now = app.snapshot["game"]
                assert all(now[key] == before[key] for key in ("ledger", "undo")), (seed, act)
                ignore_any_roll(app)
        app.film([*film.roll((3, 4)), *film.wait(1)])
        if app.has("answer-0"):
            app.tap("answer-0")
        app.sees("Blue misses")
    assert ships(app) == ["3, 0/4, 5 cards"] * 2


def test_a_real_box_is_copied_once_and_played_by_touch_across_a_power_cut(launch):
    app = launch("--camera", "none", pins=True)
    app.tap("new-duel", "copy-box", "knife-2", "pistol-3", "bomb-4", "cannon-9", "locker-6", "save")
    assert app.text("hint") == "No totals yet for Desertion."
    app.tap("desertion-12", "crew-minus", "save", "start-box")
    roll(app, 1, 2)
    roll(app, 6, 5)
    assert app.text("headline") == "Turn 1"
    app.press("next")  # Blue won the roll, and passes
    turn(app, RED, "cannon", 4, 6)
    assert (app.text("verdict"), app.text("totals")) == ("Red misses", "Wins on 9")
    assert app.text("kind-1-cannon") == "11% Cannon", "4 rolls in 36"
    app.tap("dice")
    roll(app, 4, 5)
    assert ships(app)[BLUE] == "1, 1/4, 5 cards"

    app.kill()
    app = launch("--camera", "none", pins=True)
    if app.has("resume"):
        app.tap("resume")
    app.tap("more", "match-table", "gold-1", "crew-1-plus", "ok")
    app.sees("That makes 5 pirates")
    app.press("who")
    app.press("next")
    assert ships(app)[BLUE] == "2, 1/4, 6 cards"
    app.tap("more", "end-early")
    app.sees("a draw")  # two standing pirates each; a lost one for Red, and the gold for Blue
    app.tap("home", "new-duel")
    assert app.has("start-box")


def test_the_demo_is_played_against_the_bot_through_the_camera(launch):
    app = launch("--camera", "none", pins=True)
    app.tap("try-it", "try-duel")

    steps = set()

    def played_by():
        lines = app.snapshot["game"]["ledger"]
        return {line["seat"] for line in lines if line["note"]["code"] == "played"}

    def take_a_turn():
        undo = app.snapshot["game"]["undo"]
        steps.add(undo and undo["code"])
        keys = [widget["name"] for widget in app.look() if widget["enabled"]]
        pairs = [key for key in keys if key.startswith("kind-")]
        if "answer-0" not in keys and ("roll" in keys or pairs):
            app.tap("roll" if "roll" in keys else pairs[0])
        elif "next" in keys:  # a pass, the bot's move, or dice that a busy machine was unsure of
            app.press("next")

    app.wait(lambda: take_a_turn() or "Turn" in app.text("headline"), "the opening roll")
    app.wait(lambda: take_a_turn() or played_by(), "a pair from one side")
    app.wait(lambda: take_a_turn() or played_by() == {RED, BLUE}, "a pair from the other")
    assert "step-named" not in steps, "every pair was read, and none was tapped"
