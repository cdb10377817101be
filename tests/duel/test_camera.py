"""Pairs and throws as the camera reports them, through a real session."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.duel.box import PRACTICE_BOX
from companion.duel.cards import ACTIONS, KINDS, PRACTICE_IDS, PRINTED_KEYS, STICKER_IDS
from companion.duel.intents import GoFirst
from companion.duel.turn import Turn
from companion.game import Next
from companion.match import Match
from companion.on_mat import OnMat
from companion.sightings import Doubt, Group, Mat, SeenCard
from tests.duel.duels import BLUE, HIT, MISS, RED, Sitting, duel, play, unopened

KNIVES, BOMBS, DOUBLOONS = "knife knife", "bomb bomb", "doubloon doubloon"
FOR_RED = ["Knives again", "Use this roll instead", "Ignore"]
PAIRS = ("Knives", "Pistols", "Bombs", "Cannons", "Desertion", "Davy Jones’ Locker")
SECOND_ROLL = [*FOR_RED, *(f"Blue plays {pair}" for pair in PAIRS)]
BOTH_HAVE_LOST = ({"crew": 2, "lost": 1}, {"crew": 2, "lost": 1})


@pytest.fixture
def table():
    return Sitting()


@pytest.fixture
def played(table):
    """Red's knives have missed, and still lie there."""
    table.lay(red=KNIVES)
    table.throw(MISS)
    return table


def test_the_opening_roll_needs_no_tap():
    table = Sitting(unopened())
    for faces in ((3, 4), (2, 5), (1, 2), (6, 6)):
        table.throw(faces)
    assert table.says == "Blue goes first: swap up to 2 cards, then play a pair or pass."


def test_a_pair_left_on_the_mat_does_not_take_the_opening_roll_unasked():
    table = Sitting(unopened())
    table.lay(red=KNIVES)
    table.throw(HIT)
    assert (table.plays, table.match.steps) == ([], ())
    table.choose("Use 3 + 4")
    assert table.plays == [(RED, "knife", HIT)]


def test_where_the_pair_lies_says_who_played_it(table):
    table.lay(blue="doubloon cannon")
    assert table.says == "Blue, roll both dice."
    table.throw(HIT)
    assert table.plays == [(BLUE, "cannon", HIT)]


@pytest.mark.parametrize(
    "places",
    [
        [(-100, -60, 0), (-100, 30, 0)],  # one below the other
        [(-110, -30, 0), (-45, -30, 0)],  # side by side
        [(-70, -30, 0), (-5, -30, 0)],  # and far into the rolling area
        [(-30, -32, 90), (-30, 32, 90)],  # turned to face their player
    ],
)
def test_sloppy_placing_is_forgiven(table, places):
    table.see(Mat(True, tuple(Group((SeenCard(str(STICKER_IDS["bomb"]), *at),)) for at in places)))
    table.throw(HIT)
    assert table.plays == [(RED, "bomb", HIT)]


def test_a_pair_in_the_middle_is_nobodys(table):
    table.see(
        Mat(True, tuple(Group((SeenCard(str(STICKER_IDS["bomb"]), x, 0),)) for x in (-32, 32)))
    )
    assert table.says.startswith("Whose cards?")
    table.throw(HIT)
    assert table.plays == []


@pytest.mark.parametrize(
    ("red", "blue", "expected"),
    [
        (KNIVES, KNIVES, (BLUE, "knife")),
        ("knife doubloon", "", (RED, "knife")),
        (f"{KNIVES} {BOMBS}", "", (RED, "bomb")),
    ],
)
def test_a_pair_is_spent_per_end_and_never_by_id_alone(played, red, blue, expected):
    played.lay(red, blue)
    played.throw(HIT)
    assert played.plays[1:] == [(*expected, HIT)]


def test_the_same_pair_is_fresh_once_the_end_has_been_seen_bare(played):
    played.lay()
    played.lay(red=KNIVES)
    played.throw(HIT)
    assert len(played.plays) == 2


@pytest.mark.parametrize(
    "hide",
    [
        lambda table: table.lay(red="knife"),
        lambda table: table.lay(doubts=[Doubt("unreadable-card", -100, 0)]),
        lambda table: table.see(Mat(found=False)),
        lambda table: table.lose_sight(),
    ],
)
def test_a_pair_stays_spent_while_it_is_hidden(played, hide):
    hide(played)
    played.lay(red=KNIVES)
    played.throw(HIT)
    assert played.offers == SECOND_ROLL


