"""Serves of cards with no markers, taught from photos under one light and read under others."""

from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest
from PIL import Image

from tests.support import count
from tools.bench_prints import verdicts
from tools.scenes.decks import HARBOUR, MIDNIGHT, STYLES, TUNED, half_of, library_of, sprite
from tools.scenes.films import still, timed
from tools.scenes.printed import make_handful, make_serve
from ui.card_library import fields_of
from ui.demo.made_up_decks import GALLEY, PX_PER_MM, draw_card, made_up_deck
from ui.demo.painting import to_bgra, wood
from ui.demo.table import LaidPicture, frame_px, lay_serve, render_table
from vision.cards.library import Library
from vision.mat.reader import read_mat
from vision.mat.watcher import MatWatcher

SIZE = (1600, 900)
KEYS = [*(f"dish-{n}" for n in (*range(3), *range(14, 27))), "tea-0", "tea-6"]
COLUMNS_MM = (-102, -34, 34, 102)


def scan(style, key):
    return cv2.resize(sprite(style, key)[..., :3], (315, 440), interpolation=cv2.INTER_AREA)


@cache
def library(style=GALLEY, also=()):
    return library_of(style, {key: scan(style, key) for key in (*KEYS, *also)})


def laid(key, x_mm, y_mm=-25, angle_deg=0, style=GALLEY, **changes):
    card = made_up_deck(style)[key]
    picture = draw_card(style, replace(card, face=card.face.replace(**changes)))
    width_mm = picture.width / PX_PER_MM
    return LaidPicture(
        picture.resize((315, 440), Image.Resampling.LANCZOS), x_mm, y_mm, angle_deg, width_mm
    )


def read(cards, taught=None):
    return read_mat(render_table(cards, size=SIZE), library=taught or library())


def keys(mat):
    """The keys by group, with None for an unsure card; or None if anything else is in doubt."""
    groups = [[card.key if card.sure else None for card in group.cards] for group in mat.groups]
    return groups if mat.found and not mat.doubts else None


def flavors(key, style=GALLEY):
    return made_up_deck(style)[key].face.flavors


def test_a_smashed_serve_is_read_with_its_top_cards_first():
    cards = [laid("tea-6", -102), laid("dish-14", -34), laid("dish-15", -33, -5, 2)]
    cards += [laid("dish-16", 34, angle_deg=180), laid("dish-17", 102)]
    (tea,), (top, under), *others = keys(read(cards).mat)
    assert (tea, top, others) == ("tea-6", "dish-15", [["dish-16"], ["dish-17"]])
    assert flavors(under) == flavors("dish-14")


def test_a_fan_may_show_the_bottom_ends_of_its_cards():
    cards = [laid(f"dish-{14 + n}", 0, 28 - 21 * n, style=HARBOUR) for n in range(3)]
    ((top, *under),) = keys(read(cards, library(HARBOUR)).mat)
    assert top == "dish-16"
    assert [flavors(k, HARBOUR) for k in under] == [flavors(f"dish-{n}", HARBOUR) for n in (15, 14)]


def test_the_last_strip_of_a_dark_fan_is_found_against_the_white_mat():
    cards = [laid(f"dish-{14 + n}", 0, -25 + 22 * n, style=MIDNIGHT) for n in range(2)]
    ((top, under),) = keys(read(cards, library(MIDNIGHT)).mat)
    assert (top, flavors(under, MIDNIGHT)) == ("dish-15", flavors("dish-14", MIDNIGHT))


def test_two_copies_of_a_card_are_both_read():
    assert keys(read([laid("dish-14", -34), laid("dish-14", 34)]).mat) == [["dish-14"]] * 2


def test_taught_twins_are_told_apart():
    twins = tuple(f"dish-{n}-twin" for n in range(2))
    names = ["dish-0", twins[0], twins[1], "dish-1"]
    cards = [laid(key, x_mm) for key, x_mm in zip(names, COLUMNS_MM, strict=True)]
    assert keys(read(cards, library(also=twins)).mat) == [[key] for key in names]


