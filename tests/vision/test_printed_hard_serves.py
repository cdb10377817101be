"""Serves of printed cards that a careless check would doubt, and some that it would trust."""

import cv2
import numpy as np
import pytest

from tests.vision.test_printed_serves import keys, laid, read
from tools.scenes.decks import HARBOUR, MIDNIGHT, REEF, library_of, sprite
from tools.scenes.printed import TEACHING_LIGHT, make_serve
from ui.demo.made_up_decks import GALLEY
from vision.cards.library import Library
from vision.cards.naming import name_card
from vision.cards.prints.align import RIGID
from vision.cards.prints.faces import Face, Shape
from vision.cards.prints.layers import Photo, moving
from vision.mat.reader import read_mat
from vision.pixels import rectangle


def under_the_lamp(style, key, size=(315, 440)):
    rim = 12 * style.sleeved
    card = sprite(style, key)[rim : -rim or None, rim : -rim or None, :3]
    card = cv2.GaussianBlur(cv2.resize(card, size, interpolation=cv2.INTER_AREA), (0, 0), 0.8)
    return (card * TEACHING_LIGHT).astype(np.uint8)


def taught(style, names):
    return library_of(style, {key: under_the_lamp(style, key) for key in names})


@pytest.mark.parametrize(
    ("style", "seed"),
    [
        pytest.param(HARBOUR, 82, id="the grain of the table lies beyond a long fan"),
        pytest.param(HARBOUR, 50, id="two colours are as light as each other under one lamp"),
        pytest.param(MIDNIGHT, 82, id="glare slopes across dark panels"),
        pytest.param(REEF, 84, id="a strip has plain art"),
    ],
)
def test_a_serve_is_sure_although(style, seed):
    serve = make_serve(style, seed)
    library = taught(style, [key for group in serve.groups for key in group])
    assert serve.verdict(read_mat(serve.picture, library=library).mat) == "exact"


@pytest.mark.parametrize("style", [GALLEY, REEF], ids=lambda style: style.name)
def test_an_untaught_card_that_juts_out_over_the_edge_of_the_mat_is_noticed(style):
    cards = [laid("dish-40", 0, 70, style=style), laid("dish-14", 0, 46, style=style)]
    groups = keys(read(cards, taught(style, ["dish-14"])).mat)
    assert groups is None or None in groups[0]


def is_sure(pictures, photo, covers=()):
    """Whether the first of these pictures is surely named, when the last is proposed for it."""
    faces = [Face(key, picture) for key, picture in pictures.items()]
    shape, framed = Shape(photo.shape[1::-1], faces), np.pad(photo, ((40,), (40,), (0,)), "edge")
    named = name_card(Photo(framed), Library({}), shape, faces[-1], moving(40, 40), covers, RIGID)
    return named.sure and named.face is faces[0]


def test_a_card_that_was_cut_askew_is_sure_beside_a_lookalike_that_was_cut_well():
    card, lookalike = (under_the_lamp(REEF, key, (184, 256)) for key in ("dish-21", "dish-45"))
    turn = cv2.getRotationMatrix2D((92, 128), 2.5, 1)
    askew = cv2.warpAffine(card, turn, (184, 256), borderMode=cv2.BORDER_REPLICATE)
    assert is_sure({"askew": askew, "lookalike": lookalike}, card)


def test_one_end_of_a_taught_strip_is_not_enough_to_name_it():
    strip = under_the_lamp(GALLEY, "dish-14", (360, 504))[:128]
    assert is_sure({"strip": strip}, strip)
    assert not is_sure({"strip": strip}, strip, [rectangle(170, 0, 440, 200).astype("f")])
