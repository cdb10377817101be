"""A brisk game for three in the real window, with every input counted from the first Next."""

import pytest

from companion.high_teas.cards import CardSet, Dish, Tea
from companion.store.card_sets import Sets
from tools.window.scenes import scores
from tools.window.tours.library import lay

pytestmark = pytest.mark.window


def _tea(flavor, combo):
    return Tea(flavor=flavor, fleet="pink", flavor_bounty=3, fleet_bounty=4, combo_bounty=combo)


def _dish(flavor, fleet, value):
    return Dish(flavors=(flavor,), fleet=fleet, value=value, parrot=2)


BOX = CardSet(
    "My box",
    {
        "130": _tea("all-salt", 9),
        "131": _dish("salt", "pink", 1),
        "132": _dish("salt", "pink", 2),
        "133": _dish("salt", "pink", 3),
        "140": _tea("all-fruit", 8),
        "141": _dish("fruit", "pink", 2),
        "142": _dish("fruit", "green", 2),
        "143": _dish("fruit", "purple", 4),
        "150": _dish("chocolate", "orange", 1),
    },
)
# The stickers that are laid, and what they pay by the rules.
PLAYS = {
    "combo": ((130, 131, 132, 133), 9 + 1 + 2 + 3),
    "flavor": ((140, 141, 142, 143), 3 + 2 + 2 + 4),
    "parrot": ((150,), 2),
}
# Nine rounds and the final serves. From round 6 a player may serve twice.
ROUNDS = [
    [],
    [(0, "combo")],
    [(1, "flavor"), (2, "parrot")],
    [(2, "combo")],
    [(0, "flavor"), (1, "combo")],
    [(2, "flavor"), (2, "combo")],
    [(0, "parrot"), (0, "flavor")],
    [(1, "combo"), (1, "flavor")],
    [(0, "combo"), (2, "flavor")],
    [(1, "parrot"), (0, "combo")],
]
SCORES = [15 + 11 + 2 + 11 + 15 + 15 // 2, 11 + 15 + 15 + 11 + 2, 2 + 15 + 11 + 15 + 11]


def inputs_for_the_game(app, score):
    plays = [play for round in ROUNDS for _seat, play in round]
    assert (len(plays), plays.count("parrot")) == (13 + 3, 3)
    app.tap("new-high-teas", "pace-brisk", "start")
    before = app.inputs
    for round in ROUNDS:
        app.tap("next")
        for seat, play in round:
            score(seat, play)
    app.tap("next")
    assert (app.text("headline"), scores(app)) == ("Game over", SCORES)
    return app.inputs - before


def test_by_touch_it_takes_at_most_60_inputs(launch):
    app = launch()

    def score(seat, play):
        pays = PLAYS[play][1]
        keys = ("tab-parrot", f"amount-{pays}") if play == "parrot" else (f"total-{pays}",)
        app.tap(f"player-{seat}", *keys)

    assert inputs_for_the_game(app, score) == 11 + 13 * 2 + 3 * 3 <= 60


def test_with_a_camera_and_taught_cards_it_takes_at_most_30(launch, home):
    Sets(home / "sets").save(BOX)
    app = launch("--camera", "usb:0")

    def score(seat, play):
        lay(app, [(sticker, BOX.cards[str(sticker)]) for sticker in PLAYS[play][0]])
        app.sees("A parrot pays" if play == "parrot" else "Who served this?")
        app.tap(f"player-{seat}")

    assert inputs_for_the_game(app, score) == 11 + 13 + 3 <= 30