@pytest.mark.parametrize("style", [GALLEY, HARBOUR, MIDNIGHT], ids=lambda style: style.name)
@pytest.mark.parametrize(
    ("field", "pairs"),
    [
        ("value", [(8, 3), (5, 6), (0, 8), (8, 9)]),
        ("fleet", [("pink", "purple"), ("orange", "pink"), ("purple", "pink")]),
    ],
)
def test_an_untaught_twin_is_unsure_with_its_twin_as_the_guess(style, field, pairs):
    names, pictures, cards = [f"dish-{14 + n}" for n in range(len(pairs))], {}, []
    for key, x_mm, (known, other) in zip(names, (-105, -35, 35, 105), pairs, strict=False):
        pictures[key] = to_bgra(laid(key, 0, style=style, **{field: known}).picture)
        cards.append(laid(key, x_mm, style=style, **{field: other}))
    seen = read(cards, Library(pictures)).mat.cards
    assert [(card.sure, card.guesses[0]) for card in seen] == [(False, key) for key in names]


def test_a_digit_that_glare_has_wiped_out_leaves_its_card_unsure():
    picture = render_table([laid("dish-14", 0)], size=SIZE)
    x, y = frame_px((22.5, -59), SIZE)
    ys, xs = np.indices(picture.shape[:2])
    veil = np.minimum(2 * np.exp(-((xs - x) ** 2 + (ys - y) ** 2) / 35**2), 1)[..., None]
    glaring = (picture * (1 - veil) + 255 * veil).astype(np.uint8)
    assert keys(read_mat(glaring, library=library()).mat) in (None, [[None]])


def test_a_fan_that_hides_the_flavours_is_not_sure():
    cards = [laid("dish-14", 0, 20), laid("dish-15", 0, -10)]
    assert keys(read(cards).mat) in (None, [["dish-15", None]])


def test_art_that_happens_to_go_with_the_flavours_need_not_show_in_a_fan():
    arts = {f"{n}-{copy}": n for n in (14, 15, 16) for copy in range(4)}
    pictures = {key: scan(HARBOUR, f"dish-{n}") for key, n in arts.items()}
    taught = Library(pictures, {key: {"flavors": n} for key, n in arts.items()}, ["flavors"])
    cards = [laid(f"dish-{14 + n}", 0, 28 - 21 * n, style=HARBOUR) for n in range(2)]
    ((top, under),) = keys(read(cards, taught).mat)
    assert (arts.get(top), arts.get(under)) == (15, 14)


def test_a_top_card_whose_value_is_under_its_neighbour_is_not_sure():
    assert keys(read([laid("dish-14", -26), laid("dish-15", 24)]).mat) in (
        None,
        [[None], ["dish-15"]],
    )


def test_a_covered_card_is_sure_in_a_serve_but_not_in_a_hand():
    cards = [laid("dish-14", 0), laid("dish-15", 0, -4)]
    serving = library()
    hand = serving.changed(serving.pictures, serving.fields)
    assert None not in keys(read(cards, serving).mat)[0]
    assert keys(read(cards, hand).mat) == [["dish-15", None]]  # its parrot value is hidden


@pytest.mark.parametrize("place", range(3))
def test_a_card_of_another_box_anywhere_in_a_fan_is_noticed(place):
    cards = [laid(f"dish-{14 + n}", 0, -28 + 20 * n) for n in range(3)]
    cards[place] = laid("dish-40", 0, -28 + 20 * place, style=HARBOUR)
    groups = keys(read(cards).mat)
    assert groups is None or None in groups[0]


def test_printed_cards_and_markers_mix_even_in_one_fan():
    (marked,) = lay_serve(None, [[12]])
    cards = [laid("dish-14", -34), replace(marked, x_mm=-34, y_mm=-4), laid("dish-15", 40)]
    (top, under), other = keys(read(cards).mat)
    assert (top, flavors(under), other) == ("12", flavors("dish-14"), ["dish-15"])


def test_printed_cards_and_stickers_mix():
    stickered = laid("dish-40", 34, style=HARBOUR)
    marker = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_6X6_250).generateImageMarker(131, 60)
    stickered.picture.paste(Image.fromarray(np.pad(marker, 8, constant_values=255)), (110, 10))
    assert keys(read([laid("dish-14", -34), stickered]).mat) == [["dish-14"], ["131"]]


