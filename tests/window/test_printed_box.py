"""A box with no stickers, from an empty home to serves scored by camera."""

from collections import Counter
from pathlib import Path

from companion.store.card_sets import Sets
from tools.scenes import owner
from tools.scenes.printed import make_serve
from tools.window.printed import SLOW_JOB_S, accept_sheets, answer_questions, lay_out
from tools.window.tours.printed import lay_row
from ui.demo.made_up_decks import GALLEY, made_up_deck

CAMERA = ("--camera", "usb:0")
DECK = {key: card.face for key, card in made_up_deck(GALLEY).items()}
MOST_MEGABYTES = 400


def peak_megabytes(app):
    status = Path(f"/proc/{app.process.pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def test_a_whole_box_is_taught_in_100_taps_and_scores_a_smash_after_a_restart(launch, home):
    app = launch(*CAMERA)
    app.tap("cards", "teach-print")
    for kind in ("dish", "tea"):
        lay_out(app, GALLEY, owner.keys_of(GALLEY, kind))
        app.tap("all-laid")
        answer_questions(app, GALLEY, kind)
        accept_sheets(app)
    app.sees("72 of 72 dishes · 30 of 30 teas")
    app.wait(lambda: app.snapshot["saved"], "the set to be saved")
    stored = Sets(home / "sets")
    app.wait(lambda: len(stored.cards("My box")) == 102, "the whole set")
    taps, teaching_megabytes = app.inputs, peak_megabytes(app)
    app.kill()
    assert Counter(stored.cards("My box").values()) == Counter(DECK.values())
    assert taps <= 100

    app = launch(*CAMERA)
    app.tap("new-high-teas", "start")
    serve = make_serve(GALLEY, seed=3)
    assert [*map(len, serve.groups)] == [1, 2, 1, 3]
    app.film([serve.picture])
    # Each dish has salt, the first only in its covered card: 2, and top cards worth 6, 2 and 1.
    app.wait(lambda: "Flavour 2 + 6 + 2 + 1 = 11" in app.words(), "the serve", SLOW_JOB_S)
    before = app.inputs
    app.tap("player-0")
    app.wait(lambda: app.text("score-0") == "11", "the score")
    assert app.inputs - before == 1
    app.tap("hint", "hand-1")
    app.wait(lambda: app.has("card-0"), "the same cards as a hand", SLOW_JOB_S)
    print(
        f"{taps} taps; {teaching_megabytes:.0f} MB teaching, {peak_megabytes(app):.0f} MB in play"
    )
    assert max(teaching_megabytes, peak_megabytes(app)) < MOST_MEGABYTES


def teach_the_rest(app, *keys):
    """Tap these cards in, over whatever was guessed."""
    app.tap("teach")
    for key in keys:
        app.find("close-up")
        app.tap(f"kind-{key.split('-')[0]}")
        guessed = app.text("status") == "Tap what is wrong, then OK."
        while any(one["name"] == "erase" and one["enabled"] for one in app.look()):
            app.tap("erase")
        app.tap(*owner.form_taps(DECK[key]), *["ok"] * guessed)


def test_a_game_learns_its_cards_as_it_goes(launch, home):
    app = launch(*CAMERA)
    app.tap("new-high-teas", "start")
    lay_row(app, "tea-0", "dish-1", "dish-16", "dish-5")
    app.sees("A card has not been taught")
    assert app.text("correct") == "Just score it"
    teach_the_rest(app, "tea-0", "dish-1", "dish-16", "dish-5")
    # Every dish has fruit, which pays 6, and two flags are pink. The dishes add 7, 4 and 1.
    app.sees("Flavour 6 + 7 + 4 + 1 = 18")
    app.tap("player-0")

    lay_row(app)
    app.wait(lambda: app.snapshot["game"]["spent"] == [], "the bare mat")
    lay_row(app, "tea-0", "dish-16", "dish-7", "dish-1")
    app.find("guess-0")
    teach_the_rest(app, "dish-7")
    app.sees("Flavour 6 + 4 + 2 + 7 = 19")
    app.tap("player-1")

    lay_row(app)
    app.wait(lambda: app.snapshot["game"]["spent"] == [], "the bare mat")
    lay_row(app, "tea-0", "dish-5", "dish-7", "dish-16")
    app.sees("Flavour 6 + 1 + 2 + 4 = 13")
    before = app.inputs
    app.tap("player-2")
    app.wait(lambda: app.snapshot["game"]["scores"] == [18, 19, 13], "the scores")
    assert app.inputs - before == 1
    app.wait(lambda: len(Sets(home / "sets").cards("My box")) == 5, "the saved set")
