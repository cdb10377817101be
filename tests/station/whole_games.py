"""Each game played to its end at a station, by two senders at once and by camera frames.

It runs as a program of its own, so that its test can see that Kivy is never imported.
"""

import json
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import numpy as np

import ui.station.station
from companion.commands import Advance, Choose, Play
from companion.duel import GAME as DUEL
from companion.duel.box import PRACTICE_BOX
from companion.duel.intents import GoFirst
from companion.duel.intents import Play as PlayPair
from companion.duel.state import DuelSetup, Pair
from companion.game import Player
from companion.high_teas.ledger import Adjust
from companion.high_teas.multiplayer import GAME as HIGH_TEAS
from companion.high_teas.multiplayer.state import HighTeasSetup
from companion.high_teas.solo import GAME as SOLO
from companion.high_teas.solo.state import SoloSetup
from companion.store.home import Home
from hw.cameras import Frame
from hw.cameras.camera import FRAMES_PER_S
from tests.store.helpers import wait_until
from ui.demo.duel import lay_pair, throw_over
from ui.demo.serves import DEMO_SERVES
from ui.demo.table import lay_serve
from ui.demo.virtual_camera import VirtualCamera
from ui.station import Station

SENDERS = ("phone-1", "phone-2")
PLAYERS = (Player(color="red"), Player(color="blue"))


class Webcam(VirtualCamera):
    """It keeps its own time, and waits for each frame to be taken, so none is missed."""

    station, clock_s = None, 0.0

    def read(self):
        wait_until(lambda: self.station and self.station.camera.feed._newest is None)
        self.clock_s += 1 / FRAMES_PER_S
        return Frame(super().read().image, self.clock_s)


class Evening:
    """All that the senders know of the game is the JSON of its snapshots."""

    def __init__(self, station, camera):
        self.station, self.camera, self.seen = station, camera, ([], [])
        for seen in self.seen:
            station.snapshots.subscribe(
                lambda snapshot, seen=seen: seen.append(json.loads(json.dumps(snapshot.as_json())))
            )

    @property
    def game(self):
        return self.seen[0][-1]["game"]

    def start(self, game, setup):
        self.station.loop.submit(lambda: self.station.start_game(game, setup)).result()
        wait_until(lambda: self.station.game_consumer.picture is not None)

    def at_once(self, *commands):
        together = threading.Barrier(len(commands))

        def send(command):
            together.wait()
            return self.station.send(command).result().status

        with ThreadPoolExecutor() as senders:
            return list(senders.map(send, commands))

    def race(self, kind, **fields):
        """Both send the same command, which lands once. The winner answers any questions."""
        serial = self.game["serial"]
        replies = self.at_once(*(kind(sender=who, serial=serial, **fields) for who in SENDERS))
        assert sorted(replies) in (["done", "stale"], ["asked", "stale"], ["asked", "asked"])
        while questions := self.game["questions"]:
            sender, question = next(iter(questions.items()))
            answer = Choose(
                sender=sender, serial=question["serial"], index=question["default"] or 0
            )
            assert self.station.send(answer).result().taken

    def lay(self, cards, code):
        self.camera.lay(cards)
        wait_until(lambda: not self.camera.busy)
        wait_until(
            lambda: (self.game["proposal"] or {"note": {"code": None}})["note"]["code"] == code
        )

    def finish(self):
        while not self.game["over"]:
            self.race(Advance, whole_round=True)


def high_teas(evening):
    evening.start(HIGH_TEAS, HighTeasSetup(players=PLAYERS))
    for seat, serve in enumerate(("good", "smash")):
        evening.race(Advance, whole_round=True)
        evening.lay(lay_serve(*DEMO_SERVES[serve]), "serve-seen")
        evening.race(Choose, index=seat)
    moves = (Play(sender=who, intent=Adjust(seat, 2), round=2) for seat, who in enumerate(SENDERS))
    assert evening.at_once(*moves) == ["done", "done"]
    evening.finish()


def solo(evening):
    evening.start(SOLO, SoloSetup(players=PLAYERS[:1]))
    evening.race(Advance, whole_round=True)
    evening.camera.lay(lay_serve(*DEMO_SERVES["good"]))
    wait_until(lambda: len((evening.game["proposal"] or {"answers": ()})["answers"]) > 1)
    evening.race(Choose, index=0)
    evening.finish()


def duel(evening):
    evening.start(DUEL, DuelSetup(players=PLAYERS, box=PRACTICE_BOX))
    evening.race(Play, intent=GoFirst(0))
    cards = lay_pair(0, ["cannon", "cannon"])
    evening.lay(cards, "do-roll")
    evening.camera.play(throw_over(cards, (1, 2), np.random.default_rng(0)))
    wait_until(lambda: evening.game["round"] == 2)
    while not evening.game["over"]:
        evening.race(Advance)  # Blue passes
        evening.race(Play, intent=PlayPair(Pair(seat=0, action="cannon"), (1, 2)))


def main(play, home):
    camera = Webcam("duel" if play is duel else "high-teas")
    ui.station.station.open_camera = lambda _choice, **_options: camera
    with closing(Station(Home(Path(home)), "usb:0")) as station:
        camera.station, evening = station, Evening(station, camera)
        play(evening)
        assert station.snapshot.notices == ()
    assert evening.seen[0] == evening.seen[1]
    print(json.dumps(evening.game | {"kivy": "kivy" in sys.modules}))


if __name__ == "__main__":
    main(globals()[sys.argv[1]], sys.argv[2])
