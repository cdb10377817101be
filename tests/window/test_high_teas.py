"""High Teas in the real window. Pay is worked out from the rules and the cards' figures."""

import subprocess
import sys

import cv2

from tools.window.scenes import clear, lay, quick_serve, scores
from ui.demo.table import lay_serve, render_table

CAMERA = ("--camera", "usb:0")
# One of each, different flags (2, 2, combo 5). Salt pink 3, fruit purple 2, chocolate green 3.
MIXED = (84, [[14], [34], [56]])
# Two icons, same flag (4, 4, combo 9). Green tops worth 3, 3 and 1; two dishes are smashed.
SMASHED = (93, [[50, 15], [53, 36, 66], [60]])
# All salt, pink flags (3, 5, combo 9). Pink tops worth 1, 2 and 1, but one is fruit.
FLEET_ONLY = (104, [[12], [16], [21]])
WRONG = (104, [[13], [33], [21]])
WHO = "Who served this?"
SCORED = "These cards are scored"


def test_a_whole_game_survives_a_kill_and_ends_on_the_right_scores(launch, tmp_path):
    app = launch(*CAMERA, pins=True)
    app.tap("new-high-teas", "players-3", "captains", "start")
    assert app.inputs == 4
    assert app.led()
    for _ in range(3):
        app.press("next")
    assert app.text("headline") == "Round 1 of 9 · Actions"

    # Red, by camera: 5 + 3 + 2 + 3 = 13, and Jasmine's 3 for green, purple and pink.
    lay(app, *MIXED)
    app.sees(WHO)
    assert not app.led()
    app.tap("player-0", "answer-3")  # Captain A: chocolate under an orange flag
    app.tap("answer-3")  # Jasmine: green, purple and pink
    app.tap("answer-0", "answer-1")  # two salt; two of each
    assert scores(app) == [16, 0, 0]
    lay(app, *MIXED, nudge_px=14)
    app.sees(SCORED)
    app.press("next", held=True)
    assert app.text("headline") == "Round 2 of 9 · Bonus"

    # Blue, by buttons alone: 9 + 3 + 3 + 1 = 16.
    lay(app, *SMASHED)
    app.sees(WHO)
    app.press("next")
    assert scores(app) == [16, 0, 0]
    for button in ("who", "who", "next"):
        app.press(button)
    assert scores(app) == [16, 16, 0]
    app.plug_camera(False)
    app.wait(lambda: app.has("no-camera"))
    app.plug_camera(True)
    app.sees(SCORED)

    app.kill()
    cv2.imwrite(str(tmp_path / "left-lying.png"), render_table(lay_serve(*SMASHED)))
    app = launch(*CAMERA, pins=True, still=tmp_path / "left-lying.png")
    app.sees(SCORED)
    assert (app.text("headline"), scores(app)) == ("Round 2 of 9 · Bonus", [16, 16, 0])

    # Blue again, as nobody pressed Next: fleet 5 + 1 + 2 + 1 = 9. Captain C's card pays no coin.
    lay(app, *FLEET_ONLY)
    app.sees("Dish 2 lacks salt. Is a card hidden?")
    app.tap("player-1")
    assert "Start round 3 and score it" in app.text("next")
    app.press("next")
    assert scores(app) == [16, 25, 0]

    # Yellow is refused, and serves by touch: 7 + 2 + 2 + 3 = 14. Red sells a card for 2.
    clear(app)
    lay(app, *WRONG)
    app.sees("Dish 2 lacks salt and the pink flag.")
    clear(app)
    quick_serve(app, 2, 7, 2, 2, 3)
    app.tap("player-0", "tab-parrot", "amount-2")
    app.press("undo")
    assert scores(app) == [16, 25, 14]
    app.press("undo", held=True)
    assert scores(app) == [18, 25, 14]

    for _ in range(3):
        app.press("next", held=True)
    app.sees("Serve Twice")
    quick_serve(app, 2, 3, 1, 1, 1)
    quick_serve(app, 2, 4, 0, 1, 1)
    for _ in range(3):
        app.press("next", held=True)
    for _ in range(4):
        app.tap("next")
    assert "HALF PAY" in app.text("headline")

    # Red serves the crew for 13 // 2 = 6, and sells a card for 2: 26, which ties with Yellow.
    lay(app, *MIXED)
    app.sees("= 13, half pay 6")
    app.tap("player-0")
    lay(app, None, [[24]])
    app.sees("A parrot pays 2 doubloons")
    app.tap("player-0", "next")
    app.sees("Red and Yellow are tied")
    app.tap("answer-1")
    assert (app.text("winners"), scores(app)) == ("Yellow wins the tie-break!", [26, 25, 26])
    assert "Blue, round 2" in app.text("best-serve")
    assert "Crew serves: +6" in app.words()

    app.tap("rematch")
    assert (app.text("headline"), scores(app)) == ("Set-up", [0, 0, 0])