def test_a_hand_laid_out_on_a_plain_table_is_read_whole():
    hand = library().changed(library().pictures, library().fields)
    mat = read_mat(make_handful(GALLEY, KEYS[-8:], seed=3), library=hand).mat
    assert sorted(keys(mat)) == sorted([key] for key in KEYS[-8:])


def test_a_library_changes_nothing_for_markers_alone():
    cards = lay_serve(90, [[12, 30], [45]])
    assert keys(read(cards).mat) == [["90"], ["12", "30"], ["45"]]


def test_a_card_that_is_learned_in_play_is_known_from_then_on():
    cards, nothing = [laid("tea-6", -102), laid("dish-14", -34, angle_deg=5)], Library({})
    view = read(cards, nothing)
    assert keys(view.mat) == [[None], [None]]
    cut = [view.cut_out(card) for card in view.mat.cards]
    assert all(card.teachable and not card.guesses for card in cut)
    pictures = {"tea": cut[0].picture, "dish": cut[1].picture}
    fields = {"tea": fields_of(made_up_deck(GALLEY)["tea-6"].face)}
    moved = [laid("dish-14", 60, angle_deg=-20), laid("tea-6", -70, 10)]
    assert keys(read(moved, nothing.changed(pictures, fields)).mat) == [["tea"], ["dish"]]


@pytest.mark.parametrize("seed", range(2))
def test_a_serve_needs_no_mat(seed):
    serve = make_serve(GALLEY, seed, KEYS, mat=False)
    view = read_mat(serve.picture, library=library())
    assert serve.verdict(view.mat) == "exact"
    assert not view.on_mat


@pytest.mark.parametrize("name", [one.name for one in TUNED][: count(ci=1, soak=len(TUNED))])
def test_seeded_serves_are_nearly_all_exact_and_never_wrong(name, taught):
    style, seeds = STYLES[name], range(1000, 1000 + count(ci=4, soak=125))
    pictures, known = taught(style), half_of(style)
    half = library_of(style, {key: pictures[key] for key in known})
    every = verdicts(style, library_of(style, pictures), seeds)
    of_half, with_strangers = verdicts(style, half, seeds, known), verdicts(style, half, seeds)
    assert (every["wrong"], of_half["wrong"], with_strangers["wrong"]) == (0, 0, 0)
    # Some of Tavern's handfuls lie on a table of its border's colour, and it falls short.
    least, least_of_half = (0.85, 0.85) if name == "tavern" else (0.95, 0.9)
    assert every["exact"] >= int(least * len(seeds))
    assert of_half["exact"] >= int(least_of_half * len(seeds))


def film(watcher, picture, start_s):
    frames = timed(still(picture, 6), fps=10)
    return [mat for frame, at in frames if (mat := watcher.feed(frame, start_s + at))]


def test_the_watcher_keeps_an_unsure_cards_key_and_reads_again_once_it_is_taught():
    watcher, stranger = MatWatcher(library=library()), laid("dish-40", 34)
    (first,) = film(watcher, render_table([stranger], size=SIZE), 0)
    both = render_table([laid("dish-41", -34), stranger], size=SIZE)
    (second,) = film(watcher, both, 1)
    assert not first.cards[0].sure
    assert second.cards[1].key == first.cards[0].key != second.cards[0].key
    pictures = {
        n: watcher.view.cut_out(card).picture for n, card in zip("ab", second.cards, strict=True)
    }
    watcher.library = library().changed({**library().pictures, **pictures})
    assert [keys(mat) for mat in film(watcher, both, 1.6)] == [[["a"], ["b"]]]
    assert not watcher.reading


def test_the_watcher_sees_a_plain_table_cleared():
    watcher, bare = MatWatcher(library=library()), wood((1920, 1080), 270, seed=1)
    assert [mat.found for mat in film(watcher, bare, 0)] == [False]
    assert film(watcher, make_serve(GALLEY, 0, KEYS, mat=False).picture, 1)[0].cards
    assert [keys(mat) for mat in film(watcher, bare, 2)] == [[]]
