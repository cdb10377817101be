"""A steady picture that is blurred gets a scan, and nothing else does."""

import cv2
import numpy as np
import pytest

from calibration.focus import FocusWatch
from tests.calibration.pictures import Stand
from tests.support import count
from ui.demo.dice import PaintedDie, paint_dice
from ui.demo.painting import wood

FELT = np.full((1296, 2304, 3), (60, 105, 50), np.uint8)
DICE = paint_dice(FELT, [PaintedDie(5, 900, 500, 80, 10), PaintedDie(2, 1300, 800, 80, 50)])


def blurred(picture, px):
    return cv2.GaussianBlur(picture, (0, 0), px)


def scans(frames):
    """The times at which a scan is asked for, with two frames a second."""
    watch = FocusWatch()
    return [tick / 2 for tick, frame in enumerate(frames) if watch.wants_a_scan(frame, tick / 2)]


@pytest.mark.parametrize("seed", range(count(ci=3, soak=60)))
def test_a_blurred_mat_gets_a_scan_and_a_sharp_one_does_not(seed):
    stand = Stand(seed)
    assert scans([stand.picture()] * 4) == []
    stand.blur_mm = 0.8 + seed % 4
    assert scans([stand.picture()] * 4) == [1]


@pytest.mark.parametrize(("px", "asked"), [(1, []), (4, [1]), (15, [1])])
def test_dice_without_a_mat_are_enough_to_judge_by(px, asked):
    assert scans([blurred(DICE, px)] * 4) == asked


def test_a_bare_table_and_a_shadow_on_it_get_no_scan():
    shadow = FELT.copy()
    shadow[:, 1000:] //= 2
    assert scans([FELT] * 4) == scans([wood((2304, 1296), 300, seed=1)] * 4) == []
    assert scans([DICE] * 4 + [blurred(shadow, 9)] * 4) == []


def test_a_camera_that_is_knocked_out_of_focus_gets_a_scan_once_it_is_still():
    moving = [np.roll(blurred(DICE, 5), 150 * step, axis=1) for step in range(1, 5)]
    assert scans([DICE] * 4 + moving + moving[-1:] * 3) == [4.5]


def test_a_flickering_lamp_does_not_hide_that_the_picture_is_steady():
    soft, rows = blurred(DICE, 5), np.arange(1296)[:, None, None]
    bands = [(soft * (0.75 + 0.25 * np.sin(rows / 90 + 2 * n))).astype(np.uint8) for n in range(3)]
    assert scans(bands) == [1]


def test_scans_that_do_not_help_grow_rare():
    assert scans([blurred(DICE[300:900, 700:1500], 5)] * 160) == [1, 11, 31, 71]
