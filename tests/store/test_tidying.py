"""Deleting a game, renaming a player, and how long a game took."""

from contextlib import closing
from types import SimpleNamespace

import companion.live.games
from companion.game import Player, Result
from companion.store.checksums import with_checksum
from companion.store.journal import GameHeader, Journal
from companion.store.recovery import reading
from tests.store.helpers import (
    PATIENCE_S,
    opened,
    paid,
    power_cut,
    save,
    setup_for,
    sql,
    store,
    told,
)


def finish(home, key, **scores):
    header = GameHeader(key, "high-teas", "", setup_for(*scores).model_dump_json())
    points = tuple(scores.values())
    result = Result(scores=points, over=True, winners=(points.index(max(points)),))
    with closing(Journal(home.journal)) as journal:
        journal.record(header, [], result, frozenset())


def records(home):
    with reading(home) as journal:
        journal.check()
        return {c.player.name: (c.games, c.wins, c.total) for c in journal.careers()}


def test_a_deleted_game_leaves_the_lists_and_records_until_it_is_brought_back(place, cli):
    finish(place, "a", Ada=5, Bo=3)
    finish(place, "b", Ada=1, Bo=9)
    with opened(place) as storage:
        storage.games.delete("b")
        assert storage.games.last() is None
    assert records(place) == {"Ada": (1, 1, 5), "Bo": (1, 0, 3)}
    assert [game["number"] for game in cli("history", "--json").lines] == [1]
    with reading(place) as journal:
        assert (journal.game_count(), journal.current()) == (1, None)
        assert [game.number for game in journal.summaries(deleted=True)] == [2]
        assert [game.number for game in journal.finished()] == [1]
    with opened(place) as storage:
        assert told(storage) == []
        storage.games.bring_back("b")
    assert records(place) == {"Ada": (2, 1, 6), "Bo": (2, 1, 12)}


def test_renaming_a_player_to_a_name_in_use_merges_them_and_can_be_undone(place):
    finish(place, "a", Ada=5, Bo=3)
    finish(place, "b", ADDA=7, Bo=9)
    before = records(place)
    with opened(place) as storage:
        renaming = storage.games.rename(Player(color="white", name="adda"), "Ada").result()
    assert records(place) == {"Ada": (2, 1, 12), "Bo": (2, 1, 12)}
    with opened(place) as storage:
        assert [player.name for player in storage.games.last()[0].setup.players] == ["Ada", "Bo"]
        storage.games.set_names(renaming.old)
    assert records(place) == before


def test_deletions_and_new_names_survive_the_loss_of_the_journal(place, tmp_path):
    finish(place, "a", Ada=5, Bo=3)
    finish(place, "b", Ada=1, Bo=9)
    with opened(place):
        pass
    with opened(place) as storage:
        storage.games.delete("b")
        storage.games.rename(Player(color="blue", name="Bo"), "Bob").result()
        assert storage.disk.catch_up(PATIENCE_S)
        home = power_cut(place, tmp_path / "killed")
    home.journal.unlink()
    with opened(home):
        pass
    assert records(home) == {"Ada": (1, 1, 5), "Bob": (1, 0, 3)}


def test_a_name_that_the_first_release_counted_for_two_seats_counts_once(place):
    finish(place, "a", ADA=2, Ada=5)
    assert records(place) == {"Ada": (1, 1, 5)}
    player = Player(color="red", name="ADA").model_dump_json()
    row = with_checksum(1, 0, "high-teas", "name:ada", player, 2, 0, None)
    sql(place.journal, f"INSERT INTO finishes VALUES {row}".replace("None", "NULL"))
    assert [*records(place).values()] == [(2, 1, 7)]
    with opened(place):
        pass
    assert records(place) == {"Ada": (1, 1, 5)}


def test_a_duration_leaves_out_breaks_and_is_unknown_for_an_older_game(place, monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: now_s)
    monkeypatch.setattr(companion.live.games, "time", clock)
    store(place, paid(1))
    with opened(place) as storage:
        for moves, now_s in enumerate((0, 50), 2):  # noqa: B007
            save(storage, "game-1", paid(*[1] * moves), since=moves - 1)
        for moves, now_s in enumerate((100, 160, 90_000, 90_030), 1):  # noqa: B007
            save(storage, "new", paid(*[1] * moves), since=moves - 1)
    with opened(place) as storage:
        for moves, now_s in enumerate((5, 15), 5):  # noqa: B007
            save(storage, "new", paid(*[1] * moves), since=moves - 1)
    with reading(place) as journal:
        assert [game.seconds for game in journal.every_game()] == [None, 60 + 30 + 10]
