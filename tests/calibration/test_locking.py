"""A camera that has been set up is locked, and let go when the light changes."""

import time
from contextlib import closing
from types import SimpleNamespace

import cv2
import pytest

import ui.station.station
from calibration.light import LightWatch
from companion.game import Player
from companion.high_teas.multiplayer import GAME
from companion.high_teas.multiplayer.state import HighTeasSetup
from companion.store.home import Home
from hw.cameras import Camera, Frame
from tests.calibration.pictures import Stand
from ui.demo.serves import DEMO_SERVES
from ui.demo.table import ReachingHand, lay_serve, render_table
from ui.station import Station
from ui.station.consumers.setup import AdviceConsumer

BARE = cv2.convertScaleAbs(render_table([]), alpha=0.85)


def lit(picture, gains):
    return cv2.multiply(picture, (*gains, 1))


def locks_during(scenes):
    """Each change of the lock, while each scene is held for five seconds."""
    watch, states = LightWatch(lambda _frame: True), [False]
    for tick in range(20 * len(scenes)):
        watch.feed(scenes[tick // 20], tick / 4)
        states += [watch.locked] * (watch.locked != states[-1])
    return states[1:]


@pytest.mark.parametrize("gains", [(0.6, 0.6, 0.6), (1.5, 1.5, 1.5), (0.65, 0.95, 1.1), (3, 3, 3)])
def test_another_light_lets_the_lock_go_and_then_takes_it_again(gains):
    assert locks_during([BARE, lit(BARE, gains)]) == [True, False, True]


def test_dusk_is_noticed_however_slowly_it_comes():
    assert locks_during([lit(BARE, [0.96**n] * 3) for n in range(12)]) == [True, False, True]


def test_cards_hands_and_a_slight_flicker_leave_the_lock_alone():
    cards = lay_serve(*DEMO_SERVES["smash"])
    busy = [render_table([]), render_table(cards), render_table(cards, hand=ReachingHand(0, -40))]
    assert locks_during([*busy, lit(busy[0], [0.9] * 3)]) == [True]


class Webcam(Camera):
    """Its exposure follows the lamp until it is locked. Its clock runs fast."""

    name = "wide 1920x1080"

    def __init__(self, scene):
        self.scene, self.lamp, self.gain = scene, 1.0, None
        self.calls, self.frames = [], 0

    def read(self):
        time.sleep(0.02)
        self.frames += 1
        level = 1.0 if self.gain is None else self.lamp * self.gain
        return Frame(self.scene if level == 1 else lit(self.scene, [level] * 3), self.frames / 3)

    def lock(self):
        self.gain = 1 / self.lamp
        self.calls.append("lock")

    def focus(self):
        self.calls.append("focus")

    def unlock(self):
        self.gain = None
        self.calls.append("unlock")


def until(condition):
    deadline_s = time.monotonic() + 40
    while not condition():
        assert time.monotonic() < deadline_s
        time.sleep(0.02)


@pytest.fixture
def start(home, monkeypatch):
    def station_with(camera):
        monkeypatch.setattr(ui.station.station, "open_camera", lambda _spec, **_options: camera)
        station = Station(Home(home), "usb:0")
        if station.snapshot.session is None:  # frames are taken only while somebody looks
            station.camera.feed_game(SimpleNamespace(look=id, lose_sight=int))
        return closing(station)

    return station_with


def set_up(station):
    advice = AdviceConsumer(lambda: station.camera.lock, lambda: None)
    station.camera.lend(advice)
    until(lambda: advice.approved)


def test_a_set_up_camera_keeps_its_lens_and_lock_in_play_after_a_restart(start):
    stand = Stand(0)
    stand.move(zoom=0.85)
    stand.bend = -0.2
    scene = stand.picture()
    with start(camera := Webcam(scene)) as station:
        until(lambda: camera.frames > 20)
        assert (camera.calls, station.camera.lens()) == ([], None)
        set_up(station)
        until(lambda: camera.calls == ["lock"])

    with start(camera := Webcam(scene)) as station:
        players = (Player(color="red"), Player(color="blue"))
        station.start_game(GAME, HighTeasSetup(players=players))
        until(lambda: camera.calls == ["lock"] and station.game_consumer.picture is not None)
        assert station.camera.lens().bend == pytest.approx(-0.2, abs=0.02)
        assert station.game_consumer._mat.lens == station.camera.lens()
        until(lambda: station.camera.lock._light._when_locked is not None)
        camera.lamp = 0.3
        until(lambda: camera.calls == ["lock", "unlock", "lock"])

    camera = Webcam(scene)
    camera.name = "another 1920x1080"
    with start(camera) as station:
        until(lambda: camera.frames > 20)
        assert (camera.calls, station.camera.lens()) == ([], None)


def test_a_camera_waits_for_the_mat_before_it_is_locked_on_a_later_start(start):
    with start(Webcam(BARE)) as station:
        set_up(station)
    with start(camera := Webcam(cv2.resize(BARE[:, :140], BARE.shape[1::-1]))):
        until(lambda: camera.frames > 40)
        assert camera.calls == []
        camera.scene = BARE
        until(lambda: camera.calls == ["lock"])


def test_focusing_again_leaves_a_camera_that_is_not_set_up_unlocked(start):
    with start(camera := Webcam(BARE)) as station:
        until(lambda: station.camera.lock.frame)
        station.camera.lock.refocus()
        until(lambda: camera.calls == ["focus"])
