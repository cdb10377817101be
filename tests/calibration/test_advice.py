"""Each piece of advice is given for its own fault, and none for a good picture."""

import numpy as np
import pytest

from calibration.advice import advise
from calibration.profiles import CameraProfile, Profiles
from tests.calibration.pictures import Stand
from tests.support import count
from tools.scenes.serves import make_scene
from vision.mat.reader import read_mat

SEEDS = range(count(ci=3, soak=40))


def advice_on(picture):
    return advise(picture, read_mat(picture))


def codes(picture):
    return [piece.code for piece in advice_on(picture)]


@pytest.mark.parametrize("seed", range(count(ci=10, soak=200)))
def test_a_good_picture_gets_no_advice(seed):
    stand = Stand(seed)
    stand.bend = stand.random.choice([0, 0, -0.1])
    assert codes(stand.picture()) == []


@pytest.mark.parametrize("seed", SEEDS)
def test_a_distant_camera_is_told_how_many_pixels_it_has(seed):
    stand, pixels = Stand(seed), 19 + seed * 5 % 12
    stand.move(zoom=pixels / 12 / stand.px_per_mm)
    (advice,) = advice_on(stand.picture())
    assert advice.code == "too-far"
    assert advice.facts == {"pixels": pytest.approx(pixels, abs=1), "needed": 32}


@pytest.mark.parametrize("seed", SEEDS)
def test_a_camera_that_could_never_resolve_a_sticker_is_not_told_to_move_closer(seed):
    assert codes(Stand(seed, (640, 480)).picture()) == ["too-coarse"]


@pytest.mark.parametrize("blur_mm", [(0.7, 1.0), (1.2, 3.0)], ids=["soft", "unreadable"])
@pytest.mark.parametrize("seed", SEEDS)
def test_a_blurred_picture_is_out_of_focus(seed, blur_mm):
    stand = Stand(seed)
    stand.blur_mm = stand.random.uniform(*blur_mm)
    assert codes(stand.picture()) == ["out-of-focus"]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_dim_picture_is_too_dark(seed):
    stand = Stand(seed)
    stand.exposure = stand.random.uniform(0.02, 0.26)
    assert codes(stand.picture()) == ["too-dark"]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_dim_room_that_the_camera_has_brightened_into_grain_is_too_dark(seed):
    stand = Stand(seed)
    stand.exposure, stand.noise = 0.55, stand.random.uniform(18, 30)
    assert codes(stand.picture()) == ["too-dark"]


@pytest.mark.parametrize("y_mm", [(-40, 40), (80, 90)], ids=["middle", "edge"])
@pytest.mark.parametrize("seed", SEEDS)
def test_a_reflection_of_the_lamp_is_glare(seed, y_mm):
    stand = Stand(seed)
    uniform = stand.random.uniform
    stand.exposure = uniform(0.55, 0.88)
    stand.glare = ((uniform(-100, 100), uniform(*y_mm)), uniform(25, 60))
    assert codes(stand.picture()) == ["glare"]


@pytest.mark.parametrize("seed", count(ci=[3, 34], soak=range(60)))
def test_bright_paper_beside_a_hard_shadow_is_not_glare(seed):
    assert codes(make_scene(seed, stickers=seed % 2 == 1).picture) == []


@pytest.mark.parametrize("seed", SEEDS)
def test_a_mirrored_picture_is_named(seed):
    assert codes(np.flip(Stand(seed).picture(), axis=seed % 2).copy()) == ["mirrored"]


@pytest.mark.parametrize("seed", range(count(ci=4, soak=40)))
def test_a_mat_that_is_cut_off_is_told_on_which_side(seed):
    sides = {"left": (-0.4, 0), "right": (0.4, 0), "top": (0, -0.25), "bottom": (0, 0.25)}
    stand, side = Stand(seed), list(sides)[seed % 4]
    stand.move(zoom=0.9, shift=sides[side])
    assert [(a.code, a.facts) for a in advice_on(stand.picture())] == [
        ("mat-cut-off", {"side": side})
    ]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_mat_that_cannot_fit_means_that_the_camera_is_too_close(seed):
    stand = Stand(seed)
    stand.move(zoom=1.35, shift=(0, 0.15))
    assert codes(stand.picture()) == ["too-close"]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_table_without_the_mat_is_not_blamed_on_the_camera(seed):
    stand = Stand(seed)
    stand.has_mat, stand.exposure = False, 1.0
    assert codes(stand.picture()) == ["no-mat"]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_wide_lens_is_measured_from_the_mat_and_kept_for_its_camera(seed):
    stand = Stand(seed)
    stand.move(zoom=0.85)
    stand.bend = stand.random.uniform(-0.3, -0.12)
    placement = read_mat(stand.picture()).placement
    profiles = Profiles(cameras={"other": CameraProfile()}).after_set_up("wide", [placement])
    assert profiles.cameras["wide"].lens.bend == pytest.approx(stand.bend, abs=0.02)
    assert profiles.cameras["other"].lens is None


def test_half_a_mat_does_not_replace_a_stored_lens():
    stand = Stand(0)
    stand.move(shift=(0, 0.3))
    stored = Profiles(cameras={"wide": CameraProfile(bend=-0.2)})
    assert stored.after_set_up("wide", [read_mat(stand.picture()).placement]) == stored
