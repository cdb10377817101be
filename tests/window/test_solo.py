import pytest

from companion.high_teas.practice import PRACTICE
from tests.support import count
from tools.window.scenes import clear, lay, scores
from tools.window.tours.solo import serve, skip_round
from ui.art.pictures import card_picture
from ui.demo.serves import DEMO_SERVES
from ui.demo.table import CARD_PX_PER_MM, LaidPicture, ReachingHand, lay_serve, render_table
from vision.layout import COLUMN_CENTRES_MM, STRIP_MM

pytestmark = pytest.mark.window

TEA, DISHES = DEMO_SERVES["good"]  # bounty 5, with dishes worth 3, 2 and 3
DEMO_ROUNDS = (
    *["space-5 space-6 lay-serve"] * 3,
    "space-0 space-1 pour-0 gear-1",
    "space-3 space-7 lay-serve",
    "space-3 space-4",
    "space-1 space-5 gear-1",
    "space-5 space-6 lay-serve",
    "space-5 space-6",
)


def show(app, cards):
    app.film([render_table(cards, hand=ReachingHand(0, 0)), render_table(cards)])


def test_a_game_with_five_serves_takes_at_most_50_inputs_by_touch(launch):
    """A line has a round's spaces, its choice in the Hold, and the tea and total that it serves."""
    rounds = (
        "space-3 space-4",
        "space-0 space-5 pour-0",
        "space-5 space-6 tea-2 total-12",  # poured a round ago: +1
        "space-1 space-7 reheat-1 answer-0 tea-1 total-15",  # from −4 to +1
        "space-3 space-7 tea-3 total-11",  # poured three rounds ago: −4
        "space-3 space-4",
        "space-3 space-1 gear-1",
        "space-4 space-6 tea-9 total-14",  # just poured: +3
        "space-5 space-6 tea-8 total-13",  # poured two rounds ago: −1
    )
    app = launch()
    app.tap("new-solo", "board-practice", "start")
    before = app.inputs
    app.tap("tea-round-9", "next")
    for taps in rounds:
        app.tap(*taps.split(), "next")
    app.tap("answer-7")  # all three kinds of gear were spent
    assert (app.text("headline"), app.text("outcome")) == ("Game over", "Red wins with 5 teas!")
    assert scores(app) == [(12 + 1) + (15 + 1) + (11 - 4) + (14 + 3) + (13 - 1)]
    assert app.inputs - before == 2 + 9 * 3 + 5 * 2 + 4 + 1 <= 50
    app.sees("A new best: 65!")


def test_a_whole_game_from_set_up_to_trophies_that_outlast_a_restart_but_not_an_undo(launch):
    app = launch("--camera", "usb:0", pins=True)
    app.tap("new-solo", "board-practice", "start", "tea-round-3")
    lay(app, TEA)
    app.sees("That is tea 1")
    app.tap("next")
    assert app.has("blocked-0") and not app.has("space-0")
    app.tap("space-3", "space-4", "next")

    before = app.inputs
    app.tap("space-0", "space-5", "pour-0")
    assert "Stolen: discard Pantry slot 5" in app.words()
    app.tap("next")
    assert app.text("headline") == "Round 3 of 9 · Deploy"
    assert app.inputs - before == 4
    assert [app.text(f"tea-{tea}") for tea in (1, 3, 5)] == ["Tea 1 −1", "Tea 3 +1", "Tea 5 +3"]

    skip_round(app)
    app.tap("space-0", "space-6")
    assert app.text("warning") == "After this round you lose tea 1."
    app.tap("reheat-0", "answer-0")
    lay(app, TEA, DISHES)
    app.sees("Tea 1 (+1) pays 14")
    app.press("next")
    assert scores(app) == [14]
    clear(app)

    serve(app, 6, 15)  # hot now, but both pirates have acted
    assert app.text("answer-0") == "Start round 5 and score it"
    app.press("next")
    assert scores(app) == [14 + 16]
    for _ in range(3):
        skip_round(app)
    serve(app, 7, 15)  # at −4
    skip_round(app)
    serve(app, 8, 15)  # at −4
    serve(app, 9, 15)  # at −1
    app.tap("next", "answer-2")  # only monkeys
    assert (app.text("outcome"), scores(app)) == ("Red wins with 5 teas!", [41 + 11 + 14])

    app.kill()
    app = launch()
    app.tap("new-solo", "trophies")
    app.sees("Won 1 of 1, best 66")
    won = {widget["name"] for widget in app.look() if str(widget["name"]).startswith("won-")}
    challenges = ("win", "doubloons-50", "doubloons-65", "no-cannon", "no-parrot")
    assert won == {f"won-hearts-{challenge}" for challenge in challenges}
    app.tap("back", "back", "resume", "undo", "more", "trophies")
    app.sees("No games yet")
    assert not app.has("won-hearts-win")


