"""The score pad with a camera and the three buttons."""

import numpy as np
import pytest

from tools.window.tours.dice import TABLE, lying
from ui.demo.dice import throw

pytestmark = pytest.mark.window


def test_a_throw_shows_beside_the_pad_and_the_buttons_score_it(launch):
    app = launch("--camera", "usb:0", pins=True)
    app.tap("new-score-pad", "start")
    app.film([TABLE] * 16)
    app.film(throw(TABLE, lying((5, 2)), np.random.default_rng(0), rest_s=0.1))
    assert (app.text("roll"), app.text("score-0"), app.layout_faults()) == ("Use 7", "0", [])
    app.press("who")
    app.press("who", held=True)
    app.sees("+7 for Blue")
    app.press("next")
    app.wait(lambda: (app.text("score-0"), app.text("score-1")) == ("0", "7"), "the points")
