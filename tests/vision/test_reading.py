import pytest

from companion.high_teas.cards import CardSet
from companion.high_teas.practice import PRACTICE
from companion.high_teas.reading import Reading, read_cards
from companion.sightings import Doubt, Group, Mat, SeenCard
from companion.values import note

CARDS = PRACTICE.cards
OWN_BOX = CardSet("ours", {"130": CARDS["90"], "131": CARDS["12"]})


def mat(*columns, doubts=()):
    groups = tuple(
        Group(tuple(SeenCard(str(marker), 67.0 * place - 100, 0) for marker in column))
        for place, column in enumerate(columns)
    )
    return Mat(True, groups, doubts)


def test_the_tea_may_lie_anywhere_and_dishes_keep_their_order():
    assert read_cards(mat([12, 13], [14], [90], [15]), PRACTICE) == Reading(
        (CARDS["90"],), ((CARDS["12"], CARDS["13"]), (CARDS["14"],), (CARDS["15"],))
    )


def test_several_teas_or_too_few_dishes_are_no_doubt():
    assert read_cards(mat([90], [91], [12]), PRACTICE).doubts == ()


@pytest.mark.parametrize(
    ("seen", "cards", "doubt"),
    [
        (Mat(found=False), PRACTICE, note("no-mat")),
        (mat([130], [140]), OWN_BOX, note("unknown-sticker", marker=140)),
        (mat([140]), CardSet("new", {}), note("unknown-sticker", marker=140)),
        (mat([131], [131]), OWN_BOX, note("sticker-twice", marker=131)),
        (mat([114], [122]), PRACTICE, note("other-game-card")),
        (mat([130], [12], [13]), OWN_BOX, note("practice-card")),
        (mat([90], [131]), PRACTICE, note("stickered-card", marker=131)),
        (mat([12, 90]), PRACTICE, note("tea-in-stack")),
    ],
)
def test_cards_that_cannot_be_scored_are_named_once(seen, cards, doubt):
    assert read_cards(seen, cards).doubts == (doubt,)


@pytest.mark.parametrize(("x_mm", "dish"), [(-100, None), (-30, 1), (110, 3), (180, None)])
def test_a_doubt_names_the_dish_in_whose_column_it_lies(x_mm, dish):
    seen = mat([90], [12], [13], [14], doubts=(Doubt("unclear-order", x_mm, 20),))
    assert read_cards(seen, PRACTICE).doubts == (note("unclear-order", dish=dish),)
