import pytest
from pydantic import ValidationError

from companion.high_teas.ships import Space
from companion.high_teas.solo.board import PRACTICE_BOARD, Board, possible_counts
from companion.high_teas.solo.intents import LiftPirate, PlacePirate, UseHold
from companion.high_teas.solo.matching import cooled
from companion.high_teas.solo.prompts import actions, chores
from companion.high_teas.solo.state import Cup
from tests.solo.playing import VOICE, Solo

OWN_BOARD = Board(
    spaces=(Space("hold"), *[Space("galley")] * 4, Space("quarters")),
    ship_starts=(0, 1, 3),
    pantry_starts=(0, 3, 4),
    temperatures=(3, 0, -2, -4),
)


def in_the_hold(round, choice, **options):
    game = Solo(round, **options)
    space = game.state.free_spaces("hold")[0]
    game.play(PlacePirate(space))
    game.play(UseHold(space, choice))
    return game


def test_steals_stand_in_ship_order_among_the_pirates_actions():
    game = Solo(own_board=OWN_BOARD)
    game.play(PlacePirate(5))
    game.play(PlacePirate(2))
    assert [VOICE.say(action.note) for action in actions(game.state)] == [
        "Stolen: discard Pantry slot 4",
        "Take what your Galley space shows",
        "Stolen: discard Pantry slot 5",
        "To serve, tap the tea or lay the cards",
    ]


def test_both_loops_move_and_wrap():
    game = Solo(4, own_board=OWN_BOARD)
    assert (game.state.ship, game.state.pantry) == ((3, 4, 0), (3, 1, 2))


@pytest.mark.parametrize("space", [0, 2, 4, 8, -1])
def test_an_occupied_space_cannot_be_chosen(space):
    game = Solo()
    game.play(PlacePirate(4))
    game.play(PlacePirate(space))
    assert game.asked == ["That space is not free.", "Go back"]
    assert game.state.pirates == (4,)


def test_a_third_pirate_starts_the_next_round_or_moves_one():
    game = Solo()
    for space in (3, 4, 5):
        game.play(PlacePirate(space))
    assert game.asked[1] == "Start round 2 and go there"
    game.choose("Move the pirate from Galley, 1st space")
    assert game.state.pirates == (4, 5)
    game.play(PlacePirate(6))
    game.press_next()
    assert (game.state.round, game.state.pirates) == (2, (6,))


def test_a_pirate_that_has_acted_stays():
    game = in_the_hold(2, "pour")
    game.play(LiftPirate(0))
    assert game.state.pirates == (0,)


def test_teas_cool_share_spaces_and_fall_off():
    game = Solo(2, tea_rounds=[2])
    assert game.heats == [1, 3, 3]
    game.skip(2)
    assert game.heats == [-4, -1, -1, 1, 3]
    game.skip()
    assert (game.heats, game.state.lost, game.state.deck) == ([-4, -4, -1, 1, 3], 1, 4)
    assert [cup.number for cup in game.state.track] == [2, 3, 4, 5, 6]


def test_clean_up_is_a_short_list_that_says_where_stolen_dishes_go():
    assert chores(Solo().state) == []
    assert [*map(VOICE.say, chores(Solo(5, tea_rounds=[5]).state))] == [
        "Box tea 1. Turn up teas 5 and 6.",
        "Stolen dishes go to the discard pile.",
        "Refill the Pantry. Keep 7 cards, 5 gear.",
    ]


def test_next_asks_about_a_pirate_in_the_quarters_who_has_not_served():
    game = Solo(2)
    for space in (6, 7):
        game.play(PlacePirate(space))
    game.serve()
    game.press_next()
    assert game.asked[0].startswith("A pirate in the Quarters has not served.")
    game.choose("Go back")
    assert game.state.round == 2
    game.press_next()
    game.choose("No serve: end the round")
    assert (game.state.round, game.state.served) == (3, 1)


def test_next_asks_nothing_once_every_pirate_in_the_quarters_has_served():
    game = Solo(2)
    for space in (5, 6):
        game.play(PlacePirate(space))
    game.serve()
    game.press_next()
    assert (game.asked, game.state.round) == (None, 3)


def test_next_warns_before_a_tea_is_lost():
    game = Solo(4)
    game.play(PlacePirate(6))
    game.play(PlacePirate(7))
    assert VOICE.say(game.view().next) == "Round 5, losing tea 1"


