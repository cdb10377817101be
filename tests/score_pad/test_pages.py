"""The score pad, as its players use it."""

from functools import partial

from PIL import Image

from companion.sightings import Die, Roll
from companion.store.roster import ROSTER_MEMO, Roster
from tests.pages import at_the_table


def begin(table, players, title=None, lowest=False):
    table.tap("new-score-pad", f"players-{players}", f"lowest-{lowest}")
    if title:
        table.tap("title")
        table.type(title + "\n")
    table.tap("start")


def write(table, *points):
    for figure in map(str, points):
        table.tap(*("minus" if sign == "-" else f"digit-{sign}" for sign in figure), "next")


def test_a_round_takes_its_digits_and_one_next_for_each_player(home):
    with at_the_table(home) as table:
        begin(table, 3, "Golf", lowest=True)
        table.inputs = 0
        write(table, 12, 5, -3, 0, 7, 20)
        assert (table.scores, table.inputs) == ([12, 12, 17], 9 + 6)
        assert table.text("headline") == "Round 3"
        table.tap("finish")
        assert table.text("winners") == "Red and Blue shared the win"
        table.tap("home", "history", "tab-players")
        assert table.text("kind-score-pad/lowest/golf") == "Golf"
        assert table.text("player-2") == "Yellow 0 1 17.0"


def test_the_buttons_choose_write_undo_and_end_a_round(home):
    with at_the_table(home) as table:
        begin(table, 3)
        table.press("who")
        table.tap("digit-4")
        assert table.text("next") == "Next +4 for Blue"
        table.press("next")
        table.tap("digit-9")
        table.press("undo")
        assert (table.scores, table.text("next")) == ([0, 4, 0], "Next 0 for Yellow")
        table.press("next", held=True)
        assert table.text("headline") == "Round 2"
        table.press("undo")
        table.press("undo")
        assert table.scores == [0, 0, 0]
        table.press("undo", held=True)
        assert table.scores == [0, 4, 0]


def test_old_points_are_corrected_in_the_ledger_and_all_survives_a_restart(home):
    with at_the_table(home) as table:
        begin(table, 8)
        write(table, *range(1, 9), 30)
        table.tap("ledger", "total-0", "line-0", "digit-6", "back", "line-0", "digit-1", "ok")
        assert "Was: Red +1" in table.text("line-0")
    with at_the_table(home) as table:
        assert (table.page, table.scores) == ("PadPage", [61 + 30, *range(2, 9)])


def test_a_new_pad_begins_as_the_last_did_and_a_known_game_is_won_the_same_way(home):
    with at_the_table(home) as table:
        begin(table, 2, "Golf", lowest=True)
        table.tap("home", "new-score-pad", "players-6", "lowest-False", "title")
        table.type("Rummy\n")
        table.tap("name-5")
        table.type("Flo\n")
        table.tap("start", "home", "new-score-pad")
        assert (table.text("title"), table.text("name-5")) == ("Rummy", "Flo")
        table.tap("title", "known-1", "start")
        assert table.text("caption") == "Golf · Lowest wins"
        table.tap("home", "new-high-teas", "start")
        assert table.page == "HighTeasPage"


def test_a_roll_is_shown_and_becomes_points_only_with_a_tap(home, tmp_path):
    Image.new("RGB", (320, 240), "green").save(tmp_path / "table.png")
    dice = tuple(Die(face, (0, 0, 9, 9), 1.0) for face in (3, 5))
    with at_the_table(home, camera=str(tmp_path / "table.png")) as table:
        begin(table, 2)
        table.sees("Dice thrown under the camera")
        table.presenter.run(partial(table.station.apply, Roll(dice, sure=True)))
        assert (table.text("roll"), table.scores) == ("Use 8", [0, 0])
        table.tap("roll", "next")
        assert table.scores == [8, 0]


def test_back_keeps_a_new_pads_set_up_and_gives_other_games_no_extra_seats(tmp_path):
    with at_the_table(tmp_path) as table:
        table.tap("new-score-pad", "title", "letter-g", "letter-o", "ok", "lowest-True")
        table.tap("players-5", "name-4", "letter-z", "ok", "back", "new-high-teas", "start", "home")
        assert len(table.station.storage.memos.get(ROSTER_MEMO, Roster).seats) == 4
        table.tap("new-score-pad", "start")
        setup = table.station.snapshot.session.match.setup
        assert (setup.title, setup.lowest_wins) == ("Go", True)
        assert [player.name for player in setup.players] == ["", "", "", "", "Z"]
