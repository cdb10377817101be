from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion import marker_ids
from companion.errors import BadInput
from companion.high_teas.practice import PRACTICE
from companion.sightings import DIE_COLORS
from tests.dice.odd_dice import RED_INK, felt, pips, with_face
from tests.support import count
from tools.bench_dice import score_photos
from tools.dice.films import AREA, table
from ui.art.pictures import card_picture, mat_picture
from ui.demo.dice import IVORY, PAINTS, RED, PaintedDie, paint_dice, scatter
from vision.dice import read_dice
from vision.dice.net_io import CLOSE_UP_PX, CLOSE_UP_SIZES, Spot, close_up
from vision.dice.nets import MODELS


def three_and_five():
    return paint_dice(
        felt(), [PaintedDie(5, 250, 200, 40, 20), PaintedDie(3, 520, 260, 40, 65, RED)]
    )


@settings(max_examples=count(ci=40, soak=1000))
@given(faces=st.lists(st.integers(1, 6), min_size=1, max_size=10), seed=st.integers(0, 10**6))
def test_one_to_ten_dice_of_any_colour_are_read_on_any_table(faces, seed):
    rng = np.random.default_rng(seed)
    dice = scatter(faces, AREA, rng.uniform(26, 44), rng, paints=rng.permutation(PAINTS))
    assert read_dice(paint_dice(table(rng), dice)).faces == tuple(sorted(faces))


def test_dice_come_left_to_right_each_in_its_box():
    roll = read_dice(three_and_five())
    assert roll.sure
    assert [die.face for die in roll.dice] == [5, 3]
    for die, centre in zip(roll.dice, [(250, 200), (520, 260)], strict=True):
        left, top, width, height = die.box
        assert (left + width / 2, top + height / 2) == pytest.approx(centre, abs=4)
        assert (width, height) == pytest.approx((49, 49), abs=7)
        assert 0.9 < die.confidence <= 1


