from dataclasses import replace

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from companion import marker_ids
from companion.sightings import Mat, SeenCard
from tools.scenes import paper
from tools.scenes.camera import Flaws, spoil
from ui.demo.table import LaidPicture, ReachingHand, frame_px, lay_serve, render_table
from vision import layout
from vision.cards.fans import fan_out
from vision.cards.outlines import Outline
from vision.doubts.fan_ends import mat_print
from vision.lens import Lens
from vision.mat.overlay import DOUBT, TOP_CARD, draw_mat_view
from vision.mat.reader import MatView, read_mat
from vision.plane.top_view import BARE_MM

TEA, DISHES = 90, [[12, 30, 55], [45], [62, 70]]
GROUPS = [[TEA], *DISHES]


def groups(picture, **options):
    """The ids that were read, or None for "not sure"."""
    mat = read_mat(picture, **options).mat
    assert mat.found
    return None if mat.doubts else [[int(card.key) for card in g.cards] for g in mat.groups]


def serve():
    return lay_serve(TEA, DISHES)


def fan(markers, step_mm, x_mm=-33.5):
    cards = lay_serve(None, [markers])
    return [replace(c, x_mm=x_mm, y_mm=-29 + n * step_mm) for n, c in enumerate(cards)]


def without_marker(card):
    picture = card.picture.copy()
    ImageDraw.Draw(picture).rectangle([120, 10, 195, 85], "white")
    return replace(card, picture=picture)


def paint_square(picture, centre_mm, side_mm, colour):
    first, last = frame_px([np.add(centre_mm, way * side_mm / 2) for way in (-1, 1)]).astype(int)
    cv2.rectangle(picture, first.tolist(), last.tolist(), colour, cv2.FILLED)


def test_a_serve_is_read_left_to_right_with_top_cards_first():
    view = read_mat(render_table(serve()))
    assert [[int(card.key) for card in group.cards] for group in view.mat.groups] == GROUPS
    assert not view.mat.doubts
    assert view.mat.groups[2].cards[0].y_mm == pytest.approx(-63.5, abs=0.5)
    assert 12 * view.placement.px_per_mm == pytest.approx(12 * 720 / 222, abs=0.3)
    assert view.placement.to_px((0, 0)) == pytest.approx((640, 360), abs=1)


@pytest.mark.parametrize("game", ["high-teas", "duel"])
def test_an_empty_mat_is_surely_empty(game):
    assert groups(render_table([], game=game)) == []


def test_a_serve_laid_from_the_far_side_keeps_its_top_cards():
    turned = [LaidPicture(c.picture, -c.x_mm, -c.y_mm, c.angle_deg + 180) for c in serve()]
    assert groups(render_table(turned)) == GROUPS[::-1]


def test_a_mirrored_picture_is_read_and_reported():
    picture = cv2.flip(render_table(serve()), 1)
    assert groups(picture) == GROUPS
    assert read_mat(picture).mirrored


@pytest.mark.parametrize("step_mm", [17.5, 24, 30, 36, 45, 58])
def test_a_fan_may_be_spread_more_or_less(step_mm):
    assert groups(render_table(fan([12, 45], step_mm))) == [[12, 45]]


@pytest.mark.parametrize("step_mm", [17, 19, 26])
@pytest.mark.parametrize("hidden", range(3))
def test_a_card_without_a_marker_anywhere_in_a_fan_is_a_doubt(hidden, step_mm):
    cards = fan([12, 30, 55], step_mm)
    cards[hidden] = without_marker(cards[hidden])
    doubts = read_mat(render_table(cards)).mat.doubts
    assert {doubt.code for doubt in doubts} == {"unreadable-card"}
    assert all(abs(doubt.x_mm + 33.5) < 25 for doubt in doubts)


@pytest.mark.parametrize("hidden", range(3))
def test_glare_that_whitens_most_of_a_strip_is_a_doubt(hidden):
    picture = render_table(fan([12, 30, 55], 19))
    centre = frame_px((-33.5, -63.5 + 19 * hidden)).astype(int).tolist()
    cv2.ellipse(picture, centre, (95, 32), 0, 0, 360, (245, 250, 252), cv2.FILLED)
    assert groups(cv2.GaussianBlur(picture, (0, 0), 1)) is None


@pytest.mark.parametrize("showing_mm", [6, 10, 14])
@pytest.mark.parametrize("hidden", range(2))
def test_a_card_whose_marker_is_under_the_next_card_is_a_doubt(hidden, showing_mm):
    cards = fan([12, 30, 55], 19)
    cards[hidden + 1 :] = [replace(c, y_mm=c.y_mm - 19 + showing_mm) for c in cards[hidden + 1 :]]
    assert groups(render_table(cards)) in (None, [[12, 30, 55]])


@pytest.mark.parametrize("top_mm", [-88, -97, -110])
def test_an_unreadable_strip_over_the_mats_edge_is_a_doubt(top_mm):
    first, second = (replace(c, y_mm=c.y_mm + top_mm + 73) for c in fan([12, 30], 19))
    size = (1280, 1400)
    assert groups(render_table([first, second], size=size)) == [[12, 30]]
    assert groups(render_table([without_marker(first), second], size=size)) is None


