from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.high_teas.cards import FLAVORS, FLEETS, Dish, Tea
from companion.high_teas.practice import PRACTICE
from tests.paper.sheets import markers_in
from tests.support import count
from ui.art.icons import ICON_NAMES
from ui.art.pictures import card_picture, icon_picture, mat_picture

figures = st.integers(0, 999)
cards = st.builds(
    Dish,
    flavors=st.lists(st.sampled_from(FLAVORS), max_size=12).map(tuple),
    value=figures,
    parrot=st.none() | figures,
) | st.builds(
    Tea,
    flavor_bounty=figures,
    fleet_bounty=figures,
    combo_bounty=figures,
    parrot=st.none() | figures,
)


def test_every_icon_is_its_own_picture_on_a_clear_square():
    pictures = [icon_picture(name, 24) for name in ICON_NAMES]
    assert {(picture.mode, picture.size) for picture in pictures} == {("RGBA", (24, 24))}
    assert all(0.05 < np.mean(picture.getchannel("A")) / 255 < 0.9 for picture in pictures)
    assert len({picture.tobytes() for picture in pictures}) == len(ICON_NAMES)


@pytest.mark.parametrize("name", ["meeple", "check"])
def test_an_icon_takes_the_colour_it_is_given(name):
    colours = icon_picture(name, 48, "#123456").getcolors(48 * 48)
    assert max(entry for entry in colours if entry[1][3])[1] == (0x12, 0x34, 0x56, 255)


def test_fleets_differ_in_outline_as_well_as_colour():
    outlines = [np.asarray(icon_picture(fleet, 96).getchannel("A")) > 127 for fleet in FLEETS]
    assert all(np.mean(one != other) > 0.04 for one, other in combinations(outlines, 2))


@settings(max_examples=count(ci=25, soak=500))
@given(cards, st.sampled_from([None, 12, 113, 249]))
def test_any_card_can_be_drawn_and_shows_only_the_marker_it_was_given(card, marker):
    picture = card_picture(card, 4, marker)
    assert (picture.mode, picture.size) == ("RGBA", (252, 352))
    assert picture.getpixel((0, 0))[3] == 0
    expected = [] if marker is None else [pytest.approx((marker, 31.5, 9.5, 12, True), abs=0.2)]
    assert [tuple(seen) for seen in markers_in(picture)] == expected


@pytest.mark.parametrize("printed", [True, False])
def test_a_fan_shows_a_covered_dishs_flavours_in_its_strip(printed):
    strips = {
        dish.flavors: card_picture(dish, 2, 12 if printed else None).crop((0, 0, 126, 36)).tobytes()
        for dish in PRACTICE.dishes.values()
        if dish.fleet == "pink"
    }
    assert len(set(strips.values())) == len(strips) == 10


@pytest.mark.parametrize("marker", [12, 30, 48, 66, 84])
def test_a_printed_card_stands_out_from_the_mat_even_with_its_marker_hidden(marker):
    grey = np.asarray(card_picture(PRACTICE.cards[str(marker)], 4, marker).convert("L"))
    assert grey[1, 20:-20].max() < 110
    assert np.median(grey[8:70]) < 220
    assert np.median(grey[80:]) < 240


@pytest.mark.parametrize("game", ["high-teas", "duel"])
def test_the_mats_middle_has_nothing_dark_or_broad_enough_to_pass_for_a_card(game):
    picture = mat_picture(4, game)
    assert (picture.mode, picture.size) == ("RGB", (268 * 4, 198 * 4))
    middle = np.asarray(picture.convert("L"))[(99 - 78) * 4 : (99 + 78) * 4]
    assert middle.min() > 190
    assert cv2.dilate(middle, np.ones((5, 5), np.uint8)).min() > 245


def test_pictures_drawn_on_several_threads_at_once_come_out_the_same():
    def draw(marker):
        return card_picture(PRACTICE.cards[str(marker)], 1.5, marker).tobytes()

    markers = [*map(int, PRACTICE.cards)][::7]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(draw, markers)) == [draw(marker) for marker in markers]