def test_a_real_boxs_board_starts_blank_and_is_copied_once(launch):
    app = launch()
    app.tap("new-solo", "board-own")
    assert [app.text(name) for name in ("hold", "galley", "heat2")] == ["?"] * 3
    app.tap("hold-plus", *["galley-plus"] * 3, "quarters-plus", "heat2-plus", "heat3-minus")
    app.tap("ship-0", "ship-2", "ship-3", "pantry-0", "pantry-3", "pantry-1", "ok")
    app.tap("yield-dish-0", "yield-dish-1", "yield-dish-2", "yield-dish-2", "ok", "start")
    app.tap("tea-round-9")
    app.kill()
    app = launch()
    app.tap("home", "new-solo", "start")
    assert app.text("board") == "Hearts · My box's board"
    app.tap("tea-round-9", "next")
    assert (app.text("space-1"), app.text("threat")) == (
        "1",
        "At risk: Pantry 2 and 4",
    )


def test_the_demo_reaches_the_trophies_with_no_cards_and_keeps_none(launch):
    """The soak plays every round, and wins. Otherwise one serve is laid, and the rest skipped."""
    played = count(ci=1, soak=len(DEMO_ROUNDS))
    won = played == len(DEMO_ROUNDS)
    app = launch(pins=True)
    app.tap("try-it", "try-solo")
    for taps in DEMO_ROUNDS[:played]:
        app.tap(*taps.split())
        if "lay-serve" in taps:
            app.sees("A combo for the Captain")
            app.tap("next")
            app.wait(lambda: not app.has("seen"), "the virtual hand to clear the mat")
        app.tap("next")
        if app.has("question") and "has not served" in app.text("question"):
            app.tap("answer-0")
    for _ in DEMO_ROUNDS[played:]:
        skip_round(app)
    app.tap(*["answer-7"] * won, "trophies")
    app.sees("Demo trophies are not kept")
    assert app.text("record-hearts").startswith(f"Won {won:d} of 1")
    assert app.has("won-hearts-win") == won
    app.tap("back", "home", "new-solo", "trophies")
    app.sees("No games yet")
    assert not app.has("won-hearts-win")


def test_under_the_hint_cards_are_a_hand_and_never_a_serve(launch):
    app = launch("--camera", "usb:0")
    app.tap("new-solo", "board-practice", "start", "tea-round-9", "next", "tea-1", "tab-name")
    app.tap("tea-one-of-each", "tea-different", "bounty-5", "ok", "hint")
    lay(app, TEA, DISHES)
    app.sees("Combo 5 + 3 + 2 + 3, heat +3 = 16")
    assert app.snapshot["game"]["proposal"] is None

    twenty = [
        LaidPicture(
            card_picture(PRACTICE.cards[str(card)], CARD_PX_PER_MM, card),
            x_mm,
            -33 + STRIP_MM * depth,
        )
        for column, x_mm in enumerate(COLUMN_CENTRES_MM)
        for depth, card in enumerate(range(12 + 18 * column, 17 + 18 * column))
    ]
    show(app, twenty)
    app.sees("20 dishes")
    app.sees("These cards make no serve")  # there is no chocolate
    assert app.layout_faults() == []

    blank = LaidPicture(card_picture(PRACTICE.cards["20"], CARD_PX_PER_MM), COLUMN_CENTRES_MM[0], 0)
    show(app, [blank, *lay_serve(None, DISHES)])
    app.sees("A card may be missing")


def test_a_crew_hint_takes_its_teas_and_dishes_by_touch(launch):
    app = launch()
    app.tap("new-high-teas", "start", "final-serves", "hint", "hand-0")
    app.tap("tab-tea", "tea-all-salt", "tea-pink", "bounty-3", "bounty-4", "bounty-9", "ok")
    app.tap("tab-dish")
    for value in (1, 2, 3):
        app.tap("icon-salt", "flag-pink", f"value-{value}")
    app.tap("ok")
    app.sees("Combo 9 + 1 + 2 + 3 = 15, half pay 7")
    app.tap("card-1")
    app.sees("These cards make no serve")