def test_scoring_takes_few_inputs(launch):
    app = launch(*CAMERA)
    app.tap("new-high-teas", "players-4", "start")

    def inputs_for(scoring):
        before = app.inputs
        scoring()
        assert app.page == "HighTeasPage"
        return app.inputs - before

    lay(app, *MIXED)
    app.sees(WHO)
    assert inputs_for(lambda: app.tap("player-0")) == 1
    assert "Yo-ho! Three-seas blend with" in app.text("menu")
    clear(app)
    assert inputs_for(lambda: quick_serve(app, 1, 9, 1, 2, 3)) == 6 + 1  # and its tab, once
    checked = [
        *("player-2", "tab-check", "tea-one-of-each", "tea-same"),
        *("icon-salt", "flag-pink", "value-1"),
        *("icon-fruit", "flag-green", "value-2"),
        *("icon-chocolate", "flag-pink", "value-4"),
        *("bounty-3", "ok"),
    ]
    assert inputs_for(lambda: app.tap(*checked)) == 15
    assert "Flavour 3 + 1 + 2 + 4 = 10" in app.text("sum")
    assert inputs_for(lambda: app.tap("player-3", "tab-parrot", "amount-2")) == 3
    assert scores(app) == [13, 15, 10, 2]


def test_with_no_camera_or_buttons_everything_works_by_touch_and_keyboard(launch):
    app = launch()
    assert app.snapshot["camera"] == "not-asked"
    app.tap("new-high-teas", "players-2", "captains", "name-0")
    app.type("[b]Zo[/b] &amp;")
    app.tap("ok", "start")
    assert app.has("no-camera") and app.has("no-buttons")
    assert app.text("player-0").startswith("[b]Zo[/b] &amp;")

    app.key("space")
    assert app.text("headline") == "Round 1 of 9 · Bonus"
    assert app.sound == "phase"
    app.tap("player-0", "tab-serve", "bounty-more", "digit-2", "digit-1", "ok")
    app.tap("dish1-1", "dish2-1", "dish3-0", "jasmine", "ok")
    assert (scores(app), app.sound) == ([26, 0], "serve")

    app.tap("ledger")
    assert "Jasmine: 3 doubloons" in app.text("line-1")
    app.tap("line-0", "player-1")
    assert "Was: [b]Zo[/b] &am… +23" in app.text("line-0")
    app.tap("back")
    assert scores(app) == [0, 26]
    app.key("BackSpace")
    assert scores(app) == [26, 0]

    app.tap("open-rules")
    assert "lift the round's tile" in app.text("rules")
    app.tap("back", "more", "mute", "match-table", "round-7", "phase-actions", "ok", "flip")
    assert app.text("headline") == "Round 7 of 9 · Actions"
    assert "HALF PAY" in app.text("final-serves")
    app.tap("player-1", "tab-adjust", "sign--1", "amount-4", "final-serves")
    assert (scores(app), app.sound) == ([26, -4], "serve")


