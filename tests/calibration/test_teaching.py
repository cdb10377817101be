"""Which sticker is asked about, and when its face is finished."""

from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from companion.high_teas.cards import Dish
from companion.high_teas.drafts import DishDraft
from companion.high_teas.practice import PRACTICE
from companion.high_teas.teaching import Face, Lesson, in_pile_order, shown_on
from companion.sightings import Doubt, Group, Mat, SeenCard
from companion.values import note

SALT = Dish(flavors=("salt",), fleet="pink", value=1)
BEGUN = Face(dish=DishDraft().with_icon("salt"))


def mat_of(*markers, doubts=()):
    return Mat(True, tuple(Group((SeenCard(str(marker), 0, 0),)) for marker in markers), doubts)


def test_every_practice_card_comes_back_from_its_face_unchanged():
    assert [Face.of(card).card for card in PRACTICE.cards.values()] == [*PRACTICE.cards.values()]


def test_a_value_finishes_a_dish_but_an_icon_does_not():
    unpriced = Face(dish=replace(BEGUN.dish, fleet="pink"))
    bare = Face(dish=DishDraft(fleet="pink", value=1))
    assert Face.of(SALT).finishes(unpriced)
    assert not Face.of(SALT).finishes(bare)


def test_a_tea_is_not_finished_until_it_has_all_three_bounties():
    whole = Face.of(next(iter(PRACTICE.teas.values())))
    partly = replace(whole, tea=replace(whole.tea, bounties={"flavor": 2, "combo": 7}))
    assert (partly.card, partly.missing_bounty) == (None, "fleet")
    assert whole.finishes(partly)


def test_a_sticker_on_two_cards_is_reported_and_not_offered():
    shown = shown_on(mat_of("140", "141", "140", "142"), {"142": SALT})
    assert (shown.untaught, shown.taught) == (("141",), ("142",))
    assert shown.trouble == note("sticker-on-two", marker=140)


def test_cards_that_cannot_be_taught_say_why():
    bare_card = mat_of(doubts=(Doubt("unreadable-card", 0, 0),))
    mats = [mat_of(20), mat_of(125), bare_card, Mat(found=False)]
    assert [shown_on(mat, {}).trouble.code for mat in mats] == [
        "needs-no-teaching",
        "other-game-card",
        "no-sticker",
        "no-mat",
    ]


def test_a_card_that_is_picked_up_to_be_read_keeps_its_turn():
    assert Lesson().seeing(["140", "141"]).seeing(["141"]).waiting == ("140", "141")


def test_a_card_that_is_swapped_before_the_first_tap_loses_its_turn():
    assert Lesson().seeing(["140"]).seeing([]).seeing(["141"]).waiting == ("141",)


def test_a_skipped_card_is_asked_about_again_only_when_it_is_laid_again():
    skipped = Lesson().seeing(["140", "141"]).skipping()
    assert skipped.seeing(["140", "141"]).waiting == ("141",)
    assert skipped.seeing(["141"]).seeing(["140", "141"]).waiting == ("141", "140")


@given(st.lists(st.lists(st.integers(140, 146).map(str), unique=True)))
def test_a_face_that_is_begun_never_passes_to_another_sticker(sightings):
    lesson = Lesson(("140",), BEGUN)
    for untaught in sightings:
        lesson = lesson.seeing(untaught)
        assert (lesson.sticker, lesson.face) == ("140", BEGUN)
        assert sorted(lesson.waiting) == sorted({"140", *untaught})


def test_the_library_lists_every_dish_before_any_tea():
    order = in_pile_order(PRACTICE.cards)
    assert (set(order[:72]), set(order[72:])) == (set(PRACTICE.dishes), set(PRACTICE.teas))