def test_a_pair_stays_spent_across_a_restart(played):
    match = Match.of(played.match.game, played.match.setup, played.match.entries)
    resumed = Sitting(match, OnMat(scored=played.changes[-1].scored))
    resumed.lay(red=KNIVES)
    resumed.throw(HIT)
    assert resumed.offers == SECOND_ROLL


@pytest.mark.parametrize(
    ("answer", "rolls"), list(zip(FOR_RED, [[MISS, HIT], [HIT], [MISS]], strict=True))
)
@pytest.mark.parametrize("by_camera", [True, False])
def test_a_second_throw_over_the_same_pair_is_asked_about(table, by_camera, answer, rolls):
    table.lay(red=KNIVES) if by_camera else table.tap(RED, "knife")
    table.throw(MISS)
    table.throw(HIT)
    assert (table.offers, table.view().next) == (SECOND_ROLL, None)
    table.choose(answer)
    assert (table.plays, table.offers) == ([(RED, "knife", dice) for dice in rolls], [])
    table.throw((5, 6))
    assert table.offers == SECOND_ROLL


@pytest.mark.parametrize(
    ("answer", "rolls"),
    [
        ("Knives again: 3 + 4", [MISS, HIT]),
        ("Use 3 + 4 instead", [HIT]),
        ("Knives again: 5 + 6", [MISS, (5, 6)]),
        ("Use 5 + 6 instead", [(5, 6)]),
        ("Ignore", [MISS]),
    ],
)
def test_a_third_throw_is_offered_beside_the_second(played, answer, rolls):
    played.throw(HIT)
    played.throw((5, 6))
    assert (len(played.offers), played.plays) == (5, [(RED, "knife", MISS)])
    played.choose(answer)
    assert (played.plays, played.offers) == ([(RED, "knife", dice) for dice in rolls], [])


def test_a_stray_die_does_not_hide_the_second_throw(played):
    played.throw(HIT)
    played.throw((5,))
    assert played.offers == ["Knives again: 3 + 4", "Use 3 + 4 instead", "Ignore"]


def test_every_throw_over_a_pair_in_doubt_is_offered(table):
    table.lay(red=KNIVES)
    table.throw(MISS, sure=False)
    table.throw(HIT)
    table.throw((5, 6))
    assert table.offers == ["Use 1 + 2", "Use 3 + 4", "Use 5 + 6", "Ignore"]
    assert "several times" in table.says


def test_the_buttons_answer_a_question(played):
    played.throw(HIT)
    played.press_next()
    played.who()
    played.who()
    played.press_next()
    assert played.plays == [(RED, "knife", HIT)]


def test_a_fresh_pair_dismisses_the_question(played):
    played.throw(HIT)
    played.lay(KNIVES, BOMBS)
    assert played.offers == ["Use 3 + 4", "Ignore"]
    played.throw((5, 6))
    assert (played.plays[1:], played.offers) == ([(BLUE, "bomb", (5, 6))], [])


@pytest.mark.parametrize("by_camera", [True, False])
def test_a_throw_before_the_pair_is_kept_and_offered(table, by_camera):
    table.throw(HIT)
    assert table.says.startswith("This roll is kept")
    if by_camera:
        table.lay(red=KNIVES)
        assert table.plays == []
        table.press_next()
    else:
        table.tap(RED, "knife")
    assert table.plays == [(RED, "knife", HIT)]


def test_a_throw_before_the_tap_offers_the_next_players_kinds(table):
    table.tap(RED, "knife")
    table.throw(MISS)
    table.throw(HIT)
    assert table.says == "Another roll. Blue, if it is yours, tap its kind."
    table.tap(BLUE, "bomb")
    assert (table.plays[1:], table.offers) == ([(BLUE, "bomb", HIT)], [])
    table.throw((5, 6))
    assert (table.offers[0], table.offers[-1]) == ("Bombs again", "Red plays Davy Jones’ Locker")


@pytest.mark.parametrize("doubt", [{"sure": False}, {"unread": 1}])
def test_a_tapped_kind_does_not_take_an_earlier_throw_that_is_in_doubt(table, doubt):
    table.throw(HIT, **doubt)
    table.tap(RED, "bomb")
    assert (table.plays, table.offers) == ([], ["Use 3 + 4", "Ignore"])


@pytest.mark.parametrize("faces", [(), (3,), HIT, (1, 2, 3)])
@pytest.mark.parametrize("sure", [False, True])
@pytest.mark.parametrize("cards", [KNIVES, DOUBLOONS, ""])
@pytest.mark.parametrize("match", [unopened(), duel()])
def test_a_roll_with_something_unread_is_never_played_unasked(match, cards, sure, faces):
    table = Sitting(match)
    table.lay(red=cards)
    table.throw(faces, sure, unread=1)
    assert table.match.steps == match.steps
    assert (Turn(table.view()).seen.unread, "Ignore" in table.offers) == (1, True)


