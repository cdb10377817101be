import pytest

from companion.game import Player
from companion.high_teas.ledger import Adjust, Amend
from companion.high_teas.serving import Payout
from companion.high_teas.solo.challenges import CHALLENGES, progress
from companion.high_teas.solo.intents import PlacePirate, TickGear
from companion.high_teas.solo.trophies import Shelf, shelves
from tests.solo.playing import PLAYER, Solo
from tests.solo.test_rounds import OWN_BOARD
from ui.text.solo import challenge_name


def served(teas=5, doubloons=40, **setup):
    """A game in round 9, whose teas were served fairly for this much in all."""
    game = Solo(0, **setup)
    pays = [doubloons // teas + (at < doubloons % teas) for at in range(teas)]
    for _ in range(9):
        game.skip()
        for _ in game.state.free_spaces("quarters"):
            if pays and game.state.track:
                game.serve(0, Payout.total(pays.pop() - game.heats[-1]))
    assert (game.state.served, game.state.doubloons) == (teas, doubloons)
    return game


def finished(teas=5, doubloons=40, gear="Cannon, Monkey, Parrot", reheated=True, **setup):
    return ended(served(teas, doubloons, **setup), gear, reheated)


def ended(game, gear="Cannon, Monkey, Parrot", reheated=True):
    game.match_table(reheated=reheated)
    game.skip()
    if game.state.served >= 5:
        game.choose(gear)
    assert game.asked is None
    return game


def met(game):
    return set(game.match.result.feats["challenges"])


def test_four_teas_lose_and_meet_no_challenge_but_keep_their_score():
    game = finished(4, 130, reheated=False)
    result = game.match.result
    assert (result.over, result.winners, result.scores, met(game)) == (True, (), (130,), set())


@pytest.mark.parametrize(
    ("how", "challenges"),
    [
        ({"doubloons": 49}, ""),
        ({"doubloons": 65}, "doubloons-50 doubloons-65"),
        ({"teas": 7}, "teas-6 teas-7"),
        ({"reheated": False}, "no-reheat"),
        ({"gear": "Monkey"}, "no-cannon no-parrot"),
        ({"gear": "None at all"}, "no-cannon no-monkey no-parrot no-gear"),
        ({"gear": "Not sure"}, ""),
    ],
)
def test_a_win_meets_just_the_challenges_that_it_earned(how, challenges):
    assert met(finished(**how)) == {"win", *challenges.split()}


def test_a_perfect_game_meets_all_sixteen():
    assert met(finished(9, 120, "None at all", reheated=False, tea_rounds=[1])) == set(CHALLENGES)
    assert len(set(map(challenge_name, CHALLENGES))) == 16


def test_undoing_the_end_or_striking_a_serve_takes_the_trophies_back():
    game = finished()
    game.undo()
    assert not met(game)
    game.redo()
    game.play(Amend(0, strike=True))
    assert (met(game), game.match.result.winners) == (set(), ())


def test_trophies_are_kept_by_player_deck_and_board():
    zoe, red = Player(color="red", name="Zoë"), Player(color="red")
    games = [
        (zoe, finished(doubloons=50)),
        (Player(color="blue", name="ZOË"), finished(6)),
        (zoe, finished(2, 70)),
        (zoe, Solo()),
        (zoe, finished(deck="stars")),
        (zoe, finished(own_board=OWN_BOARD)),
        (red, finished(1)),
    ]
    found = shelves((player, game.match.result) for player, game in games)
    assert {shelf: trophies.challenges for shelf, trophies in found.items()} == {
        Shelf("name:zoë", "hearts", practice=True): {"win", "doubloons-50", "teas-6"},
        Shelf("name:zoë", "stars", practice=True): {"win"},
        Shelf("name:zoë", "hearts", practice=False): {"win"},
        Shelf("color:red", "hearts", practice=True): set(),
    }
    hearts = found[Shelf("name:zoë", "hearts", practice=True)]
    assert (hearts.games, hearts.wins, hearts.best_score) == (3, 2, 50)  # the 70 was a loss


@pytest.mark.parametrize(
    ("move", "score", "earned"),
    [
        (Adjust(0, 30), 79, 49),
        (Amend(0, doubloons=40), 80, 49),  # the first serve paid 9
        (Adjust(0, -4), 45, 45),
    ],
)
def test_added_doubloons_win_no_trophy_and_set_no_best(move, score, earned):
    game = served(5, 49)
    game.play(move)
    result = ended(game).match.result
    assert (result.scores, met(game)) == ((score,), {"win"})
    assert shelves([(PLAYER, result)])[Shelf.of(game.state)].best_score == earned


@pytest.mark.parametrize(("fair", "challenges", "best"), [(4, set(), None), (5, {"win"}, 45)])
def test_an_overruled_serve_counts_for_no_trophy_even_once_amended(fair, challenges, best):
    game = served(fair, 45)
    game.play(PlacePirate(3))
    game.play(PlacePirate(4))
    game.serve(0, over_limit=True)
    game.play(Amend(len(game.state.ledger.lines) - 1, meal=Payout.total(20)))
    result = ended(game).match.result
    assert (result.scores, result.winners, met(game)) == ((45 + 20 + 3,), (0,), challenges)
    assert shelves([(PLAYER, result)])[Shelf.of(game.state)].best_score == best


def test_ticked_gear_breaks_its_challenge_at_once_and_lights_the_last_answer():
    game = served()
    game.play(TickGear("monkey"))
    broken = [one for one in CHALLENGES if progress(game.state, one).broken]
    assert broken == ["no-monkey", "no-gear"]
    game.skip()
    assert game.asked[1] == "Monkey"
    assert "None at all" not in game.asked
    game.press_next()
    assert met(game) == {"win", "no-reheat", "no-cannon", "no-parrot"}


def test_with_all_the_gear_ticked_a_win_asks_nothing():
    game = served()
    for gear in ("cannon", "monkey", "parrot"):
        game.play(TickGear(gear))
    game.skip()
    assert (game.asked, met(game)) == (None, {"win", "no-reheat"})
