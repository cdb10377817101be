from dataclasses import replace
from itertools import chain

import cv2
import numpy as np
import pytest

from tests.support import count
from tools.dice.films import ACTS_PER_FILM, PROMPT_S, Film, watch
from ui.demo.dice import PaintedDie, paint_dice, throw
from ui.demo.duel import place_dice
from ui.demo.table import render_table
from vision.dice import watcher as watcher_module
from vision.dice.watcher import RollWatcher

FELT = np.full((360, 640, 3), (60, 105, 50), np.uint8)
LEFT, RIGHT = PaintedDie(2, 170, 150, 34, 10), PaintedDie(5, 470, 210, 34, 50)
# Films with twins handed over, a six that turns as it slides, a die glimpsed in the hand, a
# spinning three that looks like a one, and a die that spins beside a place where one lay.
TRICKY_SEEDS = {4, 59, 86, 115, 154}


def rolls(watcher, *stretches, frames_per_s=15):
    frames = enumerate(chain(*stretches))
    return [roll for k, frame in frames if (roll := watcher.feed(frame, k / frames_per_s))]


def thrown(*dice, lying=(), seed=0):
    return throw(FELT, dice, np.random.default_rng(seed), lying=lying)


def lying(*dice, frames=8):
    return [paint_dice(FELT, dice)] * frames


@pytest.mark.parametrize("seed", sorted({*range(count(ci=3, soak=200))} | TRICKY_SEEDS))
def test_no_roll_is_missed_or_doubled_in_a_stretch_of_play(seed):
    film = Film(seed)
    score = watch(film, film.acts(ACTS_PER_FILM))
    assert (score.missed, score.extra) == (0, 0)


@pytest.mark.parametrize(("seed", "rest_s"), list(enumerate([0.1, 0.1, 3.0, 3.07])))
def test_a_roll_is_reported_within_half_a_second_of_the_dice_stopping(seed, rest_s):
    film = Film(seed, dice=2)
    (delay_s,) = watch(film, chain(film.wait(rest_s), film.throw([3, 6]), film.wait(0.6))).delays_s
    assert delay_s <= PROMPT_S


@pytest.mark.parametrize("act", ["pass_hand", "cover", "slide", "push", "nudge", "change_light"])
def test_lying_dice_that_are_disturbed_are_no_roll(act):
    film = Film(1, dice=2)
    film.lay()
    watcher = RollWatcher()
    score = watch(film, chain(film.wait(0.2), getattr(film, act)(), film.wait(0.6)), watcher)
    assert score.extra == 0
    assert sorted(die.face for die in watcher.lying) == sorted(die.face for die in film.dice)


def test_the_same_numbers_twice_are_two_rolls():
    again = PaintedDie(2, 380, 90, 34, 70), PaintedDie(5, 240, 260, 34, 5)
    seen = rolls(RollWatcher(), lying(), thrown(LEFT, RIGHT), thrown(*again, seed=1))
    assert [(roll.faces, roll.sure) for roll in seen] == [((2, 5), True)] * 2


def test_the_same_numbers_in_the_same_places_are_two_rolls_if_the_table_was_bare_between():
    seen = rolls(RollWatcher(), lying(), thrown(LEFT, RIGHT), lying(), thrown(LEFT, RIGHT))
    assert [roll.faces for roll in seen] == [(2, 5)] * 2


def test_a_die_slid_in_from_outside_the_picture_is_no_roll():
    sliding = [paint_dice(FELT, [PaintedDie(4, x, 150, 34)]) for x in range(-30, 300, 22)]
    assert rolls(RollWatcher(), lying(), sliding, sliding[-1:] * 8) == []


def test_picking_up_one_die_is_no_roll():
    assert rolls(RollWatcher(), lying(LEFT, RIGHT), lying(LEFT)) == []


def test_one_die_too_few_is_unsure_and_kept_until_the_other_is_thrown():
    watcher = RollWatcher(expect=2)
    seen = rolls(watcher, lying(), thrown(LEFT), thrown(RIGHT, lying=[LEFT]))
    assert [(roll.faces, roll.sure) for roll in seen] == [((2,), False), ((2, 5), True)]
    assert [die.face for die in watcher.thrown] == [5]


def test_dice_pushed_under_a_cup_are_no_roll_but_shaken_there_they_are_an_unsure_one():
    def cup_lifted_from(*dice):
        covered = cv2.circle(FELT.copy(), (320, 180), 150, (40, 60, 190), cv2.FILLED)
        return [covered] * 3 + lying(*dice)

    start = lying(PaintedDie(2, 250, 150, 34), PaintedDie(5, 310, 150, 34))
    pushed = cup_lifted_from(PaintedDie(2, 320, 230, 34), PaintedDie(5, 380, 230, 34))
    shaken = cup_lifted_from(PaintedDie(2, 370, 100, 34), PaintedDie(5, 350, 260, 34))
    assert rolls(RollWatcher(), start, pushed) == []
    assert [(r.faces, r.sure) for r in rolls(RollWatcher(), start, shaken)] == [((2, 5), False)]


@pytest.mark.parametrize("seed", range(count(ci=2, soak=20)))
def test_a_lone_die_that_is_handed_over_is_never_a_sure_roll(seed):
    film, watcher = Film(seed, dice=1), RollWatcher()
    film.lay()
    frames = chain(film.wait(0.4), film.hand_over(), film.wait(0.8))
    assert not any(roll.sure for frame in frames if (roll := watcher.feed(frame, film.time_s)))