def test_an_unread_die_is_given_its_value(table):
    table.lay(red=KNIVES)
    table.throw((3,), False, unread=1)
    assert table.says == "One die cannot be read. What does it show?"
    table.choose("The other is a 4")
    assert table.plays == [(RED, "knife", HIT)]


def test_a_throw_does_not_silently_replace_one_that_could_not_be_read(table):
    table.lay(red=KNIVES)
    table.throw((3,), False, unread=1)
    table.throw(MISS)
    assert (table.plays, table.offers) == ([], ["Use 1 + 2", "Ignore"])


def test_ignoring_a_throw_leaves_the_pair_waiting_for_the_next(table):
    table.throw(HIT)
    table.lay(red=KNIVES)
    table.choose("Ignore")
    assert table.says == "Red, roll both dice."


def test_an_unmarked_box_needs_one_tap_a_turn(table):
    table.lay(doubts=[Doubt("unreadable-card", -100, 0)])
    for seat in (RED, BLUE):
        table.tap(seat, "pistol")
        table.throw(HIT)
    assert table.plays == [(RED, "pistol", HIT), (BLUE, "pistol", HIT)]


def test_dice_by_touch_spend_the_pair_that_the_camera_saw(table):
    table.lay(red=KNIVES)
    table.play(play(RED, "knife", MISS))
    table.throw(HIT)
    assert table.offers == SECOND_ROLL


def test_an_unsure_roll_waits_and_is_not_dropped_for_the_next(table):
    table.lay(red=KNIVES)
    table.throw(HIT, sure=False)
    assert (table.plays, table.offers) == ([], ["Use 3 + 4", "Ignore"])
    table.throw(MISS)
    assert (table.plays, table.offers) == ([], ["Use 3 + 4", "Use 1 + 2", "Ignore"])


@pytest.mark.parametrize(
    "mat",
    [
        {"red": KNIVES, "blue": BOMBS},
        {"red": KNIVES, "doubts": [Doubt("unreadable-card", -100, 40)]},
        {"red": "knife"},
        {"red": "knife bomb"},
        {"red": "knife knife bomb"},
    ],
)
def test_unsure_cards_wait(table, mat):
    table.lay(**mat)
    table.throw(HIT)
    assert table.plays == []
    assert "Ignore" in table.offers


@pytest.mark.parametrize(
    "mat",
    [{"red": "knife"}, {"red": "knife bomb"}, {"doubts": [Doubt("unreadable-card", -100, 0)]}],
)
def test_a_pair_laid_early_does_not_take_the_roll_of_cards_that_are_hard_to_read(table, mat):
    table.lay(blue=BOMBS, **mat)
    table.throw(HIT)
    assert (table.plays, table.says) == ([], "Both ends have cards. Is this Blue’s roll?")
    table.tap(RED, "knife")
    table.choose("Use 3 + 4")
    assert table.plays == [(RED, "knife", HIT)]


def test_clutter_at_the_waiting_players_end_costs_no_tap(table):
    table.lay(KNIVES, "bomb", doubts=[Doubt("unreadable-card", 100, 0)])
    table.throw(HIT)
    assert table.plays == [(RED, "knife", HIT)]


def test_a_throw_over_a_half_hidden_pair_is_not_lost_when_play_goes_on(table):
    table.lay(red="knife")
    table.throw(HIT)
    table.lay(blue=BOMBS)
    table.throw(MISS)
    assert table.plays == []
    table.choose("Play as Knives")
    assert table.plays == [(RED, "knife", HIT), (BLUE, "bomb", MISS)]


def test_a_throw_counts_once_its_half_hidden_pair_shows(table):
    table.lay(red="knife")
    table.throw(HIT)
    table.lay(red=KNIVES)
    assert table.plays == [(RED, "knife", HIT)]


def test_a_pair_last_seen_by_a_lost_camera_does_not_hold_up_the_game(table):
    table.lay(red=KNIVES)
    table.lose_sight()
    table.press_next()
    assert (table.view().proposal, table.match.state.mover) == (None, BLUE)


def test_a_pair_played_by_touch_while_the_camera_was_away_is_spent(table):
    table.lay(red=KNIVES)
    table.lose_sight()
    table.tap(RED, "knife")
    table.play(play(RED, "knife", MISS))
    table.lay(red=KNIVES)
    table.throw(HIT)
    assert table.offers == SECOND_ROLL


