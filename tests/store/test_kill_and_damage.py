"""The app is killed, and then any one file in its home is damaged, cut or removed."""

import random
import sqlite3
import time
from contextlib import closing
from itertools import count as counting

import pytest

import companion.live.backups
from companion.high_teas.cards import Dish
from companion.store.connections import files_of
from companion.store.copies import automatic_copies, is_sound, peek
from companion.store.home import Home
from companion.store.journal import Journal
from companion.store.recovery import reading
from tests.store import children
from tests.store.helpers import (
    PATIENCE_S,
    bot_game,
    opened,
    paid,
    power_cut,
    save,
    store,
    stored,
    told,
)
from tests.support import count

CARDS = {str(key): Dish(flavors=("salt",), fleet="pink", value=2) for key in (130, 131, 132)}
MOVES = 5


def flip(path, luck):
    data = bytearray(path.read_bytes() or b"\0")
    filled = [at for at, byte in enumerate(data) if byte] or [0]
    data[luck.choice(filled)] ^= 1 << luck.randrange(8)
    path.write_bytes(data)


def overwrite(path, luck):
    data = bytearray(path.read_bytes())
    at = luck.randrange(len(data) + 1)
    data[at : at + 512] = luck.randbytes(512)
    path.write_bytes(data)


def cut(path, luck):
    path.write_bytes(path.read_bytes()[: luck.randrange(path.stat().st_size + 1)])


def empty(path, _luck):
    path.write_bytes(b"")


def remove(path, _luck):
    path.unlink()


HARMS = (flip, overwrite, cut, empty, remove)


def game(number, moves):
    return paid(*range(number + 1, number + 1 + moves))


def play_short_games(pipe, home, copy_every_s):
    """Report each game and roll once it is on disk."""
    companion.live.backups.SOON_S = companion.live.backups.DURING_PLAY_S = copy_every_s
    with opened(home) as storage:
        storage.sets.keep("Box", CARDS)
        for number in counting():
            for moves in range(1, MOVES + 1):
                save(storage, f"game-{number}", game(number, moves), since=moves - 1)
                storage.disk.write(lambda j, key=f"{number}", n=moves: j.keep_roll(key, str(n)))
                assert storage.disk.catch_up(PATIENCE_S)
                pipe.send((number, moves))


@pytest.mark.parametrize("seed", range(count(ci=10, soak=200)))
def test_every_game_and_set_is_whole_or_a_notice_names_it(place, seed):
    luck = random.Random(seed)
    child, reports = children.start(play_short_games, place, luck.choice([0.02, 0.2, 300]))
    heard = [reports.recv() for _ in range(luck.randint(1, 4 * MOVES))]
    time.sleep(luck.uniform(0, 0.02))
    child.kill()
    child.join()
    shown = dict(heard + children.drain(reports))

    files = sorted(file for file in place.folder.rglob("*") if file.is_file())
    victim = place.journal if seed % 4 == 0 else luck.choice(files)
    HARMS[seed % len(HARMS)](victim, luck)
    good = [peek(c, Journal.holdings) for c in automatic_copies(place) if is_sound(c)]

    with opened(place) as storage:
        cards = storage.sets.faces("Box")
        assert cards == CARDS or any("Box" in words for words in told(storage)), victim
    for words in told(storage):
        assert "may be missing" not in words
    matches = stored(place)
    with reading(place) as journal:
        rolls = journal.rolls()
    for number, moves in shown.items():
        assert matches[number] in [game(number, n) for n in range(moves, MOVES + 1)], victim
        assert int(rolls[str(number)]) >= moves
    latest = automatic_copies(place)[0]
    assert is_sound(latest)
    assert all(peek(latest, Journal.holdings).covers(holdings) for holdings in good)


@pytest.mark.parametrize("harm", HARMS)
@pytest.mark.parametrize("name", ["journal.sqlite3", "journal.sqlite3-wal"])
def test_games_since_the_last_copy_survive_the_loss_of_the_journal(place, tmp_path, name, harm):
    store(place, bot_game())
    with opened(place):
        pass
    with opened(place) as storage:
        for number in range(4):
            save(storage, f"later-{number}", game(number, 2))
        assert storage.disk.catch_up(PATIENCE_S)
        home = power_cut(place, tmp_path / "killed")
    harm(home.folder / name, random.Random(1))
    with opened(home) as storage:
        assert storage.games.last()[0] == game(3, 2)
    assert all(words.endswith("5 games. No move is missing.") for words in told(storage))
    assert stored(home) == [bot_game(), *(game(number, 2) for number in range(4))]


def test_a_journal_that_holds_less_than_its_copy_is_damaged(place, cli):
    store(place, paid(1))
    older = place.journal.read_bytes()
    store(place, paid(2), paid(3))
    with opened(place):
        pass
    place.journal.write_bytes(older)
    assert "holds less than its automatic copy" in cli("history").stderr
    for _ in range(3):
        with opened(place) as storage:
            storage.games.last()
    assert stored(place) == [paid(1), paid(2), paid(3)]
    assert [peek(copy, Journal.game_count) for copy in automatic_copies(place)] == [3, 3]


def test_a_larger_journal_that_lacks_a_copied_game_does_not_replace_the_copy(place, tmp_path):
    with opened(place) as storage:
        save(storage, "only in the copy", paid(7))
    with opened(other := Home(tmp_path / "other")) as storage:
        for number in range(3):
            save(storage, f"other-{number}", game(number, 2))
    place.journal.write_bytes(other.journal.read_bytes())
    with opened(place) as storage:
        pass
    assert stored(place) == [paid(7), game(0, 2), game(1, 2), game(2, 2)]


def test_a_damaged_copy_does_not_push_out_the_good_one_before_it(place):
    store(place, paid(1))
    for _ in range(2):
        with opened(place):
            pass
    automatic_copies(place)[0].write_bytes(b"wreck" * 999)
    with opened(place):
        pass
    assert all(map(is_sound, automatic_copies(place)))


def test_when_the_copies_are_gone_too_the_notice_counts_the_missing_games(place):
    store(place, paid(1), paid(2))
    with opened(place):
        pass
    for file in (place.journal, automatic_copies(place)[0]):
        file.unlink()
    with opened(place) as storage:
        assert "Missing: 2 games" in told(storage)[0]


def test_a_harmed_journal_is_mended_beside_a_log_that_had_only_got_its_header(place, tmp_path):
    store(place, bot_game())
    with opened(place):
        pass
    with opened(place) as storage:
        save(storage, "later", game(0, 2))
        assert storage.disk.catch_up(PATIENCE_S)
        home = power_cut(place, tmp_path / "killed")
    _, log, index = files_of(home.journal)
    with closing(sqlite3.connect(tmp_path / "other")) as other:
        other.executescript("PRAGMA journal_mode = WAL; CREATE TABLE any (thing)")
        log.write_bytes((tmp_path / "other-wal").read_bytes()[:32])
        index.write_bytes((tmp_path / "other-shm").read_bytes())
    cut(home.journal, random.Random(1))
    with opened(home):
        pass
    assert stored(home) == [bot_game(), game(0, 2)]
