import pytest

from companion.game import Player
from companion.high_teas.ledger import Adjust, Amend
from companion.high_teas.solo.challenges import CHALLENGES, Shelf, shelves
from companion.high_teas.solo.intents import ScoreServe
from tests.solo.playing import MEAL, Solo
from tests.solo.test_rounds import OWN_BOARD
from ui.text.solo import challenge_name


def finished(teas=5, doubloons=40, gear="Cannon, Monkey, Parrot", reheated=True, **setup):
    game = Solo(0, **setup)
    for round in range(9):
        game.skip()
        if round < teas:
            game.play(ScoreServe(MEAL, over_limit=True))
    game.play(Adjust(0, doubloons - game.state.doubloons))
    game.match_table(reheated=reheated)
    game.skip()
    if teas >= 5:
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
    assert met(finished(9, 120, "None at all", reheated=False)) == set(CHALLENGES)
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
    assert (hearts.games, hearts.wins, hearts.best_score) == (3, 2, 70)