def test_a_pair_laid_and_played_while_the_camera_was_away_is_not_played_again_unasked(table):
    table.lose_sight()
    table.tap(RED, "knife")
    table.play(play(RED, "knife", MISS))
    table.lay(red=KNIVES)
    table.throw(HIT)
    assert (table.plays, table.offers) == ([(RED, "knife", MISS)], ["Use 3 + 4", "Ignore"])
    assert "has just played such a pair" in table.says


def test_a_tap_corrects_the_kind_and_spends_the_cards(table):
    table.lay(red="knife bomb")
    table.throw(HIT)
    table.tap(RED, "bomb")
    table.choose("Use 3 + 4")
    assert (table.plays, table.view().proposal) == ([(RED, "bomb", HIT)], None)


def test_one_die_is_kept_and_the_other_asked_for(table):
    table.lay(red=KNIVES)
    table.throw((3,))
    table.choose("The other is a 4")
    table.lay(blue=BOMBS)
    table.throw((1,))
    table.throw(MISS)
    assert table.plays == [(RED, "knife", HIT), (BLUE, "bomb", MISS)]


def test_two_doubloons_are_named_or_by_house_rule_are_no_pair(table):
    table.lay(red="doubloon doubloon")
    table.choose("Cannon")
    table.throw(HIT)
    assert (table.plays, table.view().proposal) == ([(RED, "cannon", HIT)], None)
    strict = Sitting(duel(doubloon_pair=False))
    strict.lay(red="doubloon doubloon")
    assert (strict.offers, "no pair" in strict.says) == ([], True)


@pytest.mark.parametrize(
    "order",
    ["lay tap throw", "tap lay throw", "lay throw tap", "lay tap enter", "lay tap throw enter"],
)
@pytest.mark.parametrize("cleared", [False, True])
def test_knife_and_doubloon_after_two_doubloons_is_a_new_pair(table, order, cleared):
    doings = {
        "lay": lambda: table.lay(red=DOUBLOONS),
        "tap": lambda: table.tap(RED, "knife"),
        "throw": lambda: table.throw(MISS),
        "enter": lambda: table.enter(MISS),
    }
    for doing in order.split():
        doings[doing]()
    if cleared:
        table.lay()
    table.lay(red="knife doubloon")
    table.throw(HIT)
    assert (table.plays, table.offers) == ([(RED, "knife", MISS), (RED, "knife", HIT)], [])


def test_corrected_dice_do_not_make_a_tapped_pair_count_twice(table):
    table.throw(HIT)
    table.tap(RED, "knife")
    table.enter(MISS)
    table.lay(red=KNIVES)
    table.throw(HIT)
    assert (table.plays, "has just played" in table.says) == ([(RED, "knife", MISS)], True)


def test_two_doubloons_named_after_a_sure_roll_take_one_tap(table):
    table.lay(red=DOUBLOONS)
    table.throw(HIT)
    table.choose("Cannon")
    assert table.plays == [(RED, "cannon", HIT)]


@pytest.mark.parametrize(
    ("before", "after", "sure", "offer"),
    [
        ([HIT], [], True, "Use 3 + 4"),
        ([], [HIT], False, "Use 3 + 4"),
        ([], [HIT, MISS], True, "Use 3 + 4"),
        ([], [(3,)], True, "The other is a 4"),
    ],
)
def test_naming_doubloons_neither_takes_nor_drops_a_roll_in_doubt(
    table, before, after, sure, offer
):
    for faces in before:
        table.throw(faces)
    table.lay(red=DOUBLOONS)
    for faces in after:
        table.throw(faces, sure)
    assert (table.says, table.offers) == ("Two doubloons! Red, tap their kind.", ["Ignore"])
    table.tap(RED, "cannon")
    assert table.plays == []
    table.choose(offer)
    assert (table.plays, table.view().proposal) == ([(RED, "cannon", HIT)], None)


@pytest.mark.parametrize(
    ("match", "ids", "words"),
    [
        (duel(), PRACTICE_IDS, "practice card"),
        (unopened(PRACTICE_BOX).play(GoFirst(RED)), STICKER_IDS, "from a real box"),
        (duel(), {"knife": 40}, "other game"),
    ],
)
def test_cards_of_another_deck_are_named_and_never_scored(match, ids, words):
    table = Sitting(match)
    table.lay(red=KNIVES, ids=ids)
    table.throw(HIT)
    assert (words in table.says, table.offers, table.plays) == (True, ["Ignore"], [])


def test_an_undone_reading_waits_for_a_tap_even_after_its_cards_have_gone(played):
    played.undo()
    played.lay(red=KNIVES)
    played.lay()
    assert played.plays == []
    played.choose("Use 1 + 2")
    assert played.plays == [(RED, "knife", MISS)]


