import queue

import numpy as np
import pytest

from hw.cameras import Camera, CameraFault, CameraFeed, Frame
from hw.cameras import feed as feed_module

WAIT_S = 10


class Scripted(Camera):
    """Each opening and each read takes the next step: a fault, a frame's time, or None."""

    name = "scripted"

    def __init__(self):
        self.steps = queue.Queue()
        self.statuses = queue.Queue()
        self.calls = []
        self.feed = CameraFeed(self.open, self.statuses.put)

    def play(self, *steps):
        for step in steps:
            self.steps.put(step)

    def heard(self, count):
        return [self.statuses.get(timeout=WAIT_S) for _status in range(count)]

    def open(self):
        self.read()
        return self

    def read(self):
        step = self.steps.get()
        if isinstance(step, Exception):
            raise step
        return None if step is None else Frame(np.zeros((2, 2, 3), np.uint8), step)

    def lock(self):
        self.calls.append("lock")

    def unlock(self):
        self.calls.append("unlock")

    def close(self):
        self.calls.append("close")


OPENS = 0


@pytest.fixture
def camera(monkeypatch):
    monkeypatch.setattr(feed_module, "RETRY_S", 0)
    monkeypatch.setattr(feed_module, "IDLE_AFTER_S", float("inf"))
    camera = Scripted()
    yield camera
    camera.play(None, None)
    camera.feed.close()


def test_only_the_newest_frame_is_kept_and_it_is_given_once(camera):
    camera.play(OPENS, 1, 2, 3, None)
    assert camera.heard(2) == ["ready", "ended"]
    assert camera.feed.take(WAIT_S).time_s == 3
    assert camera.feed.take(0) is None
    assert camera.calls == ["close"]


def test_each_fault_is_reported_once_and_the_camera_is_picked_up_again(camera):
    absent, busy = CameraFault("none"), CameraFault("busy")
    camera.play(absent, absent, busy, busy, OPENS, 1, CameraFault("unplugged"), absent, absent)
    camera.play(OPENS, 2, CameraFault("frozen"), OPENS, 3, ZeroDivisionError(), OPENS, 4)
    assert camera.heard(9) == [
        *("none", "busy", "ready", "unplugged", "ready", "frozen", "ready", "failed", "ready")
    ]
    assert camera.feed.take(WAIT_S).time_s == 4
    assert camera.calls == ["close"] * 3


def test_a_read_that_hangs_is_reported_as_frozen(camera, monkeypatch):
    camera.play(OPENS, 1)
    assert camera.feed.take(WAIT_S)
    monkeypatch.setattr(feed_module, "STALL_S", 0)
    while camera.feed.status != "frozen":
        assert camera.feed.take(0.01) is None
    camera.play(2)
    assert camera.heard(3) == ["ready", "frozen", "ready"]


def test_a_lock_is_set_again_after_a_reconnection(camera):
    camera.feed.lock()
    camera.play(OPENS, 1, CameraFault("frozen"), OPENS, 2)
    camera.heard(3)
    camera.feed.unlock()
    camera.play(3, None)
    camera.heard(1)
    assert camera.calls == ["lock", "close", "lock", "unlock", "close"]


def test_whoever_looks_after_a_pause_is_not_shown_the_past(camera, monkeypatch):
    camera.play(OPENS, 1)
    camera.heard(1)
    monkeypatch.setattr(feed_module, "IDLE_AFTER_S", 0)
    camera.play(2, 3, None)
    assert camera.heard(1) == ["ended"]
    assert camera.feed.take(0) is None


def test_a_camera_that_nobody_asked_for_is_not_tried_again(camera):
    camera.play(CameraFault("not-asked"), OPENS, 1)
    assert camera.heard(1) == ["not-asked"]
    assert camera.feed.take(0.05) is None
