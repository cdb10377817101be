"""What takes megabytes is let go of once it has served."""

import gc
import weakref

import numpy as np

from companion.store.home import Home
from tests.store.helpers import running, wait_until
from vision.dice import nets
from vision.dice.watcher import RollWatcher


def test_a_replaced_camera_is_not_kept(home):
    with running(Home(home)) as station:
        first = weakref.ref(station.camera.feed)
        station.use_camera("none")
        wait_until(lambda: station.camera.status == "not-asked")
        gc.collect()
        assert first() is None


def test_the_dice_nets_go_with_their_watcher():
    gc.collect()  # or an earlier test's watcher might go meanwhile
    watcher = RollWatcher()
    watcher.feed(np.full((90, 160, 3), 128, np.uint8), 0)
    assert nets._net.cache_info().currsize
    del watcher
    assert not nets._net.cache_info().currsize