def test_one_die_too_many_is_unsure():
    seen = rolls(RollWatcher(expect=1), lying(), thrown(LEFT, RIGHT))
    assert [(roll.faces, roll.sure) for roll in seen] == [((2, 5), False)]


def test_only_dice_in_the_tray_count_and_their_boxes_are_in_the_whole_frame():
    (roll,) = rolls(RollWatcher(tray=(340, 80, 260, 240)), lying(), thrown(LEFT, RIGHT))
    (die,) = roll.dice
    left, top, width, height = die.box
    assert die.face == 5
    assert (left + width / 2, top + height / 2) == pytest.approx((470, 210), abs=4)


def test_a_tray_outside_the_picture_sees_nothing():
    assert rolls(RollWatcher(tray=(900, 900, 50, 50)), lying(), thrown(LEFT)) == []


def test_dice_found_when_the_lights_come_on_are_no_roll():
    dark = [np.zeros_like(FELT)] * 8
    assert rolls(RollWatcher(), dark, lying(LEFT, RIGHT), dark, lying(LEFT, RIGHT)) == []


def blurred(frame, *sigmas, frames=1):
    return [cv2.GaussianBlur(frame, (0, 0), sigma) for sigma in sigmas for _ in range(frames)]


def brightened(frame, *gains, frames=1):
    return [cv2.convertScaleAbs(frame, alpha=gain) for gain in gains for _ in range(frames)]


POOR_STARTS = {
    "grey": lambda frame: [np.full_like(frame, 128)],
    "green": lambda frame: [np.full_like(frame, (0, 135, 0))] * 8,
    "torn": lambda frame: [np.vstack([frame[:180], np.full_like(frame[180:], 128)])],
    "focusing": lambda frame: blurred(frame, 10, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1),
    "focusing slowly": lambda frame: blurred(frame, 10, 6, 4, 2.5, frames=7),
    "glaring": lambda frame: brightened(frame, 8, 7, 6, 5, 4, 3, 2.5, 2, 1.5, 1.2),
    "glaring for long": lambda frame: brightened(frame, 5, 3, 2, 1.5, frames=7),
    "dim": lambda frame: brightened(frame, 0.03, 0.1, 0.15, 0.25, 0.4, 0.6),
}


@pytest.mark.parametrize("start", POOR_STARTS.values(), ids=POOR_STARTS)
@pytest.mark.parametrize("table", ["felt", "mat"])
@pytest.mark.parametrize("seed", range(count(ci=1, soak=10)))
def test_dice_that_a_cameras_first_pictures_hid_are_no_roll_but_the_next_throw_is(
    start, table, seed
):
    luck = np.random.default_rng(seed)
    bare = FELT if table == "felt" else render_table([], game="duel")
    old, new = (LEFT, RIGHT), (PaintedDie(6, 380, 90, 34, 70), PaintedDie(3, 240, 260, 34, 5))
    if table == "mat":
        old, new = place_dice((2, 5), luck), place_dice((6, 3), luck)
    frame = paint_dice(bare, old)
    seen = rolls(RollWatcher(), start(frame), [frame] * 10, throw(bare, new, luck))
    assert [(roll.faces, roll.sure) for roll in seen] == [((3, 6), True)]


def test_a_lens_that_hunts_for_focus_in_play_makes_no_roll():
    rest = lying(LEFT, RIGHT, frames=70)
    assert rolls(RollWatcher(), rest, blurred(rest[0], 3, 9, 4, frames=8), rest[:8]) == []


def test_dice_pushed_along_while_the_picture_was_frozen_are_no_roll():
    pushed = (replace(die, x=die.x + 120) for die in (LEFT, RIGHT))
    assert rolls(RollWatcher(), lying(LEFT, RIGHT), lying(*pushed)) == []


def test_in_a_series_of_photos_new_numbers_are_a_roll_and_a_new_scatter_is_an_unsure_one():
    same_places = replace(LEFT, face=6), replace(RIGHT, face=1)
    scattered = PaintedDie(6, 380, 90, 34, 70), PaintedDie(1, 240, 260, 34, 5)
    seen = rolls(RollWatcher(), lying(LEFT, RIGHT), lying(*same_places), lying(*scattered))
    assert [(roll.faces, roll.sure) for roll in seen] == [((1, 6), True), ((1, 6), False)]


def test_a_camera_that_changes_its_picture_size_makes_no_roll():
    smaller = [frame[:300, 40:] for frame in lying(LEFT, RIGHT)]
    assert rolls(RollWatcher(), lying(LEFT, RIGHT), smaller) == []


@pytest.mark.parametrize("frames_per_s", [5, 30, 60])
def test_a_roll_counts_once_at_any_frame_rate(frames_per_s):
    rest = lying(LEFT, RIGHT, frames=frames_per_s)
    seen = rolls(RollWatcher(), lying(), thrown(LEFT, RIGHT), rest, frames_per_s=frames_per_s)
    assert [(roll.faces, roll.sure) for roll in seen] == [((2, 5), True)]


def test_a_still_table_is_read_only_once(monkeypatch):
    reads = []
    read = watcher_module.read
    monkeypatch.setattr(watcher_module, "read", lambda *a, **k: reads.append(1) or read(*a, **k))
    rolls(RollWatcher(), lying(LEFT, RIGHT, frames=60))
    assert len(reads) == 1
