"""The process is killed without warning, again and again."""

import random
import time

from companion.store.home import Home
from companion.store.recovery import reading
from tests.store import children
from tests.store.helpers import bot_game, codes, overwrite_page_of, running, store, stored
from tests.support import count

KILLS_IN_ONE_HOME = 8


def kill_after(seconds, target, *arguments, reports_first=1):
    child, reports = children.start(target, *arguments)
    heard = [reports.recv() for _ in range(reports_first)]
    time.sleep(seconds)
    child.kill()
    child.join()
    assert child.exitcode == -9
    return (heard + children.drain(reports))[1:]


def test_a_kill_loses_nothing_that_was_shown_as_saved(tmp_path):
    luck, views = random.Random(7), 0
    for kill in range(count(ci=8, soak=200)):
        if kill % KILLS_IN_ONE_HOME == 0:
            home, shown = Home(tmp_path / f"home-{kill}"), {}
        if kill % 4 == 0:  # while the journal is being created or recovered
            reports = kill_after(luck.uniform(0, 0.04), children.play_for_ever, home, kill)
        else:
            seconds = luck.uniform(0, 0.6)
            reports = kill_after(seconds, children.play_for_ever, home, kill, reports_first=3)
        assert reports[:1] in ([], [[]]), "the start after the last kill raised a notice"
        shown |= {key: (length, digest) for key, length, digest in reports[1:]}
        views += len(reports[1:])
        with reading(home) as journal:
            journal.check()
            for key, (length, digest) in shown.items():
                assert children.digest(journal.entries(key)[:length]) == digest
            assert all(journal.load(game).result == game.result for game in journal.summaries())
    print(f"{views} views were shown as saved")
    with running(home) as runtime:
        assert codes(runtime) == []
        assert runtime.host.view.match == stored(home)[-1]


def test_a_kill_during_a_repair_is_made_good_by_the_next_start(tmp_path):
    luck = random.Random(8)
    for kill in range(count(ci=4, soak=40)):
        home = Home(tmp_path / f"home-{kill}")
        store(home, bot_game(seed=0))
        with running(home):
            pass
        store(home, bot_game(seed=1))
        overwrite_page_of(home.journal, "memos")
        wreck = home.journal.read_bytes()
        kill_after(luck.uniform(0, 0.12), children.open_and_rest, home)
        with running(home):
            pass
        assert stored(home) == [bot_game(seed=0), bot_game(seed=1)]
        assert wreck in [file.read_bytes() for file in home.damaged.glob("*/journal.sqlite3")]
