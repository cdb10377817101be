"""Whatever is like a die is read rightly or listed as unread, and is never just dropped."""

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.dice.odd_dice import anchor, felt, moon, numeral, with_domino, with_face
from tests.support import count
from ui.demo.dice import BLACK, PAINTS, PaintedDie, paint_dice
from vision.dice import read_dice


def a_two():
    return paint_dice(felt(), [PaintedDie(2, 300, 200, 44)])


def assert_two_and_unread_at(picture, x, y):
    roll = read_dice(picture)
    assert (roll.faces, roll.sure) == ((2,), False)
    ((left, top, width, height),) = [thing.box for thing in roll.unread]
    assert left <= x <= left + width
    assert top <= y <= top + height


@pytest.mark.parametrize("paint", PAINTS)
@pytest.mark.parametrize("ink", [anchor(), moon()], ids=["anchor", "moon"])
def test_a_logo_is_unread(ink, paint):
    assert_two_and_unread_at(with_face(a_two(), ink, 450, 220, 44, 25, paint), 450, 220)


@pytest.mark.parametrize("value", range(1, 7))
def test_a_numeral_is_unread(value):
    picture = with_face(a_two(), numeral(value), 450, 220, 44, 50 * value, PAINTS[value % 4])
    assert_two_and_unread_at(picture, 450, 220)


@pytest.mark.parametrize(
    ("mark", "side_px", "angle_deg", "paint"),
    [
        ("1", 65, 78, ((57, 32, 31), (199, 73, 205))),
        ("2", 42, 267, ((3, 132, 211), (198, 127, 83))),
        ("4", 40, 85, ((123, 206, 27), (206, 145, 225))),
        ("?", 63, 0, ((3, 6, 49), (254, 249, 215))),
        ("W", 43, 171, ((158, 227, 14), (57, 26, 125))),
    ],
)
def test_a_marked_die_of_another_colour_is_unread(mark, side_px, angle_deg, paint):
    picture = paint_dice(felt(), [PaintedDie(2, 300, 200, side_px)])
    picture = with_face(picture, numeral(mark), 450, 220, side_px, angle_deg, paint)
    assert_two_and_unread_at(picture, 450, 220)


@pytest.mark.parametrize("table", [(230, 90, 210), (150, 200, 40), (30, 170, 225), (160, 110, 25)])
@pytest.mark.parametrize("angle_deg", [0, 25, 45])
def test_a_black_die_on_which_nothing_shows_is_unread(table, angle_deg):
    blank = PaintedDie(5, 450, 220, 44, angle_deg, (BLACK[0], BLACK[0]))
    picture = paint_dice(np.full_like(felt(), table), [PaintedDie(2, 300, 200, 44), blank])
    assert_two_and_unread_at(picture, 450, 220)


def test_dark_pips_on_a_black_die_are_unread():
    die = PaintedDie(5, 450, 220, 44, 20, (BLACK[0], (37, 33, 33)))
    assert_two_and_unread_at(paint_dice(a_two(), [die]), 450, 220)


def test_a_die_in_glare_is_unread():
    picture = paint_dice(a_two(), [PaintedDie(6, 450, 220, 44, 20)])
    rows, columns = np.mgrid[:450, :800]
    glare = 500 * np.exp(-((columns - 440) ** 2 + (rows - 216) ** 2) / 20**2)
    assert_two_and_unread_at((picture + glare[..., None]).clip(0, 255).astype(np.uint8), 450, 220)


def half_hidden(face, by):
    """A plain two, and a die that shows only its left half."""
    x = 798 if by == "edge" else 450
    picture = paint_dice(a_two(), [PaintedDie(face, x, 200, 44)])
    if by == "finger":
        cv2.line(picture, (472, 170), (480, 450), (120, 150, 215), 42, cv2.LINE_AA)
    return picture


@pytest.mark.parametrize("face", range(1, 7))
@pytest.mark.parametrize(("by", "x"), [("edge", 788), ("finger", 440)])
def test_a_half_hidden_die_is_unread(face, by, x):
    assert_two_and_unread_at(half_hidden(face, by), x, 200)


@pytest.mark.parametrize("paint", PAINTS)
@pytest.mark.parametrize("skin", [(120, 150, 215), (60, 85, 130)])
@pytest.mark.parametrize("face", range(2, 7))
def test_a_die_of_any_colour_under_a_finger_never_leaves_a_sure_roll(face, skin, paint):
    picture = paint_dice(a_two(), [PaintedDie(face, 450, 200, 44, 20 * face, paint)])
    cv2.line(picture, (486, 196), (180, 590), skin, 48, cv2.LINE_AA)
    assert not read_dice(picture).sure


@settings(max_examples=count(ci=30, soak=600))
@given(
    face=st.integers(1, 6),
    angle_deg=st.integers(0, 89),
    paint=st.sampled_from(PAINTS),
    shown=st.floats(0.3, 0.6),
    turns=st.integers(0, 3),
)
def test_a_die_cut_by_any_edge_never_leaves_a_sure_roll_one_short(
    face, angle_deg, paint, shown, turns
):
    cut = PaintedDie(face, 800 + 44 * (0.5 - shown), 200, 44, angle_deg, paint)
    roll = read_dice(np.rot90(paint_dice(a_two(), [cut]), turns))
    assert not roll.sure or roll.faces == tuple(sorted((2, face)))


@pytest.mark.parametrize("faces", [(1, 6), (2, 3), (4, 4), (5, 2), (6, 6), (3, 1)])
@pytest.mark.parametrize(("width", "height"), [(640, 330), (640, 480), (1280, 720)])
def test_two_touching_dice_that_fill_the_frame_are_both_seen(faces, width, height):
    side = 0.47 * width
    dice = [
        PaintedDie(f, width / 2 + (k - 0.5) * side, height / 2, side) for k, f in enumerate(faces)
    ]
    roll = read_dice(paint_dice(felt(width, height), dice))
    assert len(roll.dice) + len(roll.unread) >= 2
    assert not roll.sure or roll.faces == tuple(sorted(faces))


@settings(max_examples=count(ci=20, soak=400))
@given(values=st.tuples(st.integers(0, 6), st.integers(0, 6)), half_px=st.integers(36, 200))
def test_a_domino_is_never_a_sure_roll(values, half_px):
    assert not read_dice(with_domino(felt(), values, 400, 225, half_px)).sure


@settings(max_examples=count(ci=20, soak=400))
@given(
    values=st.lists(st.tuples(st.integers(0, 6), st.integers(0, 6)), min_size=1, max_size=2),
    side_px=st.integers(36, 60),
)
def test_dice_do_not_vouch_for_dominoes_of_their_size_and_colour(values, side_px):
    dice = [PaintedDie(face, 100 * face, 50 * face, side_px, 25 * face) for face in (2, 3, 4)]
    picture = paint_dice(felt(), dice)
    for place, halves in enumerate(values):
        picture = with_domino(picture, halves, 620, 150 + place * (2 * side_px + 2), side_px)
    roll = read_dice(picture)
    assert not roll.sure or roll.faces == (2, 3, 4)
