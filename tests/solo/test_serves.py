import pytest

from companion.high_teas.ledger import Amend
from companion.high_teas.practice import PRACTICE
from companion.high_teas.serving import Payout
from companion.high_teas.solo import dealt
from companion.high_teas.solo.intents import NameTea, PlacePirate, ScoreServe
from companion.high_teas.solo.state import SoloSetup
from tests.solo.playing import MEAL, PLAYER, Solo

TEA, OTHER_TEA, STAR_TEA = 84, 93, 94
COMBO = ([TEA], [14], [34], [56])  # bounty 5, with dishes worth 3, 2 and 3
ONLY_FLAVORS = ([TEA], [14], [17], [20])


def named(game):
    return [cup.tea for cup in game.state.track]


@pytest.mark.parametrize(("place", "pays"), [(1, 11), (2, 14), (3, 16), (4, 18)])
def test_the_app_applies_the_temperature_and_the_tea_leaves(place, pays):
    game = Solo(4)
    game.serve(place)
    assert (game.state.doubloons, game.state.served, len(game.heats)) == (pays, 1, 3)
    assert game.state.pirates == (6,)


def test_a_cold_serve_never_costs_money():
    game = Solo(4)
    game.serve(1, Payout(bounty=1, dishes=(0, 1, 0)))
    assert (game.state.doubloons, game.state.served) == (0, 1)


def test_a_third_serve_is_first_offered_in_the_next_round_at_that_rounds_temperature():
    game = Solo(3)
    for _ in range(3):
        game.serve()
    assert game.asked[1:] == ["Start round 4 and score it", "Score it anyway", "Go back"]
    game.press_next()
    assert (game.state.round, game.state.doubloons) == (4, 14 + 16 + 16)
    game.undo()
    assert (game.state.round, game.state.doubloons) == (3, 14 + 16)


@pytest.mark.parametrize(("round", "spaces"), [(4, (0, 1)), (6, (0, 1)), (9, (3, 4))])
def test_the_next_round_is_not_offered_when_the_serve_would_fail_there_too(round, spaces):
    """The tea would have fallen off, the Quarters would be full, or the game would be over."""
    game = Solo(round)
    for space in spaces:
        game.play(PlacePirate(space))
    game.serve(1 if round == 4 else 4)
    while game.asked[0].endswith("what does your pirate do?"):
        game.choose("Gear or pass")
    assert game.asked[1:] == ["Score it anyway", "Go back"]
    game.choose("Score it anyway")
    assert game.state.serves_this_round[0].overruled == ("serve-limit",)


def test_a_forgotten_reheat_is_asked_for_before_the_serve_is_priced():
    game = Solo(4)
    game.play(PlacePirate(0))
    game.serve(1)
    game.choose("Reheat")
    game.choose("Tea 1 (−4) to +1")
    assert game.state.doubloons == 16


def test_when_several_teas_could_be_the_one_it_asks():
    game = Solo(2)
    game.play(ScoreServe(MEAL))
    assert game.asked[1:] == ["Tea 1 (+1) pays 16", "Tea 2 (+3) pays 18", "Go back"]


def test_a_tea_that_is_not_on_the_track_can_be_allowed():
    game = Solo()
    game.serve()
    game.play(ScoreServe(MEAL))
    game.choose("Allow it at +3: 18")
    assert (game.state.doubloons, game.state.served, game.state.deck) == (36, 2, 8)


def test_an_amended_serve_keeps_its_temperature_and_a_struck_one_is_no_tea_served():
    game = Solo(3)
    game.serve()
    game.skip()
    game.play(Amend(0, meal=Payout(bounty=5, dishes=(1, 1, 1))))
    assert game.state.doubloons == 7
    game.play(Amend(0, strike=True))
    assert (game.state.doubloons, game.state.served, game.state.lost) == (0, 0, 1)


def test_nothing_is_served_after_the_end():
    game = Solo(10)
    game.serve()
    assert "no final serves" in game.asked[0]


def test_a_lone_tea_names_the_newest_unnamed_tea_once_and_never_blocks_next():
    game = Solo(2)
    game.lay([TEA])
    assert named(game) == [None, PRACTICE.cards[str(TEA)]]
    for space in (4, 5):
        game.play(PlacePirate(space))
    game.press_next()
    assert (game.state.round, named(game)) == (3, [None, PRACTICE.cards[str(TEA)], None])
    game.lay([OTHER_TEA])
    assert named(game)[2] == PRACTICE.cards[str(OTHER_TEA)]