def test_a_double_tap_neither_skips_a_phase_nor_falls_through_to_the_next_screen(launch):
    app = launch()
    app.tap("new-high-teas", "start")
    app.tap("next", times=2)
    assert app.text("headline") == "Round 1 of 9 · Bonus"
    app.tap("player-0", "tab-serve", "bounty-3", "dish1-1", "dish2-1", "dish3-1")
    app.tap("ok", times=2)  # Next lies beneath OK
    assert (app.text("headline"), scores(app)) == ("Round 1 of 9 · Bonus", [6, 0, 0])


def test_turns_are_called_once_that_is_switched_on(launch):
    app = launch()
    app.tap("settings", "call_turns", "back", "new-high-teas", "start", "next", "next")
    app.tap("place-2", "place-0")
    assert app.text("todo").startswith("Yellow acts")
    assert "Red's turn" in app.text("next")


def test_the_demo_reads_its_three_serves_and_leaves_no_trace(launch, cli):
    app = launch("--demo")
    before = scores(app)
    for key, words, seat in [("good", "Combo 5 + 3 + 2 + 3", 0), ("smash", "3 cards", 1)]:
        app.tap(f"lay-{key}")
        app.sees(words)
        assert app.has("live-view")
        app.tap(f"player-{seat}")
    app.tap("lay-wrong")
    app.sees("No bounty is met")
    app.tap("player-2")
    assert app.sound == "refusal"
    app.tap("answer-0")
    assert [now - was for now, was in zip(scores(app), before, strict=True)] == [13, 16, 0]
    app.tap("home")
    assert not app.has("resume")
    assert cli("history", "--json").lines == []


def test_a_misread_serve_is_corrected_without_retyping_it(launch):
    app = launch(*CAMERA)
    app.tap("new-high-teas", "start")
    lay(app, *FLEET_ONLY)
    app.sees(WHO)
    app.tap("correct", "player-0", "slot-2", "smash", "icon-salt", "ok")
    assert scores(app) == [9 + 1 + 2 + 1, 0, 0]
    app.sees(SCORED)


def test_only_one_copy_runs_in_a_home(launch):
    launch()
    program = [sys.executable, "-c", "from ui.cli import main; main()"]
    second = subprocess.run(program, capture_output=True, text=True, timeout=60)
    assert (second.returncode, "already running" in second.stderr) == (2, True)


def test_with_no_display_the_app_says_so(monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.setenv("SDL_VIDEODRIVER", "x11")
    program = [sys.executable, "-c", "from ui.cli import main; main()"]
    run = subprocess.run(program, capture_output=True, text=True, timeout=60)
    assert (run.returncode, len(run.stderr.splitlines())) == (2, 1)
    assert "no display" in run.stderr


def test_a_touchscreen_is_read_once_and_a_faulty_screen_returns_to_the_game(launch):
    launch.expects_faults = True
    app = launch()
    assert app.state("input_providers") == [["mouse", "mouse,disable_multitouch"]]
    app.tap("new-high-teas", "start", "next", "player-0")
    app.ask("spoil", "ui.views.high_teas.checker:CheckedServe.build")
    app.tap("tab-check")
    app.sees("Something went wrong")
    assert app.text("headline") == "Round 1 of 9 · Bonus"
    assert "ZeroDivisionError" in app.logged_faults()


def test_the_hint_takes_the_cards_for_a_hand(launch):
    app = launch(*CAMERA)
    app.tap("new-high-teas", "start")
    app.tap("final-serves", "hint", "hand-0")
    lay(app, *MIXED)
    app.sees("= 13, half pay 6")
    assert app.page == "SecretHandPage"
    assert app.snapshot["game"]["scores"] == [0, 0, 0]
    app.tap("score-it")
    app.sees("A hand is on the mat, and stays secret. Clear the mat.")
    assert len(app.snapshot["game"]["spent"]) == 4
    assert scores(app) == [6, 0, 0]
