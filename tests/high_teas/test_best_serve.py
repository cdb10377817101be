"""“Best serve?” by touch. The hand below pays a combo of 9 and dishes of 1, 2 and 3."""

import json

import pytest

from companion.high_teas.cards import Dish
from companion.high_teas.hand import Hand
from tests.pages import at_the_table
from ui.demo.table import lay_serve
from ui.demo.virtual_camera import VirtualCamera

TEA = ("tab-tea", "tea-all-salt", "tea-pink", "bounty-3", "bounty-5", "bounty-9", "ok")
SALT = [key for value in (1, 2, 3) for key in ("icon-salt", "flag-pink", f"value-{value}")]
DISHES = ("tab-dish", *SALT, "icon-chocolate", "flag-orange", "value-7", "ok")


@pytest.fixture
def table(tmp_path):
    with at_the_table(tmp_path) as player:
        yield player


def test_a_hand_drops_one_copy_of_a_card_and_prints_nothing_of_itself():
    salt = Dish(flavors=("salt",), fleet="pink", value=1)
    hand = Hand(seen=(salt,)).with_card(salt)
    assert hand.without(salt).dishes == [salt]
    assert hand.without(salt, salt, salt) == Hand()
    assert "salt" not in repr(hand)


def test_the_hand_survives_back_and_its_serve_is_scored_with_one_key(table, tmp_path):
    table.tap("new-high-teas", "start", "final-serves", "hint", "hand-1", *TEA, *DISHES)
    table.tap("back", "hint", "hand-1", "score-it")
    assert table.scores == [0, (9 + 1 + 2 + 3) // 2, 0]
    table.tap("hint", "hand-1")
    assert table.text("hand").startswith("1 dish.")
    assert "orange" not in json.dumps(table.station.snapshot.as_json())
    table.station.close()
    assert not any(b"orange" in path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())


@pytest.mark.parametrize("leaving", [("done",), ("back", "hint", "hand-0", "back")])
def test_a_secret_hand_is_forgotten_when_its_player_is_done(table, leaving):
    table.tap("new-high-teas", "start", "final-serves", "hint", "hand-1", *DISHES, *leaving)
    table.tap("hint", "hand-1")
    assert not table.has("card-0")


@pytest.mark.parametrize(
    "start", [("new-high-teas", "start"), ("new-solo", "board-practice", "start")]
)
def test_the_rules_are_one_tap_from_a_game(table, start):
    table.tap(*start, "open-rules")
    assert len(table.text("rules")) > 100


def test_in_a_round_the_hand_pays_in_full_and_is_forgotten_after_the_last_serve(table):
    table.tap("new-high-teas", "start", "next", "hint", "hand-2", *TEA, *DISHES, "score-it")
    assert table.scores == [0, 0, 9 + 1 + 2 + 3]
    table.tap("hint", "hand-2")
    assert not table.has("card-0")
    table.tap(*DISHES, "back", "next", "hint", "hand-2")
    assert not table.has("card-0")


def test_a_secret_hand_left_on_the_mat_reaches_nobody_until_the_mat_is_cleared(tmp_path):
    with at_the_table(tmp_path) as table:
        camera, station = VirtualCamera(), table.station
        station.camera.use(lambda: camera)
        table.tap("new-high-teas", "start", "next", "hint", "hand-1")
        shared = []
        station.snapshots.subscribe(lambda snapshot: shared.append(snapshot.session.proposal))
        camera.lay(lay_serve(84, [[14], [34], [56]]))
        table.find("score-it")
        table.tap("done")
        table.find("hand-left")
        assert not table.has("live-view") and not any(shared)
        assert station.game_consumer.picture is None
        camera.lay(())
        table.wait(lambda: not table.has("hand-left"), "a bare mat")
        assert not any(shared)
        camera.lay(lay_serve(84, [[14], [34], [56]]))
        table.sees("Who served this?")