def test_an_undone_name_waits_for_a_tap_and_next_passes_it_by():
    game = Solo()
    for space in (4, 5):
        game.play(PlacePirate(space))
    game.lay([TEA])
    game.undo()
    game.press_next()
    assert (game.state.round, named(game)) == (2, [None, None])


def test_a_tea_of_the_other_deck_or_one_that_has_left_names_nothing():
    game = Solo()
    game.lay([STAR_TEA])
    assert (game.asked[0], named(game)) == ("That tea is not marked Hearts.", [None])
    game.lay([TEA])
    game.skip(4)
    assert (game.asked[0], any(named(game))) == ("That tea has left the game.", False)


def test_a_named_tea_is_served_by_next_alone_and_only_once():
    game = Solo()
    game.lay([TEA])
    game.skip(2)
    game.lay(*COMBO)
    game.press_next()
    assert (game.state.doubloons, game.heats) == (13 - 1, [1, 3])
    assert game.asked == ["These cards are scored. Clear the mat."]


def test_a_tea_named_by_touch_is_known_to_the_camera():
    game = Solo(2)
    game.play(NameTea(1, PRACTICE.cards[str(TEA)].replace(flavor_bounty=0, parrot=None, deck=None)))
    game.lay(*COMBO)
    game.press_next()
    assert game.state.doubloons == 13 + 1


def test_an_old_tea_laid_ahead_of_its_dishes_is_not_taken_for_the_newest():
    game = Solo(3)
    game.lay([TEA])
    game.lay(*COMBO)
    game.press_next()
    assert game.state.served == 0
    game.choose("Tea 1 (−1) pays 12")
    assert (game.state.doubloons, named(game)) == (12, [None, None])


def test_a_serve_below_a_combo_is_refused_and_can_be_overruled():
    game = Solo()
    game.lay(*ONLY_FLAVORS)
    game.press_next()
    assert game.state.served == 0
    assert game.asked[0].startswith("A solo serve must be a combo.")
    game.choose("Score it anyway")
    game.choose("Allow it: Combo, 17")
    assert game.state.serves_this_round[0].overruled == ("combo-needed",)


def test_a_lone_dish_is_no_parrot_sale():
    game = Solo()
    game.lay([14])
    assert game.asked == ["Waiting for dish 2.", "Ignore"]


def test_a_lost_tea_is_not_served_as_the_only_unnamed_one():
    game = Solo()
    for tea in range(TEA, TEA + 4):
        game.lay([tea])
        game.lay()
        game.skip()
    game.lay(*COMBO)
    game.press_next()
    assert (game.asked[0], game.state.served) == ("That tea has left the game.", 0)
    game.choose("Score it anyway")
    game.choose("Allow it at −4: 9")
    assert (game.state.doubloons, game.heats) == (13 - 4, [-4, -1, 1, 3])


def test_a_served_tea_that_is_laid_again_is_not_served_twice():
    game = Solo(2)
    game.lay(*COMBO)
    game.choose("Tea 1 (+1) pays 14")
    game.lay()
    game.lay(*COMBO)
    game.press_next()
    assert (game.asked[0], game.state.served) == ("That tea has left the game.", 1)


def test_a_tea_of_the_other_deck_is_served_only_by_choice():
    game = Solo(deck="stars")
    game.lay(*COMBO)
    game.press_next()
    assert (game.asked[0], game.state.served) == ("That tea is not marked Stars.", 0)
    game.choose("Score it anyway")
    game.choose("Tea 1 (+3) pays 16")
    assert (game.state.doubloons, game.heats) == (16, [])


def test_starting_the_next_round_to_serve_warns_of_the_tea_that_it_loses():
    game = Solo(4)
    for _ in range(3):
        game.serve(2)
    assert game.asked[0].endswith("After this round you lose tea 1.")
    assert game.asked[1] == "Start round 5 and score it"


def test_a_dealt_game_serves_the_card_that_was_poured_whatever_it_is_named():
    state = dealt.deal(SoloSetup(players=(PLAYER,)), seed=14)
    poured, hand = state.track[0].tea, list(PRACTICE.dishes)[::4]
    (naming,) = dealt.decide(state, NameTea(1, poured.replace(combo_bounty=99)))
    assert dealt.apply(state, naming).best_with(hand).tea == poured
