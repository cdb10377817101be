"""A published box, from its first sticker to a serve scored by camera."""

import pytest

from companion.high_teas.cards import CardSet, Dish
from companion.store.card_sets import Sets
from tools.window.tours.library import BOX, TAPS, lay

pytestmark = pytest.mark.window

CAMERA = ("--camera", "usb:0")
SALT = ("icon-salt", "flag-pink", "value-1")


def stored(home, name="My box"):
    sets = Sets(home / "sets")
    cards = sets.load(name).cards if name in sets.names() else {}
    return {int(key): card for key, card in cards.items()}


def type_number(app, number):
    app.tap(*(f"digit-{digit}" for digit in str(number)), "ok")


def test_four_stickers_taught_in_an_empty_home_score_with_one_tap_after_a_restart(launch, home):
    app = launch(*CAMERA)
    app.tap("cards", "teach")
    lay(app, list(BOX.items()))
    for marker, taps in TAPS.items():
        app.sees(f"Sticker {marker}")
        before = app.inputs
        app.tap(*taps)
        assert marker == 130 or app.inputs - before <= 6
    app.sees("3 of 72 dishes · 1 of 30 teas")
    app.tap("done", "back", "new-high-teas", "start")
    # One of each flavour under three different flags is the combo, 7; the dishes add 1, 2 and 4.
    app.sees("Combo 7 + 1 + 2 + 4 = 14")
    app.tap("player-0")
    app.wait(lambda: app.text("score-0") == "14", "the first score")
    app.kill()

    assert stored(home) == BOX
    app = launch(*CAMERA)
    app.wait(lambda: app.snapshot["game"]["spent"] == [], "the bare mat to be seen")
    lay(app, [(marker, BOX[marker]) for marker in (130, 249, 141, 187)], y_mm=-10)
    app.sees("Combo 7 + 4 + 1 + 2 = 14")
    app.tap("player-1")
    app.wait(lambda: app.text("score-1") == "14", "the second score")
    assert (app.inputs, app.text("score-0")) == (1, "14")


def test_cards_are_fixed_restickered_and_removed_and_a_doubled_sticker_is_named(launch, home):
    Sets(home / "sets").save(CardSet("My box", {str(m): card for m, card in BOX.items()}))
    app = launch(*CAMERA)
    app.tap("cards", "card-141", "flag-purple", "parrot")
    type_number(app, 3)
    app.tap("resticker", "type-sticker")
    type_number(app, 187)
    app.sees("Sticker 187 belongs to another card")
    lay(app, [(200, BOX[141])])
    app.tap("use-sticker", "remove", "put-back", "back", "card-249", "remove", "ok", "teach")
    lay(app, [(210, BOX[141]), (210, BOX[187])])
    app.sees("Sticker 210 is on two cards")

    fixed = Dish(flavors=("salt",), fleet="purple", value=1, parrot=3)
    app.wait(lambda: stored(home) == {130: BOX[130], 187: BOX[187], 200: fixed}, "the saved set")


def test_a_card_taught_on_a_failing_disk_is_saved_once_the_disk_is_back(launch, home):
    launch.expects_faults = True
    home.mkdir()
    (home / "sets").write_text("a file where the folder should be")
    name = "[b]Théière/Ångström[/b] " + "ÉW" * 8
    app = launch()
    app.tap("cards", "sets", "new-set")
    app.ask("type", name)  # xdotool cannot be relied on for accents
    app.tap("ok")
    app.tap("teach", "type-sticker")
    type_number(app, 141)
    app.tap(*SALT, "done")
    app.sees("Not saved")
    assert app.has("card-141") and name in app.words()
    assert app.layout_faults() == []

    (home / "sets").unlink()
    app.wait(lambda: not app.has("not-saved"), "the sign to go")
    assert stored(home, name) == {141: BOX[141]}


def test_a_sticker_is_taught_in_play_and_its_parrot_value_is_kept_at_the_first_sale(launch, home):
    Sets(home / "sets").save(CardSet("My box", {str(m): BOX[m] for m in (130, 187, 249)}))
    app = launch(*CAMERA)
    app.tap("new-high-teas", "start")
    lay(app, list(BOX.items()))
    app.sees("Sticker 141 has not been taught")
    assert app.text("correct") == "Just score it"
    app.tap("teach", *SALT)
    app.sees("Combo 7 + 1 + 2 + 4 = 14")

    lay(app, [(141, BOX[141])])
    app.wait(lambda: "Combo" not in app.words(), "the lone card")
    app.tap("player-0", "answer-2")
    sold = BOX[141].replace(parrot=2)
    app.wait(lambda: stored(home) == {**BOX, 141: sold}, "the parrot's price")
