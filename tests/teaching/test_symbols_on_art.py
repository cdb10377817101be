"""Icons, flags and figures that have no panel or badge, so that art shows all round them."""

import cv2
import numpy as np

from tools.scenes import owner
from tools.scenes.decks import REEF, sprite
from ui.demo.made_up_decks import made_up_deck
from vision.teaching.survey import Survey

KEYS = owner.keys_of(REEF, "dish")[-40:]


def scans(keys):
    chance = np.random.default_rng(0)
    for key in keys:
        card = cv2.resize(sprite(REEF, key)[12:-12, 12:-12, :3], (315, 440), None, 0, 0, 3)
        noisy = cv2.GaussianBlur(card, (0, 0), 0.8) + chance.normal(0, 3, card.shape)
        yield key, noisy.clip(0, 255).astype(np.uint8)


def test_symbols_on_the_art_are_asked_about_once_and_filled_in_rightly():
    answers, faces = owner.teach(REEF, "dish", dict(scans(KEYS)))
    assert owner.to_correct(REEF, faces) == []
    assert answers <= 32


def test_fields_of_one_plain_colour_are_told_apart():
    colours = {"pink": (160, 98, 232), "purple": (176, 72, 122), "green": (84, 152, 52)}
    fleets = {key: made_up_deck(REEF)[key].face.fleet for key in KEYS[:12]}
    pictures = dict(scans(fleets))
    for key, picture in pictures.items():
        picture[200:270, 120:190] = colours.get(fleets[key], (36, 134, 238))
    spot = Survey(pictures).spot_at(0.49, 0.53)
    assert all(len({fleets[key] for key in look.keys}) == 1 for look in spot.looks)