def test_an_unreadable_top_card_of_an_overhanging_fan_is_a_doubt():
    cards, size = fan([12, 30, 55, 45, 62, 70, 21], 19), (1280, 1400)
    assert groups(render_table(cards, size=size)) == [[12, 30, 55, 45, 62, 70, 21]]
    assert groups(render_table([*cards[:-1], without_marker(cards[-1])], size=size)) is None


@pytest.mark.parametrize(
    "move", [{"x_mm": -5, "y_mm": -5}, {"y_mm": 48}, {"y_mm": 10, "angle_deg": 90}]
)
def test_a_card_that_may_or_may_not_be_part_of_a_fan_is_a_doubt(move):
    under, upper = fan([12, 30], 19)
    doubts = read_mat(render_table([under, replace(upper, **move)])).mat.doubts
    assert "unclear-group" in {doubt.code for doubt in doubts}


def test_two_stickers_level_with_each_other_leave_the_order_unclear():
    left = Outline(SeenCard("130", -60, -60), 0, -9, -9, 54, 79)
    right = Outline(SeenCard("131", 5, -57), 0, -54, -9, 9, 79)
    fans, doubts = fan_out([left, right])
    assert [len(cards) for cards in fans] == [2]
    assert [doubt.code for doubt in doubts] == ["unclear-order"]


def test_a_card_beside_the_mat_is_ignored_and_one_that_overlaps_it_counts():
    beside, overlapping = lay_serve(None, [[20], [21]])
    cards = [replace(beside, x_mm=-168), replace(overlapping, x_mm=150)]
    assert groups(render_table(cards, size=(1600, 720))) == [[21]]


def test_a_hand_resting_on_the_cards_is_a_doubt():
    assert groups(render_table(lay_serve(None, [[12]]), hand=ReachingHand(-55, -95, 0))) is None


@pytest.mark.parametrize("colour", [(250, 250, 250), (30, 30, 30), (40, 40, 200)])
def test_dice_on_the_mat_are_no_doubt(colour):
    picture = render_table(lay_serve(None, [[12]]), game="duel")
    for centre in [(-40, 26), (40, 0), (57, 2)]:
        paint_square(picture, centre, 16, colour)
        paint_square(picture, centre, 4, (128, 128, 128))
    assert groups(picture, dice=True) == [[12]]


@pytest.mark.parametrize("showing", [range(6), (0, 5, 8), (2, 9)])
def test_a_few_of_the_mats_markers_are_enough(showing):
    picture = render_table(serve())
    for marker, centre in layout.MAT_MARKER_CENTRES_MM.items():
        if marker not in showing:
            paint_square(picture, centre, 22, (90, 140, 60))
    assert groups(picture) == GROUPS


def test_a_mat_half_out_of_the_picture_is_a_doubt():
    mat = read_mat(render_table(serve())[:, :860]).mat
    assert "out-of-view" in {doubt.code for doubt in mat.doubts}


def test_cards_cut_inside_their_dark_edge_are_read():
    assert groups(render_table([trimmed(card) for card in serve()])) == GROUPS


def trimmed(card):
    return replace(card, picture=card.picture.crop((6, 6, 309, 434)), width_mm=60.6)


def in_grey(picture):
    return cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)


def with_glare(picture, centre_mm, radius_mm):
    x, y = frame_px(centre_mm)
    radius_px = frame_px((radius_mm, 0))[0] - frame_px((0, 0))[0]
    ys, xs = np.indices(picture.shape[:2])
    veil = np.minimum(1.4 * np.exp(-((xs - x) ** 2 + (ys - y) ** 2) / radius_px**2), 1)[..., None]
    return (picture * (1 - veil) + 255 * veil).astype(np.uint8)


def test_a_trimmed_fan_that_reaches_the_mats_markers_is_told_from_a_covered_one():
    cards = [trimmed(card) for card in fan([12, 30, 55, 45], 24)]
    assert groups(render_table(cards)) == [[12, 30, 55, 45]]
    covered = [*cards[:-1], without_marker(cards[-1])]
    assert groups(render_table(covered)) is None


def test_a_trimmed_card_below_a_covered_mat_marker_is_read():
    picture = render_table([trimmed(replace(c, y_mm=-20)) for c in fan([12], 19)])
    paint_square(picture, (-24, -84), 28, (10, 10, 10))
    assert groups(picture) == [[12]]


@pytest.mark.parametrize("colours", [np.asarray, in_grey])
@pytest.mark.parametrize("raised_mm", [0, 10, 18, 24])
@pytest.mark.parametrize("x_mm", [-33.5, 100.5])
def test_glare_on_the_first_strip_of_a_fan_is_a_doubt(x_mm, raised_mm, colours):
    cards = [replace(c, y_mm=c.y_mm - raised_mm) for c in fan([12, 30], 22, x_mm)]
    picture = render_table(cards)
    assert groups(colours(picture)) == [[12, 30]]
    assert groups(colours(with_glare(picture, (x_mm, -63.5 - raised_mm), 18))) is None


