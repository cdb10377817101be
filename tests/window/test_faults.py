"""What the table sees of an exception, failing hardware, a slow screen and a clock that jumps."""

import pytest

from companion.game import Next
from companion.store.home import Home
from tests.store.helpers import paid, store, stored
from tools.window.scenes import scores
from ui.demo.serves import DEMO_SERVES
from ui.demo.table import lay_serve, render_table

pytestmark = pytest.mark.window

YEAR_S = 365 * 24 * 3600


def spoil(app, module, name):
    """Make a function of the running app raise ZeroDivisionError. Gives the way to mend it."""
    app.ask("spoil", f"{module}:{name}")
    return lambda: app.ask("mend")


def test_a_fault_on_any_thread_is_logged_and_told_and_the_game_is_as_it_was(launch, home):
    launch.expects_faults = True
    store(Home(home), paid(3))
    app = launch("--camera", "usb:0", pins=True)

    def told(words, logged):
        assert words in app.text("notice")
        assert logged in app.logged_faults()
        mend()
        app.tap("notice")
        assert (app.page, app.has("notice"), scores(app)) == ("HighTeasPage", False, [3, 0])

    mend = spoil(app, "companion.live.games", "encode_entry")
    app.tap("next")
    told("Something went wrong", "Unexpected fault")
    app.tap("next")
    assert app.text("headline") == "Round 1 of 9 · Bonus"

    mend = spoil(app, "vision.mat.watcher", "MatWatcher.feed")
    told("picture went wrong", "Reading the table failed")

    mend = spoil(app, "ui.views.presenter", "Presenter.press")  # on its way from the pins' thread
    app.press("who")
    told("Something went wrong", "The who button failed")

    app.tap("final-serves", "hint", "hand-0")
    mend = spoil(app, "ui.views.high_teas.hint", "best_serve")
    app.film([render_table(lay_serve(*DEMO_SERVES["good"]))])
    told("Something went wrong", "Unexpected fault")
    app.kill()
    (game,) = stored(Home(home))
    assert game.entries[:-1] == paid(3).play(Next()).entries


def test_a_table_that_fails_on_every_draw_leads_home_and_other_games_go_on(launch, home):
    launch.expects_faults = True
    store(Home(home), paid(3))
    app = launch("--camera", "none")
    mend = spoil(app, "ui.views.multiplayer.play", "HighTeasPage.body")
    app.key("space")
    app.wait(lambda: app.page == "HomePage")
    app.tap("resume")
    assert (app.page, app.has("notice")) == ("HomePage", True)
    mend()
    spoil(app, "ui.views.settings", "SettingsPage.__init__")
    app.tap("settings", "settings", "settings", "settings", "resume")
    assert scores(app) == [3, 0]


def test_a_game_that_no_screen_can_show_is_kept_and_the_app_opens(
    launch, home, tmp_path, monkeypatch
):
    launch.expects_faults = True
    store(Home(home), paid(3))
    (tmp_path / "sitecustomize.py").write_text(
        "import ui.text.high_teas\nui.text.high_teas.HighTeasVoice.__init__ = lambda *_: 1 / 0\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    app = launch("--camera", "none")
    assert "Something went wrong" in app.text("notice")
    assert (app.page, app.has("resume")) == ("HomePage", False)
    assert stored(Home(home)) == [paid(3)]
    app.tap("new-dice", "face-4", "next")
    assert app.text("total") == "4"


def test_a_camera_that_fails_in_play_is_picked_up_again_and_a_bounce_pays_once(launch, home):
    store(Home(home), paid(3).play(Next()))
    app = launch("--camera", "usb:0", pins=True)
    app.ask("retry_camera_after", 0.1)
    for fault, words in {"unplugged": "unplugged", "busy": "Another", "frozen": "frozen"}.items():
        app.ask("fail_camera", fault)
        app.sees(words)
        assert app.has("no-camera")
        app.ask("fail_camera", None)
        app.wait(lambda: app.has("live-view") and not app.has("no-camera"), "the picture")
    app.film([render_table(lay_serve(*DEMO_SERVES["good"]))])
    app.sees("Combo 5 + 3 + 2 + 3")
    app.press("who")
    app.ask("pause")
    app.ask("bounce", 17, 5)
    app.wait(lambda: scores(app) == [16, 0], "the payment")
    assert app.text("headline") == "Round 1 of 9 · Bonus"


def test_a_double_tap_is_one_however_slow_the_screen_and_whatever_the_clock_does(launch, home):
    store(Home(home), paid(3).play(Next()))
    app = launch("--camera", "none")
    app.tap("player-0", "tab-serve", "bounty-3", "dish1-1", "dish2-1", "dish3-1")
    app.ask("after_each_touch", 0.4, YEAR_S)
    app.double_tap("ok", slip_px=40)  # Next lies beneath OK
    assert (app.text("headline"), scores(app)) == ("Round 1 of 9 · Bonus", [9, 0])


def test_a_double_tap_on_the_last_die_logs_one_roll(launch, cli):
    app = launch("--camera", "none")
    app.tap("new-dice", "dice-setup", "expect-1", "back")
    app.double_tap("face-4", slip_px=0)
    app.tap("face-2")
    app.wait(lambda: len(cli("rolls", "--json").lines) > 1, "the rolls to be stored")
    assert [roll["faces"] for roll in cli("rolls", "--json").lines] == [[4], [2]]


def test_teaching_says_when_the_camera_goes(launch):
    app = launch("--camera", "usb:0")
    app.ask("retry_camera_after", 0.1)
    app.tap("cards", "teach")
    for _ in range(3):
        app.wait(lambda: app.has("live-view"), "the picture")
        app.plug_camera(False)
        app.sees("The camera is unplugged")
        app.plug_camera(True)


def test_a_key_that_was_stuck_down_does_nothing(launch, home):
    store(Home(home), paid(3).play(Next()))
    app = launch("--camera", "none")
    app.ask("call_a_button_stuck_after", 0.1)
    app.key("space", down_s=1)
    assert app.text("headline") == "Round 1 of 9 · Bonus"
    app.ask("call_a_button_stuck_after", 60)
    app.key("space")
    assert app.text("headline") == "Round 1 of 9 · Deploy"


def test_a_clock_that_jumps_neither_dims_nor_deafens_the_app_nor_reorders_rolls(launch, cli):
    app = launch("--camera", "none", pins=True)
    app.tap("new-dice", "rolls", "back")
    for face, years in enumerate((20, -50, 0, 100), 1):
        app.ask("jump_clock", years * YEAR_S)
        app.tap(f"face-{face}")
        app.press("next")
        assert app.text("caption") == f"Roll {face}, entered by touch"
        assert app.state("brightness") == 1
    app.tap("undo")
    app.kill()
    rolls = cli("rolls", "--json").lines
    assert [(roll["series"], roll["faces"]) for roll in rolls] == [(1, [1]), (1, [2]), (1, [3])]
    assert rolls[1]["time"] < rolls[0]["time"]
    app = launch("--camera", "none")
    app.tap("new-dice")
    assert app.text("total") == "3"
