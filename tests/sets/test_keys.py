"""Cards known by their print, beside stickers and the practice set."""

import pytest

from companion.card_keys import is_printed, is_sticker, marker_of, printed_key
from companion.duel import reading as duel
from companion.high_teas.laid import lying, read_laid
from companion.high_teas.practice import PRACTICE
from companion.on_mat import OnMat
from companion.set_names import choose_name
from companion.sightings import Group, Mat, SeenCard
from companion.values import note
from tests.cards import dish, mat

TEA, PRETZEL, TART = PRACTICE.cards["90"], dish("s pink 1"), dish("f green 2")
FACES = {"ptea": TEA, "ppretzel": PRETZEL, "131": TART}


def seen(*cards):
    return Mat(True, tuple(Group((card,)) for card in cards))


def test_the_shapes_of_keys_do_not_overlap():
    keys = ["131", "12", printed_key(b"a"), "duel-bomb", "?1", "²"]
    assert [marker_of(key) for key in keys] == [131, 12, None, None, None, None]
    assert [is_sticker(key) for key in keys] == [True, False, False, False, False, False]
    assert [is_printed(key) for key in keys] == [False, False, True, True, False, True]


def test_a_marker_is_spent_under_the_name_that_the_first_release_stored():
    assert lying(mat([130], [141, 12], [141])) == {"130", "141", "12"}


def test_a_duel_pair_is_spent_under_the_name_that_the_first_release_stored():
    pair = seen(SeenCard("123", 100, 0), SeenCard("122", 100, 30))
    assert duel.lying(pair) == {"1 shows 122 123", "1 pair 122 123"}


@pytest.mark.parametrize(("key", "face"), [("131", TART), ("12", PRACTICE.cards["12"])])
def test_two_copies_of_a_printed_card_are_served_beside_a_marked_one(key, face):
    laid = read_laid(mat(["ptea"], ["ppretzel"], ["ppretzel"], [key]), FACES)
    assert laid.why_incomplete is None
    assert laid.serve("captain").dishes == ((PRETZEL,), (PRETZEL,), (face,))


def test_a_copy_laid_beside_a_spent_card_is_fresh():
    laid = read_laid(mat(["ppretzel"], ["ppretzel"]), FACES, lying(mat(["ppretzel"])))
    assert (laid.lone_card, laid.keys) == (PRETZEL, ("ppretzel",))


@pytest.mark.parametrize(
    ("card", "code"),
    [
        (SeenCard("?1", 0, 0, guesses=("ppretzel", "ptea")), "unsure-card"),
        (SeenCard("?", 0, 0), "unknown-card"),
        (SeenCard("premoved", 0, 0), "unknown-card"),
    ],
)
def test_a_guess_is_never_scored(card, code):
    laid = read_laid(seen(card), FACES)
    assert (laid.why_incomplete, laid.lone_card, laid.reading.dishes) == (note(code), None, ())
    assert laid.reading.unknown == (card,)


@pytest.mark.parametrize("guesses", [(), ("ppretzel",), ("ptea",)])
def test_a_scored_card_stays_spent_through_a_glint(guesses):
    clear, glinting = mat(["ppretzel"]), seen(SeenCard("?1", 0, 0, guesses=guesses))
    table = OnMat().with_mat(clear, lying(clear)).spending(lying(clear))
    table = table.with_mat(glinting, lying(glinting)).with_mat(clear, lying(clear))
    assert read_laid(clear, FACES, table.spent).cards == frozenset()


@pytest.mark.parametrize(
    ("typed", "chosen"),
    [
        (" Box 🏴\u200d☠️ ", "Box 🏴\u200d☠️"),
        ("می\u200cخریم", "می\u200cخریم"),
        ("MY BOX", "My box"),
        ("Practice", note("name-is-built-in")),
        (" ", note("name-unreadable")),
        ("\u200b", note("name-unreadable")),
        ("two\nlines", note("name-unreadable")),
        ("x" * 41, note("name-too-long", limit=40)),
    ],
)
def test_a_name_has_one_rule(typed, chosen):
    assert choose_name(typed, ["My box"]) == chosen
