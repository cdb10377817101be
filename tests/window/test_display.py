"""The screen itself: turning, dimming, sound, and a photo standing in for the camera."""

from tests.support import ROOT
from tools.window.scenes import scores


def test_a_turned_screen_takes_taps_and_stays_turned(launch):
    app = launch()
    app.tap("settings", "tab-device", "rotate")
    assert app.state("size") == [480, 800]
    app.tap("back", "new-high-teas", "start")
    app.process.terminate()
    app.process.wait()
    app = launch()
    assert (app.text("headline"), app.state("size")) == ("Set-up", [480, 800])


def test_the_tap_that_wakes_a_dimmed_screen_does_nothing_else(launch):
    app = launch()
    assert app.state("dims_after_s") == 10 * 60
    app.ask("idle_until_dimmed")
    assert app.state("brightness") < 0.5
    app.tap("settings")
    assert (app.page, app.state("brightness")) == ("HomePage", 1)


def test_a_muted_app_plays_nothing_and_a_photo_can_be_the_camera(launch):
    app = launch("--camera", str(ROOT / "docs" / "examples" / "mat.jpg"))
    app.tap("settings", "tab-device", "sound", "back", "new-high-teas", "start")
    app.sees("Combo 9 + 2 + 3 + 1 = 15")
    app.tap("player-2")
    assert (scores(app), app.sound) == ([0, 0, 15], None)
