"""Cameras that sway, lights that blink, dice that spin, and dice that only seem to be thrown."""

import json
from dataclasses import replace
from itertools import chain, islice

import cv2
import numpy as np
import pytest

from companion.dice.setup import DiceSetup
from hw.cameras import Frame
from tests.duel.duels import MISS, RED, Sitting
from tests.support import count
from tools.bench_films import view_film
from tools.dice.films import Film, watch
from ui.demo.dice import flight
from ui.station.consumers.dice import DiceConsumer
from ui.views.dice.live import restless_sign
from vision.dice.watcher import RESTLESS_S, RollWatcher

SEEDS = range(count(ci=1, soak=12))


def reports(film, *acts, watcher=None):
    watcher = watcher or RollWatcher()
    return [roll for frame in chain(*acts) if (roll := watcher.feed(frame, film.time_s))]


def outcome(film, *acts):
    score = watch(film, chain(*acts))
    return score.rolls, score.missed, score.extra, score.unsure


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("sway_px", "blink_hz"), [(1, 0), (8, 0), (0, 2), (2, 7)])
def test_a_swaying_camera_or_a_blinking_light_loses_no_roll(seed, sway_px, blink_hz):
    film = Film(seed, dice=2)
    film.sway_px, film.blink_hz = sway_px, blink_hz
    acts = film.wait(0.4), film.roll(), film.wait(0.6), film.repeat(), film.wait(0.6)
    assert outcome(film, *acts) == (2, 0, 0, 0)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_throw_counts_though_the_camera_shakes_from_its_first_picture(seed):
    film = Film(seed + 1, dice=3)
    film.sway_px = 14
    assert outcome(film, film.wait(0.4), film.roll(), film.wait(0.7)) == (1, 0, 0, 0)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("face", "dice"), [(2, 2), (3, 2), (4, 3), (5, 2), (6, 1)])
def test_a_spinning_die_is_waited_for(seed, face, dice):
    film = Film(seed + face, dice=dice)
    assert outcome(film, film.wait(0.4), film.spin(face, 3), film.wait(0.6)) == (1, 0, 0, 0)


def test_a_white_die_that_spins_on_the_white_mat_is_found_by_its_shadow():
    film = Film(10, dice=2)
    assert outcome(film, film.wait(0.4), film.spin(2, 3), film.wait(0.6)) == (1, 0, 0, 0)


def test_a_last_die_that_tumbles_on_is_waited_for_and_all_count_as_thrown():
    film, watcher = Film(3), RollWatcher()
    *early, late = film.scatter([1, 2, 3, 6])

    def throw():
        for dice in flight(early, 800, film.rng):
            yield film.shoot(film.scene(dice, None))
        for step in range(20, 0, -1):
            rolling = replace(late, x=late.x + 3 * step, tumble=(0.0, 0.6 * step, 0.0))
            yield film.shoot(film.scene([*early, rolling], None))
        film.dice = [*early, late]

    (roll,) = reports(film, film.wait(0.4), throw(), film.wait(0.6), watcher=watcher)
    assert (roll.faces, roll.sure, watcher.thrown) == ((1, 2, 3, 6), True, roll.dice)


def test_a_die_that_skids_in_with_the_others_counts_as_thrown():
    film, watcher = Film(3), RollWatcher()
    tumbling, skidding = film.scatter([2, 5])

    def throw():
        steps = list(flight([tumbling], 800, film.rng))
        for left, dice in zip(range(len(steps), 0, -1), steps, strict=True):
            yield film.shoot(film.scene([*dice, replace(skidding, x=skidding.x - 9 * left)], None))
        film.dice = [tumbling, skidding]

    (roll,) = reports(film, film.wait(0.4), throw(), film.wait(0.6), watcher=watcher)
    assert (roll.faces, watcher.thrown) == ((2, 5), roll.dice)


def test_a_roll_that_is_held_back_for_a_hand_is_given_when_the_film_ends():
    film, watcher = Film(1), RollWatcher(expect=3)
    acts = film.wait(0.4), film.throw([2, 4]), film.wait(0.8, np.array([10, 260]))
    assert reports(film, *acts, watcher=watcher) == []
    roll = watcher.finish()
    assert (roll.faces, roll.sure, len(watcher.thrown)) == ((2, 4), False, 2)
    assert watcher.finish() is None


@pytest.mark.parametrize("seed", SEEDS)
def test_dice_that_are_snatched_up_at_once_are_still_one_whole_roll(seed):
    film = Film(seed)

    def gather():
        yield from film.gather(film.dice[:])

    acts = film.wait(0.4), film.throw([1, 3, 6]), film.wait(0.14), gather(), film.wait(0.6)
    assert [roll.faces for roll in reports(film, *acts)] == [(1, 3, 6)]


@pytest.mark.parametrize("seed", range(count(ci=2, soak=25)))
@pytest.mark.parametrize("act", ["hand_over", "pass_sheet", "burn_out", "freeze"])
def test_the_last_roll_does_not_count_again_in_a_duel_without_a_tumble(act, seed):
    film, table = Film(seed, dice=2), Sitting()
    watcher = RollWatcher()
    table.lay(red="knife knife")
    for roll in reports(film, film.wait(0.4), film.throw(MISS), film.wait(4), watcher=watcher):
        table.see(roll)
    table.lay(blue="bomb bomb")
    again = reports(film, getattr(film, act)(), film.wait(0.8), watcher=watcher)
    for roll in again:
        table.see(roll)
    assert table.plays == [(RED, "knife", MISS)]
    assert not any(roll.sure for roll in again)
    assert sorted(die.face for die in watcher.lying) == sorted(MISS)


def test_a_picture_that_never_comes_to_rest_is_flagged_until_it_does():
    screen, bare = DiceConsumer(DiceSetup(), lambda *_: None, lambda: None), next(Film(0).wait(1))
    screen.look(Frame(bare, 0))
    for step in range(3 * round(RESTLESS_S) + 6):
        waving = cv2.circle(bare.copy(), (400 + 200 * (step % 3 - 1), 450), 180, (20, 20, 220), -1)
        screen.look(Frame(waving, 1 + step / 3))
        assert bool(restless_sign(screen.sight)) == (step / 3 > RESTLESS_S)
    for step in range(8):
        screen.look(Frame(bare, 20 + step / 15))
    assert restless_sign(screen.sight) is None


@pytest.mark.parametrize(("sway_px", "blink_hz"), [(3, 0), (0, 2)])
def test_a_swaying_or_blinking_picture_counts_as_at_rest(sway_px, blink_hz):
    film, watcher = Film(6, dice=2), RollWatcher()
    film.lay()
    film.sway_px, film.blink_hz = sway_px, blink_hz
    frames = islice(film.wait(RESTLESS_S + 2), 0, None, 2)
    assert reports(film, frames, watcher=watcher) == []
    assert (watcher.restless, len(watcher.lying)) == (False, 2)


def test_real_films_give_each_roll_once_and_nothing_else_that_is_sure(shared):
    labels = json.loads((shared / "throws" / "labels.json").read_text(encoding="utf-8"))
    labels.sort(key=lambda label: (shared / "throws" / label["file"]).stat().st_size)
    for label in labels[: count(ci=3, soak=len(labels))]:
        for seen in view_film(shared / "throws" / label["file"], label["rolls"]):
            assert [list(roll.faces) for roll in seen.right] == label["rolls"], seen
            assert seen.sure_and_wrong == 0, seen
