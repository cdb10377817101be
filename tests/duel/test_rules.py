import pytest
from pydantic import ValidationError

from companion.duel import GAME
from companion.duel.box import BoxFigures
from companion.duel.cards import winning_rolls
from companion.duel.intents import EndEarly, GoFirst, MatchTable, RollForFirst
from companion.duel.state import Ship
from companion.game import Next, Refusal
from tests.duel.duels import (
    BLUE,
    BOX,
    DOUBLE_HIT,
    DOUBLE_MISS,
    HIT,
    MISS,
    RED,
    VOICE,
    duel,
    play,
    unopened,
)

LONE_GHOST = {"crew": 0, "ghost": True}


def test_the_higher_opening_roll_goes_first_and_a_tie_is_rolled_again():
    match = unopened().play(RollForFirst((3, 3))).play(RollForFirst((2, 4)))
    assert VOICE.say(GAME.prompt(match.state).todo) == "A tie! Red, roll again."
    match = match.play(RollForFirst((1, 1))).play(RollForFirst((1, 2)))
    assert match.state.mover == BLUE
    assert match.state.ships == (Ship(crew=3), Ship(crew=3)), "opening doubles win no gold"


@pytest.mark.parametrize("weapon", ["knife", "pistol", "bomb", "cannon"])
def test_a_weapon_lays_a_pirate_beside_the_attackers_ship(weapon):
    ships = duel().play(play(RED, weapon, HIT)).state.ships
    assert ships == (Ship(crew=3, lost=1), Ship(crew=2, damage=int(weapon == "cannon")))


def test_a_miss_only_ends_the_turn():
    state = duel().play(play(RED, "cannon", MISS)).state
    assert (state.ships, state.mover) == (duel().state.ships, BLUE)


@pytest.mark.parametrize("crew", [1, 4])
def test_the_fourth_cannon_hit_sinks_whatever_crew_remains_and_bypasses_the_ghost(crew):
    match = duel({"crew": 2}, {"crew": crew, "damage": 3}).play(play(RED, "cannon", DOUBLE_HIT))
    assert (match.state.ended.how, match.result.winners) == ("sunk", (RED,))
    assert not any(ship.ghost or ship.gold for ship in match.state.ships)


def test_a_deserter_stands_on_the_other_ship():
    assert duel().play(play(RED, "desertion", HIT)).state.ships == (Ship(crew=4), Ship(crew=2))


def test_the_locker_asks_which_pirate_only_when_there_is_a_choice():
    both = duel({"crew": 2, "lost": 1}, {"crew": 2, "lost": 1})
    from_red, from_blue = (both.play(a.intent) for a in both.play(play(RED, "locker", HIT)).answers)
    assert from_blue.state.ships == (Ship(crew=3, lost=1), Ship(crew=2))
    assert from_red.state.ships == (Ship(crew=3), Ship(crew=2, lost=1))
    assert both.play(play(RED, "locker", MISS)).state.mover == BLUE
    one = duel({"crew": 2}, {"crew": 3, "lost": 1}).play(play(RED, "locker", HIT))
    assert one.state.ships == (Ship(crew=3), Ship(crew=3))


def test_with_nobody_lost_only_the_lockers_doubles_matter():
    ships = duel().play(play(RED, "locker", DOUBLE_HIT)).state.ships
    assert ships == (Ship(crew=3, gold=True), Ship(crew=3))


def test_doubles_take_the_gold_and_its_card_even_on_a_miss():
    match, hands = duel(), []
    for seat in (RED, RED, BLUE):
        match = match.play(play(seat, "knife", DOUBLE_MISS))
        hands.append([ship.hand for ship in match.state.ships])
    assert hands == [[6, 5], [6, 5], [5, 6]]


@pytest.mark.parametrize("action", ["knife", "desertion"])
def test_the_first_crew_to_fall_gets_the_ghost_and_a_small_hand(action):
    match = duel({"crew": 3}, {"crew": 1}).play(play(RED, action, HIT))
    blue = match.state.ships[BLUE]
    assert (blue.ghost, blue.hand, match.result.over) == (True, 3, False)
    assert match.play(play(BLUE, "knife", DOUBLE_MISS)).state.ships[BLUE].hand == 4


