"""The duel's pages, with no window."""

import numpy as np
import pytest

from companion.duel.box import PRACTICE_BOX
from companion.duel.intents import EndEarly, GoFirst
from companion.sightings import Die, Roll, Unread
from companion.store.home import Home
from companion.store.logs import read_log
from companion.taught_faces import TaughtFaces
from hw.cameras import Frame
from hw.cameras.camera import FRAMES_PER_S
from tests.duel.duels import BLUE, HIT, RED, duel, play, unopened
from tests.duel.test_ledger import FROZEN
from tests.pages import at_the_table
from tests.store.helpers import store
from ui.demo.dice import paint_dice
from ui.demo.duel import lay_pair, place_dice
from ui.demo.table import render_table
from ui.station.consumers.game import GameConsumer
from ui.station.consumers.veil import veiled
from vision.mat.reader import read_mat


@pytest.fixture
def table(home):
    with at_the_table(home) as player:
        yield player


def sit_down(table, match):
    table.presenter.run(lambda: table.station.take_up(match)).result()
    table.tap("resume")


def throw(table, *faces, unread=0):
    dice = tuple(Die(face, (0, 0, 40, 40), 0.99) for face in faces)
    roll = Roll(dice, not unread, (Unread((50, 0, 40, 40)),) * unread)
    table.presenter.run(lambda: table.station.apply(roll)).result()


def last_play(table):
    played = table.station.snapshot.session.match.state.last_play
    return played and (played.pair.seat, played.pair.action, played.dice)


def test_the_table_says_how_to_set_up_and_that_cards_may_be_swapped(table):
    table.tap("new-duel", "start-practice")
    assert table.text("set-up") == (
        "Put 3 pirates on each ship. Lay the gold and the ghost between them. "
        "Shuffle, and deal 5 cards each."
    )
    table.tap("first-0")
    assert "swap up to 2 cards" in table.text("todo")
    table.tap("kind-0-knife", "die1-1", "die2-2")
    assert table.text("todo") == "Blue: swap up to 2 cards, then play a pair or pass."


def test_the_keys_show_the_odds(table):
    sit_down(table, unopened(PRACTICE_BOX).play(GoFirst(RED)))
    # Knives win on 4, 6, 8 and 10: 3 + 5 + 5 + 3 rolls in 36. Desertion on 2, 7 and 12: 1 + 6 + 1.
    assert (table.text("kind-0-knife"), table.text("kind-0-desertion")) == (
        "44% Knife",
        "22% Desertion",
    )


def test_the_waiting_player_borrows_the_keys_for_one_move(table):
    sit_down(table, duel())
    assert not table.has("kind-1-bomb")
    table.tap("keys-1", "kind-1-bomb", "die1-3", "die2-4")
    assert (last_play(table), table.has("kind-0-bomb")) == ((BLUE, "bomb", HIT), True)


def test_a_throw_before_the_tap_is_played_with_one_tap_or_with_the_buttons(table):
    sit_down(table, duel())
    throw(table, 1, 2)
    table.tap("kind-0-pistol")
    assert last_play(table) == (RED, "pistol", (1, 2))
    throw(table, 3, 4)
    for _answer in ("again", "instead", "ignore", "knife"):
        table.press("who")
    assert "Blue plays Knives" in table.text("next")
    table.press("next")
    assert last_play(table) == (BLUE, "knife", HIT)


@pytest.mark.parametrize(
    ("faces", "unread", "taps"),
    [
        ((3,), 1, ["answer-3"]),
        ((3,), 1, ["dice", "die2-4"]),
        ((), 2, ["dice", "die1-3", "die2-4"]),
        ((3, 6), 1, ["dice", "die1-3", "die2-4"]),
    ],
)
def test_a_question_mark_is_given_a_value(table, faces, unread, taps):
    sit_down(table, duel())
    table.tap("kind-0-knife")
    throw(table, *faces, unread=unread)
    assert (table.text("dice").split(), last_play(table)) == (["?"] * unread, None)
    table.tap(*taps)
    assert (last_play(table), table.has("answer-0")) == ((RED, "knife", HIT), False)


def test_a_half_entered_roll_is_not_carried_into_the_next_move(table):
    sit_down(table, duel())
    table.tap("kind-0-knife", "die1-6", "kind-0-bomb", "die2-4")
    assert last_play(table) is None
    table.tap("die1-3")
    assert last_play(table) == (RED, "bomb", HIT)


@pytest.mark.parametrize(
    ("rules", "topic", "words"),
    [
        ({}, "turn", "Two doubloons are a pair of any kind"),
        ({"doubloon_pair": False}, "turn", "any card but another doubloon"),
        ({"ghost_deserts": False}, "tokens", "never deserts"),
        ({"ghost_scores": False}, "winning", "scores nothing"),
        ({}, "cards", "Knives, 31%. Wins on 7, 8."),
    ],
)
def test_the_rules_are_those_of_this_duel(table, rules, topic, words):
    sit_down(table, duel(**rules))
    table.tap("open-rules", f"topic-{topic}")
    assert words in table.text("rules")


@pytest.mark.parametrize(
    ("red", "blue", "move", "words"),
    [
        ({"crew": 3}, {"crew": 3, "damage": 3}, play(RED, "cannon", HIT), "by sinking the galleon"),
        ({"crew": 3}, {"crew": 0, "ghost": True}, play(RED, "bomb", HIT), "by beating the ghost"),
        ({"crew": 0, "ghost": True}, {"crew": 1}, play(RED, "bomb", HIT), "by beating the crew"),
        ({"crew": 3}, {"crew": 2}, EndEarly(), "on victory points"),
    ],
)
def test_history_says_how_a_duel_was_won(home, red, blue, move, words):
    home.mkdir(exist_ok=True)
    store(Home(home), duel(red, blue).play(move))
    with at_the_table(home) as table:
        table.tap("history")
        table.sees(f"Red won {words}")


def test_a_released_duel_opens_on_the_table(table):
    sit_down(table, read_log(FROZEN / "v1" / "rare" / "duel.jsonl").undo())
    table.tap("more", "end-early")
    assert table.text("score-0") == "Victory points: 7"  # two standing, two taken and the gold


def test_without_the_mat_there_is_a_live_picture_of_the_dice():
    cloth = np.full_like(render_table([], game="duel"), (70, 110, 60))
    dice = place_dice((2, 5), np.random.default_rng(0))
    image = paint_dice(cloth, dice)
    consumer = GameConsumer(True, True, lambda: None, lambda _news: None, lambda: None, TaughtFaces)
    for frame in range(FRAMES_PER_S):
        consumer.look(Frame(image, frame / FRAMES_PER_S))
    picture = consumer.dice_picture
    zoom = picture.shape[1] / image.shape[1]
    for die in dice:
        x, y = round(die.x * zoom), round(die.y * zoom)
        blue, _green, red = picture[y - 6 : y + 6, x - 6 : x + 6].mean(axis=(0, 1))
        assert red > blue + 40, "a red die shows"
    consumer.lose_sight()
    assert (consumer.picture, consumer.dice_picture) == (None, None)


def test_that_picture_gives_away_no_cards():
    knives, bombs = (
        render_table(lay_pair(RED, [kind] * 2), game="duel") for kind in ("knife", "bomb")
    )
    assert read_mat(knives).mat.cards != read_mat(bombs).mat.cards
    first, second = (veiled(image, (), 480).astype(int) for image in (knives, bombs))
    assert np.abs(first - second).max() <= 4
