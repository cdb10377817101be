import cv2
import numpy as np
import pytest

from tools.scenes.films import hand_leaving, still, timed
from ui.demo.table import ReachingHand, lay_serve, render_table
from vision.mat.watcher import MatWatcher
from vision.motion import MotionGate

FPS = 15
IDS = [90, 12, 30, 45, 62]


@pytest.fixture(scope="module")
def cards():
    return lay_serve(90, [[12, 30], [45], [62]])


@pytest.fixture(scope="module")
def table(cards):
    return render_table(cards)


def sightings(frames):
    """Each sighting's time, and its ids or None for "not sure"."""
    watcher = MatWatcher()
    seen = ((time_s, watcher.feed(frame, time_s)) for frame, time_s in timed(frames, FPS))
    return [
        (time_s, [int(card.key) for card in mat.cards] if mat.found and not mat.doubts else None)
        for time_s, mat in seen
        if mat
    ]


def test_a_serve_is_reported_once_within_half_a_second_of_the_hand_leaving(cards, table):
    leaving = hand_leaving(cards, 8)
    ((time_s, ids),) = sightings(leaving + still(table, 60))
    assert ids == IDS
    assert 0 < time_s - (len(leaving) - 1) / FPS <= 0.5


@pytest.mark.parametrize("noise", [2, 14])
def test_a_still_table_is_read_once_and_then_left_alone(table, noise):
    watcher, views = MatWatcher(), []
    for frame, time_s in timed(still(table, 200, noise), FPS):
        watcher.feed(frame, time_s)
        views.append(watcher.view)
    assert all(view is views[10] for view in views[10:])
    assert views[10].mat.groups
    assert not watcher.moving


@pytest.mark.parametrize("frames", [3 * FPS, 3 * FPS + 1])
def test_a_change_after_a_long_rest_is_reported_within_half_a_second(table, frames):
    _, (time_s, ids) = sightings(still(render_table([]), frames) + still(table, FPS))
    assert ids == IDS
    assert time_s - frames / FPS <= 0.5


def test_lamp_flicker_and_its_rolling_bands_are_not_motion(table):
    rows = np.arange(720)[:, None, None]
    bands = [(table * (0.8 + 0.15 * np.sin(rows / 40 + n))).astype(np.uint8) for n in range(6)]
    assert [ids for _, ids in sightings(bands * 10)] == [IDS]


def test_dusk_neither_wakes_nor_blinds_the_watcher(table):
    dusk = [cv2.convertScaleAbs(table, alpha=gain) for gain in np.linspace(1, 0.5, 50)]
    cleared = cv2.convertScaleAbs(render_table([]), alpha=0.5)
    seen = [ids for _, ids in sightings(dusk + still(cleared, 10))]
    assert seen in ([IDS, []], [IDS, IDS, []])


def test_a_card_swapped_for_its_near_twin_between_two_frames_is_noticed():
    before, after = (still(render_table(lay_serve(None, [[marker]])), 8) for marker in (12, 13))
    assert [ids for _, ids in sightings(before + after)] == [[12], [13]]


def test_a_hand_resting_over_the_cards_is_a_doubt_and_never_an_empty_mat():
    card = lay_serve(None, [[12]])
    lying, covered = render_table(card), render_table(card, hand=ReachingHand(-55, -95, 0))
    frames = still(lying, 8) + still(covered, 30) + still(lying, 8)
    assert [ids for _, ids in sightings(frames)] == [[12], None, [12]]


def test_people_moving_beside_the_mat_do_not_disturb_it(table):
    busy = table.copy()
    busy[200:500, :100] = 255
    assert [ids for _, ids in sightings(still(table, 8) + [busy, table] * 20)] == [IDS]


def test_a_picture_that_never_settles_is_read_all_the_same(table):
    blinking = table.copy()
    blinking[500:540, 300:340] = 0
    assert [ids for _, ids in sightings([blinking, table] * 70)] == [IDS]


def test_a_doubt_clears_when_the_focus_comes_back_with_nothing_moving(table):
    blurred = cv2.GaussianBlur(table, (0, 0), 3.2)
    assert [ids for _, ids in sightings([blurred] * 8 + [table] * 20)] == [None, IDS]


def test_read_now_reports_the_very_next_frame(table):
    watcher = MatWatcher()
    watcher.read_now()
    assert [int(card.key) for card in watcher.feed(table, 0).cards] == IDS
    assert watcher.feed(table, 0.05) is None


def test_a_new_frame_size_or_a_clock_that_jumps_back_does_no_harm(table):
    gate = MotionGate()
    assert [gate.feed(table, time_s) for time_s in (100, 101, 5, 6)] == [True, False, False, False]
    assert gate.still_for_s == 1
    assert gate.feed(table[:400], 7)
