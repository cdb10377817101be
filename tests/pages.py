"""Using the app's pages with no window: a front end that only reads views and sends inputs."""

import json
import time
from contextlib import closing, contextmanager

from companion.store.home import Home
from ui.station import Station
from ui.views.inputs import Press, Tap, Typed
from ui.views.table import table_presenter
from ui.views.widgets import Coins, Text

PATIENCE_S = 60


class Player:
    """Somebody at one presenter. Widgets are found by name, and `inputs` counts what is sent."""

    def __init__(self, station, presenter):
        self.station, self.presenter = station, presenter
        self.inputs = 0

    @property
    def view(self):
        """The latest view, once the game thread has caught up. It must go through JSON."""
        self.presenter.run(lambda: None).result(PATIENCE_S)
        json.dumps(self.presenter.view.as_json())
        return self.presenter.view

    @property
    def page(self):
        return self.view.page

    @property
    def scores(self):
        return self.station.snapshot.as_json()["game"]["scores"]

    def words(self):
        return " | ".join(_words(self.view.root))

    def has(self, name):
        return any(widget.name == name for widget in self.view.root.walk())

    def find(self, name):
        self.wait(lambda: self.has(name), repr(name))
        return next(widget for widget in self.presenter.view.root.walk() if widget.name == name)

    def text(self, name):
        return " ".join(_words(self.find(name)))

    def wait(self, condition, what="a condition"):
        deadline_s = time.monotonic() + PATIENCE_S
        while not condition():
            assert time.monotonic() < deadline_s, f"no {what} on {self.page}: {self.words()}"
            time.sleep(0.01)

    def sees(self, words):
        self.wait(lambda: words in self.words(), repr(words))

    def tap(self, *names, point=None):
        """Tap each key once it is there and can be tapped. Gives the last reply."""
        for name in names:
            self.wait(lambda name=name: any(w.target == name for w in self.view.root.walk()), name)
            reply = self.send(Tap, target=name, point=point)
        return reply

    def press(self, button, held=False):
        return self.send(Press, button=button, held=held, wired=True)

    def type(self, text):
        return self.send(Typed, text=text)

    def send(self, kind, view=None, **fields):
        view = view or self.view
        self.inputs += 1
        self.presenter.last_next_s = float("-inf")  # as if a second had passed
        given = kind(page_id=view.page_id, serial=view.serial, **fields)
        return self.presenter.send(given).result(PATIENCE_S)


@contextmanager
def at_the_table(home, camera="none", demo=False):
    """The whole app but for its window. It fails the test if a fault has been put up."""
    with closing(Station(Home(home), camera)) as station:
        yield Player(station, table_presenter(station, demo=demo))
        assert "unexpected" not in [notice.code for notice in station.snapshot.notices]


def _words(root):
    return [
        widget.text if isinstance(widget, Text) else str(widget.value)
        for widget in root.walk()
        if isinstance(widget, Text | Coins)
    ]