def test_the_ghost_stays_aboard_and_is_the_last_to_be_lost():
    match = duel({"crew": 3}, LONE_GHOST).play(play(BLUE, "desertion", HIT))
    assert (match.state.ships[BLUE].crew, match.state.ships[BLUE].hand) == (1, 3)
    match = match.play(play(RED, "bomb", HIT))
    assert not match.result.over
    assert match.play(play(RED, "bomb", HIT)).result.winners == (RED,)


def test_the_second_crew_to_fall_loses_outright():
    match = duel(LONE_GHOST, {"crew": 1}).play(play(RED, "pistol", HIT))
    assert (match.state.ended.how, match.result.winners) == ("crew-lost", (RED,))


@pytest.mark.parametrize("deserts", [True, False])
def test_a_house_rule_says_whether_a_lone_ghost_deserts(deserts):
    match = duel({"crew": 3}, LONE_GHOST, ghost_deserts=deserts)
    assert match.play(play(RED, "desertion", HIT)).result.over == deserts


def test_playing_out_of_turn_books_the_other_players_pass():
    match = duel().play(Next()).play(play(RED, "knife", HIT))
    lines = [VOICE.say(row.note) for row in GAME.ledger(match.state)]
    assert lines == [
        "Sets sail with 3 pirates",
        "Sets sail with 3 pirates",
        "Red goes first",
        "Red passes",
        "Blue passes",
        "Knives, 3 + 4 = 7: takes a pirate",
        "Loses a pirate",
    ]
    assert match.undo().state.mover == BLUE


@pytest.mark.parametrize(
    ("ghost_scores", "scores", "winners"), [(True, (5, 7), (BLUE,)), (False, (5, 5), ())]
)
def test_an_early_end_is_decided_on_victory_points(ghost_scores, scores, winners):
    red = {"crew": 2, "lost": 1, "damage": 3}
    blue = {"crew": 1, "lost": 2, "gold": True, "ghost": True}
    result = duel(red, blue, ghost_scores=ghost_scores).play(EndEarly()).result
    assert (result.over, result.scores, result.winners) == (True, scores, winners)


def test_a_list_says_all_that_is_to_be_moved():
    match = duel({"crew": 3}, {"crew": 1, "gold": True}).play(play(RED, "cannon", DOUBLE_HIT))
    assert [words for _icon, words in VOICE.chores(match.state.last_play)] == [
        "Lay a pirate of Blue’s beside Red’s ship",
        "Blue’s damage goes to 1",
        "The ghost boards Blue’s ship",
        "Red takes the gold",
        "Blue discards down to 3",
        "Red draws up to 6",
    ]


def test_matching_the_table_is_one_step_that_questions_a_wrong_count_of_pirates():
    ships = (Ship(crew=1, ghost=True), Ship(crew=3, lost=1, damage=2))
    refusal = duel().play(MatchTable(ships, BLUE))
    assert "5 pirates" in VOICE.say(refusal.note)
    match = duel().play(refusal.answers[0].intent)
    assert (match.state.ships, match.state.mover) == (ships, BLUE)
    assert match.undo().state == duel().state


@pytest.mark.parametrize(
    ("intent", "code"),
    [
        (MatchTable((Ship(crew=3, gold=True),) * 2, RED), "only-one"),
        (MatchTable((Ship(crew=0), Ship(crew=6)), RED), "ship-beaten"),
        (MatchTable((Ship(crew=18),) * 2, RED), "too-many-pirates"),
        (MatchTable((Ship(crew=3),) * 2, 2), "no-such-player"),
        (play(RED, "knife", (0, 7)), "no-such-face"),
        (GoFirst(BLUE), "already-begun"),
    ],
)
def test_an_impossible_move_cannot_be_overruled(intent, code):
    refusal = duel().play(intent)
    assert isinstance(refusal, Refusal)
    assert (refusal.note.code, [answer.intent for answer in refusal.answers]) == (code, [None])
    assert VOICE.say(refusal.note)


def test_nothing_is_played_after_the_end():
    assert duel().play(EndEarly()).play(play(RED, "knife", HIT)).note.code == "game-over"


@pytest.mark.parametrize(("totals", "cause"), [((), "no winning totals for bomb"), ((13,), "12")])
def test_a_box_needs_totals_that_two_dice_can_make(totals, cause):
    with pytest.raises(ValidationError, match=cause):
        BoxFigures(crew=3, totals=BOX.totals | {"bomb": totals})


def test_odds_count_the_rolls_of_two_dice():
    assert [winning_rolls(totals) for totals in ([7], [2, 12], range(2, 13))] == [6, 2, 36]
