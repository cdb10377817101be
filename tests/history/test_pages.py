"""Exploring and tidying the history by touch."""

import pytest

from companion.game import Player
from companion.store.checksums import with_checksum
from companion.store.home import Home
from companion.store.roster import ROSTER_MEMO, Roster
from tests.history.plays import pad, teas
from tests.pages import at_the_table
from tests.store.helpers import opened, paid, sql, store, stored


@pytest.fixture
def place(home):
    return Home(home)


def records(cli):
    lines = cli("history", "--players", "--json").lines
    return {line["player"]["name"]: (line["wins"], line["games"]) for line in lines}


def test_a_players_page_has_win_rate_high_score_streaks_and_head_to_head(home, place):
    store(
        place,
        teas(Ada=50, Bo=40),
        teas(Ada=61, Bo=40, Cy=7),
        teas(Bo=9, Ada=10),
        teas(Ada=20, Bo=10, Cy=30),
        teas(Bo=90, Cy=1),
        teas(Ada=4, Bo=1),
        pad("Golf", {"Ada": 30, "Bo": 20}, lowest=True),
        pad("golf", {"Ada": 25, "Bo": 25}, lowest=True),
        pad("Rummy", {"Ada": 500, "Bo": 20}),
    )
    figures = ("win-rate", "best-score", "streak", "rival-0")
    with at_the_table(home) as table:
        table.tap("history", "tab-players", "player-0")
        assert [*map(table.text, figures), table.text("rival-1")] == [
            "80% Won 4 of 5",
            "61 High score",
            "1 Wins in a row (best: 3)",
            "Bo 5 0 0",
            "Cy 1 0 1",
        ]
        table.tap("kind-score-pad/lowest/golf")
        assert [*map(table.text, figures)] == [
            "50% Won 1 of 2",
            "25 Lowest score",
            "1 Wins in a row (best: 1)",
            "Bo 0 1 1",
        ]


def test_the_game_on_the_table_is_deleted_and_brought_back(home, place, cli):
    store(place, teas(Ada=5, Bo=3))
    with at_the_table(home) as table:
        table.tap("history", "game-1", "delete", "back")
        table.sees("Every game is deleted")
        table.tap("back")
        assert not table.has("resume")
    assert records(cli) == {}
    with at_the_table(home) as table:
        assert not table.has("resume")
        table.tap("history", "tab-more", "deleted", "bring-back-1")
        table.sees("No game is deleted")
        table.tap("back", "tab-games")
        assert "Ada won" in table.text("game-1")
    assert records(cli) == {"Ada": (1, 1), "Bo": (0, 1)}


def test_a_new_name_reaches_old_games_the_table_rematches_and_the_next_set_up(home, place, cli):
    store(place, teas(Adda=5, Bo=3), paid(4, names=("Adda", "Bo")))
    with opened(place) as storage:
        storage.memos.keep(ROSTER_MEMO, Roster().renamed(0, "Adda"))
    with at_the_table(home) as table:
        table.tap("home", "history", "tab-players", "player-0", "rename")
        table.type("\b\b\bda\n")
        table.sees("Adda is now Ada in 2 games")
        table.tap("done", "back", "new-high-teas")
        assert table.text("name-0") == "Ada"
        table.tap("back", "resume")
        assert ("Ada" in table.words(), table.scores) == (True, [4, 0])
        table.tap("undo", "home", "history", "rematch-1")
    assert [{p.name for p in game.setup.players} for game in stored(place)] == [{"Ada", "Bo"}] * 3
    assert stored(place)[1].result.scores == (0, 0)


def test_a_merge_is_asked_about_spares_shared_games_and_can_be_undone(home, place, cli):
    store(place, teas(Al=9, Bo=1), teas(Al=9, Ada=1), teas(Ada=1, Bo=2))
    before = records(cli)
    with at_the_table(home) as table:
        table.tap("history", "tab-players", "player-0", "rename")
        table.type("\b\bada\n")
        assert table.text("status") == "Are Al and Ada the same person?"
        table.tap("merge")
        table.sees("In 1 game both had a seat")
        table.wait(lambda: records(cli) == {"Ada": (1, 3), "Al": (1, 1), "Bo": (1, 2)})
        table.tap("undo")
    assert records(cli) == before


def test_stray_taps_make_no_game_that_counts(home, place, cli):
    store(place, teas(Ada=0, Bo=0, Cy=0))
    with at_the_table(home) as table:
        table.tap("resume")
        assert not table.has("bg-stats")
        table.tap("home", "new-score-pad", "start", "next", "next", "finish", "home", "history")
        assert all("Nothing was scored" in table.text(game) for game in ("game-1", "game-2"))
    assert records(cli) == {}


def test_a_scoreless_game_that_the_first_release_counted_counts_no_more(place, cli):
    store(place, teas(Ada=0, Bo=0), teas(Ada=0, Bo=2))
    player = Player(color="red", name="Ada").model_dump_json()
    row = with_checksum(1, 0, "high-teas", "name:ada", player, 0, 1, None)
    sql(place.journal, f"INSERT INTO finishes VALUES {row}".replace("None", "NULL"))
    assert records(cli)["Ada"] == (1, 2)
    with opened(place):
        pass
    assert records(cli) == {"Ada": (0, 1), "Bo": (1, 1)}
