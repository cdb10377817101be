"""A journal that cannot be read: History says so, and the window leads to a restore."""

import pytest

from companion.store.home import Home
from tests.pages import at_the_table
from tests.store.helpers import full_disk, paid, sql, store


def garble(place):
    place.journal.write_bytes(b"\xa5" * 9000)


def make_newer(place):
    sql(place.journal, "CREATE TABLE later (x); PRAGMA user_version=3")


@pytest.fixture
def place(home, cli):
    store(Home(home), paid(7))
    assert cli("backup").exit_code == 0
    return Home(home)


@pytest.mark.parametrize("spoil", [garble, make_newer])
@pytest.mark.parametrize("way", [("notice",), ("history", "way-out")])
def test_the_notice_and_history_each_lead_to_a_restore_that_works(home, place, spoil, way):
    spoil(place)
    with at_the_table(home) as table:
        table.tap(*way, "backup-0", "restore", "done", "resume")
        assert table.scores == [7, 0]
        table.tap("home", "history")
        assert "Not finished" in table.text("game-1")


@pytest.mark.parametrize(("spoil", "words"), [(garble, "damaged"), (make_newer, "newer")])
def test_history_never_says_no_games_yet_of_games_that_it_cannot_read(home, place, spoil, words):
    spoil(place)
    for _start in range(2):
        with at_the_table(home) as table:
            table.tap("history")
            assert words in table.text("remark")
            table.tap("tab-players")
            assert words in table.text("remark")


def test_nor_does_it_on_a_full_disk(home, place):
    garble(place)
    with full_disk(), at_the_table(home) as table:
        table.tap("history")
        table.sees("damaged, and none could be read")
