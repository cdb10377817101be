"""Amending solo serves. MEAL pays 15, and a tea cools through +3, +1, −1 and −4."""

from companion.high_teas.ledger import Amend
from companion.high_teas.practice import PRACTICE
from companion.high_teas.serving import Payout
from companion.high_teas.solo.amending import other_teas
from companion.high_teas.solo.intents import AmendTea, NameTea
from tests.solo.playing import MEAL, Solo


def track(game):
    return dict(zip((cup.number for cup in game.state.track), game.heats, strict=True))


def test_another_tea_pays_by_its_heat_at_the_time_and_the_first_comes_back_cooled():
    game = Solo(3)
    game.serve(1)
    game.skip()
    before = game.state
    game.play(AmendTea(0, 3))
    assert (game.state.doubloons, game.state.served) == (15 + 3, 1)
    assert track(game) == {1: -4, 2: -1, 4: 3}
    game.undo()
    assert game.state == before


def test_the_first_tea_stays_away_if_it_would_have_gone_cold():
    game = Solo(4)
    game.serve(1)
    game.skip()
    game.play(AmendTea(0, 4))
    assert (game.state.doubloons, game.state.lost) == (15 + 3, 1)
    assert track(game) == {2: -4, 3: -1, 5: 3}


def test_two_serves_whose_teas_were_mixed_up_change_places():
    game = Solo(2)
    game.serve(1)
    game.skip()
    game.serve(1)
    game.play(AmendTea(0, 2))
    pays = [paid.doubloons for paid in game.state.ledger.standing("serve").values()]
    assert (pays, track(game)) == ([15 + 3, 15 - 1], {3: 3})


def test_only_a_tea_that_lay_there_at_the_time_can_be_chosen():
    game = Solo(2)
    game.serve(1)
    game.skip()
    assert [cup.number for cup, _paid in other_teas(game.state, 0)] == [2]
    game.play(AmendTea(0, 3))
    assert (game.asked[0], game.state.doubloons) == ("That tea is not on the track.", 15 + 1)


def test_a_struck_serve_cannot_come_back_past_the_rounds_limit_unasked():
    game = Solo(5)  # C stands in one of the two Quarters spaces
    game.serve(0)
    line = len(game.state.ledger.lines) - 1
    game.play(Amend(line, strike=True))
    game.serve(0)
    game.play(Amend(line, meal=MEAL))
    assert game.asked[0] == "Each pirate in the Quarters has already served in round 5."
    assert game.state.served == 1
    game.choose("Score it anyway")
    assert game.state.ledger.payment(line).overruled == ("serve-limit",)


def test_figures_below_a_named_teas_combo_are_refused_when_entered_and_when_amended():
    game, flavor_only = Solo(), Payout(bounty=2, dishes=(1, 2, 3))
    refusal = "A solo serve must be a combo, and tea 1's bounty is 5."
    game.play(NameTea(1, PRACTICE.cards["84"]))
    game.serve(1, flavor_only)
    assert (game.asked[0], game.state.served) == (refusal, 0)
    game.dismiss()
    game.serve(1, flavor_only.replace(bounty=5))
    game.play(Amend(0, meal=flavor_only))
    assert (game.asked[0], game.state.doubloons) == (refusal, 5 + 6 + 3)
    game.choose("Score it anyway")
    assert (game.state.doubloons, game.state.ledger.payment(0).overruled) == (11, ("below-combo",))