def test_after_an_undo_a_new_throw_counts_by_itself(played):
    played.undo()
    played.throw(HIT)
    assert (played.plays, played.offers) == ([(RED, "knife", HIT)], [])


def test_redo_spends_the_pair_and_the_throw_again(played):
    played.undo()
    played.redo()
    assert played.offers == []
    played.throw(HIT)
    assert played.offers == SECOND_ROLL


@pytest.mark.parametrize(("answer", "offers"), [(0, FOR_RED), (1, ["Use 3 + 4", "Ignore"])])
def test_undo_gives_back_a_second_throw(played, answer, offers):
    played.throw(HIT)
    played.answer(answer)
    played.undo()
    assert played.offers == offers


def test_a_corrected_roll_replaces_the_play_and_keeps_the_pair_spent(played):
    played.play(play(RED, "knife", HIT), replaces_last=True)
    assert (played.plays, played.view().proposal) == ([(RED, "knife", HIT)], None)


def test_a_roll_used_instead_may_raise_the_lockers_question():
    table = Sitting(duel(*BOTH_HAVE_LOST))
    table.lay(red="locker locker")
    table.throw(MISS)
    table.throw(HIT)
    table.choose("Use this roll instead")
    table.choose("From beside Blue’s ship")
    assert (table.plays, table.offers) == ([(RED, "locker", HIT)], [])


def test_backing_out_of_the_lockers_question_keeps_the_roll():
    table = Sitting(duel(*BOTH_HAVE_LOST))
    table.lay(red="locker locker")
    table.throw(HIT)
    table.undo()
    assert table.offers == ["Use 3 + 4", "Ignore"]


def test_turns_played_while_a_question_is_open_are_booked_in_order():
    table = Sitting(duel(*BOTH_HAVE_LOST))
    for red, blue, dice in (("locker locker", "", HIT), ("", BOMBS, MISS), (KNIVES, BOMBS, HIT)):
        table.lay(red, blue)
        table.throw(dice)
    table.lay()
    table.choose("From beside Red’s ship")
    assert table.plays == [(RED, "locker", HIT), (BLUE, "bomb", MISS), (RED, "knife", HIT)]


def test_a_throw_after_the_win_does_not_count_when_the_win_is_undone():
    table = Sitting(duel({"crew": 3}, {"crew": 0, "ghost": True}))
    table.lay(red=KNIVES)
    table.throw(HIT)
    table.throw(MISS)
    table.undo()
    assert (table.plays, table.offers) == ([], ["Use 3 + 4", "Use 1 + 2", "Ignore"])


_END = st.one_of(
    st.sampled_from(["", KNIVES, "locker locker", "knife doubloon", "doubloon doubloon"]),
    st.lists(st.sampled_from(KINDS), max_size=4).map(" ".join),
)
_DOINGS = st.one_of(
    st.tuples(st.just("lay"), _END, _END),
    st.tuples(st.just("throw"), st.sampled_from([HIT, MISS, (4, 4)])),
    st.tuples(
        st.just("throw"), st.lists(st.integers(1, 6), max_size=3), st.booleans(), st.integers(0, 1)
    ),
    st.tuples(st.just("tap"), st.sampled_from([RED, BLUE]), st.sampled_from(ACTIONS)),
    st.sampled_from([("undo",), ("redo",), ("who",), ("press_next",), ("play", Next())]),
)


@given(st.sampled_from([unopened(), duel(*BOTH_HAVE_LOST)]), st.lists(_DOINGS, max_size=40))
def test_whatever_happens_every_throw_is_counted_once_or_shown(match, doings):
    table, throws = Sitting(match), 0
    for verb, *values in doings:
        steps = table.match.steps
        getattr(table, verb)(*values)
        throws += verb == "throw"
        assert table.says
        assert len(table.plays) <= throws
        if verb == "throw" and not table.match.result.over:
            assert table.match.steps != steps or table.offers


def test_a_pair_that_is_known_by_its_print_is_played_like_a_stickered_one(table):
    stickered = Sitting()
    for sitting, keys in ((table, PRINTED_KEYS), (stickered, STICKER_IDS)):
        sitting.lay(red=KNIVES, ids=keys)
        sitting.throw(MISS)
    assert (len(table.plays), table.plays) == (1, stickered.plays)


def test_a_pair_that_the_recogniser_doubts_is_not_played(table):
    table.lay(red=KNIVES, ids={"knife": "?1"})
    table.throw(HIT)
    assert (table.plays, "has not been taught" in table.says) == ([], True)