def test_touching_dice_are_told_apart():
    faces = [6, 6, 1, 4, 2, 5]
    block = [
        PaintedDie(f, 360 + 41 * (k % 3), 200 + 41 * (k // 3), 40) for k, f in enumerate(faces)
    ]
    assert read_dice(paint_dice(felt(), block)).faces == tuple(sorted(faces))


@pytest.mark.parametrize(
    ("width", "height", "side_px"),
    [
        (4000, 3000, 50),
        (1280, 720, 22),
        (1280, 720, 400),
        (200, 200, 120),
        (64, 64, 36),
        (300, 2000, 60),
    ],
)
def test_a_die_is_read_whatever_share_of_the_picture_it_fills(width, height, side_px):
    picture = paint_dice(felt(width, height), [PaintedDie(4, width / 2, height / 2, side_px, 15)])
    assert read_dice(picture).faces == (4,)


@pytest.mark.parametrize(
    "changed",
    [
        lambda picture: cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY),
        lambda picture: cv2.cvtColor(picture, cv2.COLOR_BGR2BGRA),
        lambda picture: picture[::-1, ::-1],
        np.rot90,
        lambda picture: picture // 5,
    ],
    ids=["grey", "alpha", "upside down", "on its side", "dim"],
)
def test_the_form_of_the_picture_does_not_change_the_roll(changed):
    assert read_dice(changed(three_and_five())).faces == (3, 5)


@pytest.mark.parametrize("game", ["high-teas", "duel"])
@pytest.mark.parametrize("px_per_mm", [1.5, 2.5, 4])
def test_the_mat_and_its_cards_hold_no_dice(game, px_per_mm):
    mat = mat_picture(px_per_mm, game)
    for column, marker in enumerate(marker_ids.PRACTICE_HIGH_TEAS[::26]):
        card = card_picture(PRACTICE.cards[str(marker)], px_per_mm, marker)
        mat.paste(card, (round((2 + 67 * column) * px_per_mm), round(40 * px_per_mm)), card)
    roll = read_dice(np.asarray(mat)[..., ::-1])
    assert (roll.faces, roll.sure) == ((), False)


CHINESE_TWO, BIG_ONE = pips(24, (0, -30), (0, 30)), pips(44, (0, 0))
CLOSE_FOUR = pips(21, (-33, -33), (33, -33), (-33, 33), (33, 33))


@pytest.mark.parametrize("angle_deg", [0, 30, 75])
def test_chinese_dice_are_read(angle_deg):
    picture = with_face(felt(), CHINESE_TWO, 200, 200, 48, angle_deg)
    for x, ink in ((400, BIG_ONE), (600, CLOSE_FOUR)):
        picture = with_face(picture, ink, x, 220, 48, angle_deg, (IVORY[0], RED_INK))
    roll = read_dice(picture)
    assert [(die.face, die.color) for die in roll.dice] == [(f, "white") for f in (2, 1, 4)]
    assert roll.sure


def test_pips_on_a_coloured_disc_are_read():
    disc, white = (pips(80, (0, 0)), RED_INK), IVORY[0]
    picture = with_face(felt(), CLOSE_FOUR, 400, 220, 48, 20, (white, white), under=disc)
    assert read_dice(picture).faces == (4,)


BODIES = {
    "white": (226, 240, 246), "grey": (135, 132, 130), "black": (40, 36, 36),
    "red": (44, 36, 196), "orange": (20, 120, 240), "yellow": (40, 215, 235),
    "green": (70, 160, 30), "blue": (170, 88, 24), "purple": (150, 40, 110),
    "pink": (180, 120, 245), "brown": (30, 65, 110),
}  # fmt: skip


@pytest.mark.parametrize("color", DIE_COLORS)
def test_a_die_has_the_colour_of_its_body_whatever_it_shows(color):
    paint = BODIES[color], IVORY[1] if color in ("white", "yellow") else RED[1]
    dice = [PaintedDie(face, 110 * face, 220, 44, 20 * face, paint) for face in range(1, 7)]
    assert [die.color for die in read_dice(paint_dice(felt(), dice)).dice] == [color] * 6


def test_forty_dice_are_read():
    faces = [k % 6 + 1 for k in range(40)]
    dice = scatter(faces, (0, 0, 1280, 720), 44, np.random.default_rng(0), paints=PAINTS)
    roll = read_dice(paint_dice(felt(1280, 720), dice))
    assert (roll.faces, roll.sure) == (tuple(sorted(faces)), True)


@given(height=st.integers(1, 70), width=st.integers(1, 3000), level=st.integers(0, 255))
@settings(max_examples=count(ci=15, soak=300))
def test_a_blank_picture_of_any_shape_is_no_roll(height, width, level):
    roll = read_dice(np.full((height, width, 3), level, np.uint8))
    assert (roll.faces, roll.sure) == ((), False)


@pytest.mark.parametrize(
    "junk",
    [None, np.zeros((0, 0, 3), np.uint8), np.zeros((9, 9, 3)), np.zeros((9, 9, 2), np.uint8)],
)
def test_what_is_not_a_picture_is_refused(junk):
    with pytest.raises(BadInput, match="picture"):
        read_dice(junk)


def test_threads_can_read_at_once():
    pictures = [paint_dice(felt(), [PaintedDie(face, 400, 200, 40)]) for face in range(1, 7)]
    with ThreadPoolExecutor(3) as pool:
        assert [roll.faces for roll in pool.map(read_dice, pictures)] == [(f,) for f in range(1, 7)]


def test_the_models_fit_in_three_megabytes():
    assert 0 < sum(model.stat().st_size for model in MODELS.iterdir()) <= 3_000_000


def test_real_photos_are_read_exactly_and_never_wrongly_sure(shared):
    totals = score_photos(shared / "dice")
    overhead, angled, empty = totals["OVERHEAD"], totals["ANGLED"], totals["NO DICE"]
    assert overhead["exact"] >= 0.97 * overhead["photos"]
    assert angled["exact"] >= 0.85 * angled["photos"]
    assert overhead["sure"] >= 0.925 * overhead["photos"]
    assert overhead["wrong"] + angled["wrong"] + empty["sure"] == 0


def test_real_photos_of_odd_dice_and_dominoes_are_never_wrongly_sure(shared):
    totals = score_photos(shared / "odd-dice")
    assert totals["DICE"]["photos"] > 0
    assert totals["DICE"]["wrong"] + totals["NO DICE"]["sure"] == 0


@pytest.mark.parametrize("spot", [Spot(400, 300, 200), Spot(10, 590, 300), Spot(400, 300, 900)])
def test_the_quick_close_up_of_a_huge_spot_shows_what_an_exact_one_does(spot):
    grain = np.random.default_rng(0).integers(0, 256, (12, 16, 3), np.uint8)
    picture, side = cv2.resize(grain, (800, 600)), round(spot.size * CLOSE_UP_SIZES)
    whole = cv2.getRectSubPix(picture, (side, side), (spot.x - 0.5, spot.y - 0.5))
    exact = cv2.resize(whole, (CLOSE_UP_PX, CLOSE_UP_PX), interpolation=cv2.INTER_AREA)
    assert cv2.absdiff(close_up(picture, spot), exact).mean() < 2