def test_a_tea_tile_in_round_one_pours_a_second_tea():
    assert Solo(tea_rounds=[1]).heats == [3, 3]


def test_an_empty_deck_pours_nothing_by_tile_clean_up_or_hold():
    game = Solo(8, tea_rounds=[1, 2, 8])
    assert (game.state.deck, game.heats) == (0, [-4, -1, 1, 3])
    game.play(PlacePirate(2))
    game.play(UseHold(2, "pour"))
    assert game.asked[0] == "The Tea deck is empty."
    game.skip()
    assert game.heats == [-4, -1, 1]


@pytest.mark.parametrize(
    ("answer", "heats"),
    [
        ("Tea 1 (−4) to +1", [1, -1, 1, 3]),
        ("Tea 2 (−1) to +3", [-4, 3, 1, 3]),
        ("Tea 3 (+1) to +3", [-4, -1, 3, 3]),
    ],
)
def test_a_reheated_tea_gains_two_spaces_at_most_and_keeps_its_place(answer, heats):
    game = in_the_hold(4, "reheat")
    assert len(game.asked) == 5  # the hottest tea is not offered
    game.choose(answer)
    assert game.heats == heats


def test_the_only_cool_tea_is_reheated_without_asking():
    assert in_the_hold(2, "reheat").heats == [3, 3]


def test_a_pirate_does_one_thing_in_the_hold():
    game = in_the_hold(2, "pour")
    game.play(UseHold(0, "pour"))
    assert game.heats == [1, 3, 3]


def test_three_buttons_play_the_set_up_and_a_round():
    game = Solo(0)

    def pick(steps):
        game.press_next()
        for _ in range(steps):
            game.who()
        game.press_next()

    pick(3)  # round 3 has a tile
    for _ in range(9):
        game.who()
    game.press_next()  # and no other
    game.skip()
    pick(1)  # Hold 1
    pick(1)  # Galley 2
    pick(1)  # pour
    game.press_next()
    assert (game.state.round, game.heats) == (3, [-1, 1, 1, 3, 3])


def test_matching_the_table_is_one_ledger_line_that_can_be_undone():
    game = Solo(2)
    before = game.state
    game.match_table(round=7, ship=(7, 2, 4), track=(Cup(number=5, space=3),), deck=2)
    assert (game.state.round, game.heats, game.state.lost) == (7, [-4], 7)
    assert [VOICE.say(row.note) for row in game.state.ledger.rows()] == [
        "Matched to the table: round 7"
    ]
    game.skip()
    assert (game.state.ship, game.heats) == ((0, 3, 5), [3])
    game.undo()
    game.undo()
    assert game.state == before


@pytest.mark.parametrize("changes", [{"ship": (1, 1, 2)}, {"pantry": (0, 1, 5)}, {"deck": 10}])
def test_an_impossible_table_is_not_matched(changes):
    game = Solo()
    before = game.state
    game.match_table(**changes)
    assert game.asked and game.state == before


@pytest.mark.parametrize(
    "changes",
    [
        {"ship_starts": (0, 0, 1)},
        {"pantry_starts": (0, 1, 5)},
        {"spaces": PRACTICE_BOARD.spaces[::-1]},
        {"spaces": PRACTICE_BOARD.spaces[:6]},
        {"temperatures": (4, 0, 0, 0)},
    ],
)
def test_an_impossible_board_is_refused(changes):
    with pytest.raises(ValidationError):
        PRACTICE_BOARD.replace(**changes)


def test_starting_the_next_round_with_a_third_pirate_warns_of_the_tea_that_it_loses():
    game = Solo(4)
    for space in (6, 7, 0):
        game.play(PlacePirate(space))
    assert game.asked[:2] == [
        "Both pirates are already placed in round 4. After this round you lose tea 1.",
        "Start round 5 and go there",
    ]


@pytest.mark.parametrize(
    ("place", "said", "space", "reheated"),
    [(4, True, 1, True), (4, False, 1, False), (1, False, 0, True)],
)
def test_matching_a_temperature_forgets_no_reheat(place, said, space, reheated):
    state = Solo(4).state
    layout = cooled(state, state.layout, state.track[place - 1], said)
    assert (layout.track[place - 1].space, layout.reheated) == (space, reheated)


def test_counting_a_boards_spaces_leaves_room_for_every_compartment():
    counts = {"hold": 10, "galley": 0, "quarters": 0}
    assert [max(possible_counts(counts, room)) for room in counts] == [10, 1, 1]