@pytest.mark.parametrize(("x_mm", "raised_mm"), [(-28, 27), (-100, 27), (37, 24), (94, 25)])
def test_a_blank_trimmed_strip_over_the_mats_markers_is_a_doubt_without_colour(x_mm, raised_mm):
    first, second = (replace(c, y_mm=c.y_mm - raised_mm) for c in fan([12, 30], 20, x_mm))
    for card, expected in ((first, [[12, 30]]), (without_marker(first), None)):
        picture = render_table([trimmed(card), trimmed(second)], size=(1280, 900))
        assert groups(cv2.GaussianBlur(in_grey(picture), (0, 0), 0.8)) == expected


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080), (2304, 1296)])
def test_the_mats_guides_above_a_low_card_are_no_doubt(size):
    cards = [replace(card, y_mm=card.y_mm + 28) for card in lay_serve(TEA, [[12], [45], [62]])]
    assert groups(render_table(cards, size=size)) == [[TEA], [12], [45], [62]]


@pytest.mark.parametrize("game", ["high-teas", "duel"])
def test_the_reader_knows_where_the_mats_rows_are_printed(game):
    page = paper.sheet("a4", game)[..., :3].min(axis=2)
    middle = np.divide(page.shape[::-1], 2)
    for box in mat_print(marker_ids.MAT) * paper.PX_PER_MM + middle:
        cv2.fillConvexPoly(page, box.astype(np.int32), 255)
    from_middle_mm = np.abs(np.arange(len(page)) - middle[1]) / paper.PX_PER_MM
    assert page[from_middle_mm > BARE_MM[1]].min() == 255


def test_a_small_thing_above_a_card_is_a_doubt_unless_dice_are_in_play():
    picture = render_table([replace(c, y_mm=10) for c in fan([12], 19)], game="duel")
    paint_square(picture, (-40, -47), 16, (40, 40, 200))
    assert groups(picture) is None
    assert groups(picture, dice=True) == [[12]]


@pytest.mark.parametrize("scale", [0.94, 1.06])
def test_cards_and_mat_may_be_printed_to_different_scales(scale):
    cards = [replace(c, width_mm=63 * scale) for c in serve()]
    assert groups(render_table(cards)) == GROUPS


def test_light_that_changes_colour_across_the_mat_is_no_doubt():
    lamps = cv2.resize(np.float32([[(1, 0.92, 0.75), (0.75, 0.92, 1)]]), (1280, 720))
    assert groups((render_table(serve()) * lamps).astype(np.uint8)) == GROUPS


@pytest.mark.parametrize("style", range(1, 9))
def test_stickers_anywhere_across_the_strip_keep_their_columns(style):
    random = np.random.default_rng(style)
    columns = [[130], [140, 141, 142], [150, 151], [160, 161]]
    cards = []
    for x_mm, column in zip(layout.COLUMN_CENTRES_MM, columns, strict=True):
        for place, marker in enumerate(reversed(column)):
            sprite, _ = paper.stickered_card(marker, style, random)
            picture = Image.fromarray(cv2.cvtColor(sprite, cv2.COLOR_BGRA2RGBA))
            width_mm = picture.width / paper.PX_PER_MM
            cards.append(
                LaidPicture(picture, x_mm, -29 + 21 * place, random.uniform(-2, 2), width_mm)
            )
    assert groups(render_table(cards, size=(1600, 900))) == columns


def test_a_wide_angle_lens_is_fitted_or_may_be_given():
    picture = spoil(render_table(serve()), Flaws(bend=-0.25), np.random.default_rng(0))
    assert read_mat(picture).placement.lens.bend == pytest.approx(-0.25, abs=0.02)
    assert groups(picture) == groups(picture, lens=Lens(-0.25)) == GROUPS


@given(st.floats(-0.5, 0.2), st.floats(0, 1280), st.floats(0, 720))
def test_a_lens_bends_back_what_it_straightened(bend, x, y):
    lens, point = Lens(bend), np.array([x, y])
    assert lens.distort(lens.straighten(point, (1280, 720)), (1280, 720)) == pytest.approx(
        point, abs=1e-3
    )


def test_the_live_view_marks_top_cards_and_doubts_on_a_frame_of_any_size():
    def shows(picture, colour):
        return (picture == colour).all(axis=2).sum() > 100

    sure = read_mat(render_table(serve()))
    unsure = read_mat(render_table(serve(), hand=ReachingHand(30, -70)))
    newer = render_table(serve(), size=(640, 360))
    pictures = [draw_mat_view(newer, view, 480) for view in (sure, unsure, MatView(Mat(False)))]
    assert [picture.shape for picture in pictures] == [(359, 480, 3)] * 3
    assert [shows(picture, TOP_CARD) for picture in pictures] == [True, True, False]
    assert [shows(picture, DOUBT) for picture in pictures] == [False, True, False]
