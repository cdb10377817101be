"""A box with a dark border and plain strips, whose icons lie in a centred row."""

import cv2
import numpy as np
import pytest

from tools.scenes import owner
from tools.scenes.decks import library_of, sprite
from tools.scenes.printed import make_handful, make_serve
from tools.scenes.tavern import TAVERN
from ui.demo.made_up_decks import PX_PER_MM, made_up_deck
from vision.cards.library import Library
from vision.mat.reader import read_mat
from vision.teaching.handful import cut_out_handful

KEYS = list(made_up_deck(TAVERN))
SIZE_PX = (315, 440)


def scan(key, inset_mm=0):
    inset = round(inset_mm * PX_PER_MM)
    card = sprite(TAVERN, key)[inset : -inset or None, inset : -inset or None, :3]
    return cv2.resize(card, SIZE_PX, interpolation=cv2.INTER_AREA)


def has_its_border(picture):
    """Whether all four sides are dark a millimetre from the edge."""
    grey, mm = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), round(picture.shape[1] / 63)
    sides = (grey[mm], grey[-mm - 1], grey[:, mm], grey[:, -mm - 1])
    return all(np.median(side) < 0.6 * np.median(grey) for side in sides)


def test_a_handful_with_no_mat_is_cut_outside_its_dark_border():
    """One cut may be a millimetre out, which lining up with the others then mends."""
    cards = cut_out_handful(make_handful(TAVERN, KEYS[72:80], 72)).cards
    assert len(cards) == 8
    assert sum(has_its_border(card.picture) for card in cards) >= 7


def test_a_picture_that_was_cut_inside_the_border_is_given_the_others_border():
    pictures = {key: scan(key, 2 * (key == KEYS[9])) for key in KEYS[:12]}
    (shape,) = Library(pictures).shapes
    assert all(has_its_border(face.picture) for face in shape.faces)


@pytest.fixture(scope="module")
def library():
    return library_of(TAVERN, {key: scan(key) for key in KEYS})


@pytest.mark.parametrize("seed", [0, 2, 7])
def test_the_mats_own_print_is_not_taken_for_a_strip(library, seed):
    serve = make_serve(TAVERN, seed)
    assert serve.verdict(read_mat(serve.picture, library=library).mat) == "exact"


def test_a_centred_row_of_icons_is_filled_in_whole():
    chance, keys = np.random.default_rng(0), owner.keys_of(TAVERN, "dish")
    noisy = (
        cv2.GaussianBlur(scan(key), (0, 0), 0.8) + chance.normal(0, 3, (*SIZE_PX[::-1], 3))
        for key in keys
    )
    pictures = {
        key: one.clip(0, 255).astype(np.uint8) for key, one in zip(keys, noisy, strict=True)
    }
    assert owner.to_correct(TAVERN, owner.teach(TAVERN, "dish", pictures)[1]) == []
