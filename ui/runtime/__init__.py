"""Builds the parts and owns their threads. No Kivy here: a whole game runs without a window."""

import uuid
from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Any

from companion.game import Game, Setup
from companion.live.storage import Storage
from companion.match import Match
from companion.session import Change, Session
from companion.store.home import Home
from companion.store.journal import GameHeader
from companion.table import Table
from companion.values import note
from hw.buttons import Panel, PanelFault, open_panel
from hw.cameras import Camera, open_camera
from ui.demo.virtual_camera import VirtualCamera
from ui.runtime.eyes import Eyes
from ui.runtime.host import Host
from ui.runtime.table_viewer import TableViewer
from vision.lens import Lens


def _nothing(*_arguments: object) -> None:
    pass


class Runtime:
    """Used from one thread. The `on_` callbacks may be called from any, and should only queue."""

    def __init__(self, home: Home, camera: str | None = None) -> None:
        self.on_change: Callable[[], None] = _nothing
        self.on_picture: Callable[[], None] = _nothing
        self.on_press: Callable[[str, bool], None] = _nothing
        self.records = Storage(home, self._changed)
        self.shelf = self.records.sets
        self.host: Host | None = None
        self.viewer: TableViewer | None = None
        self.virtual_camera: VirtualCamera | None = None
        self._shelved: tuple[Host | None, TableViewer | None] = (None, None)
        self.camera = camera or self.records.settings.value.camera
        self.eyes = self._real_eyes = self._eyes(partial(open_camera, self.camera))
        self.panel: Panel | None = None
        self.panel_fault: PanelFault | None = None
        self.connect_buttons()
        if last := self.records.games.last():
            try:
                self.take_up(*last)
            except Exception as fault:
                self.records.notices.tell(note("bad-game", cause=str(fault)))

    def tell_of_fault(self) -> None:
        self.records.notices.tell(note("unexpected"))

    def close(self) -> None:
        self.end_demo()
        self.eyes.close()
        if self.host:
            self.host.close()
        if self.panel:
            self.panel.close()
        self.records.close()

    @property
    def demo(self) -> bool:
        return self.virtual_camera is not None

    def lens(self) -> Lens | None:
        """The stored correction for the camera in use. With None, each picture has its own."""
        return self.eyes.rig.lens

    def usual_set(self) -> str:
        """The stickered set that was last played with, or else the first."""
        names = self.shelf.names()
        played = self.host.view.match.setup.card_set if self.host else None
        return played if played and played in names else names[0]

    def start_game(self, game: Game[Any], setup: Setup) -> None:
        """Begin a game. The one that it replaces stays in the history."""
        self.take_up(Match.of(game, setup))

    def take_up(self, match: Match[Any], header: GameHeader | None = None) -> None:
        """Make a match the current one: a stored one under its header, or a new one."""
        if self.host:
            self.host.close()
        started = datetime.now().astimezone().isoformat(timespec="seconds")
        new = GameHeader(uuid.uuid4().hex, match.game.name, started, match.setup.model_dump_json())
        save = _nothing if self.demo else partial(self._save, match.game, header or new)
        lots = frozenset() if self.demo else self.records.games.spent
        table = Table(lots=lots, faces=self.shelf.faces(match.setup.card_set))
        self.host = host = Host(Session(match, save, table), self._changed, self.tell_of_fault)
        self.viewer = TableViewer(host, self.lens, lambda: self.on_picture())
        first = Change(() if header else match.entries, match.result, lots)
        host.send(lambda _session: save(first))

    def put_game_away(self) -> None:
        """Leave no game current. It stays in the history."""
        if self.host:
            self.host.close()
        self.host = self.viewer = self.records.games.playing = None

    def begin_demo(self, camera: VirtualCamera) -> None:
        """Put the real game and camera aside. Nothing that is played from here on is stored."""
        self.end_demo()
        self._shelved, self.host, self.viewer = (self.host, self.viewer), None, None
        self._real_eyes.viewer = None
        self.eyes = self._eyes(lambda: camera)
        self.virtual_camera = camera

    def end_demo(self) -> None:
        if self.demo:
            self.eyes.close()
            if self.host:
                self.host.close()
            self.host, self.viewer = self._shelved
            self.eyes, self.virtual_camera = self._real_eyes, None

    def reload_cards(self) -> None:
        """Let the game in progress know that its set has been taught or edited."""
        if self.host:
            faces = self.shelf.faces(self.host.view.match.setup.card_set)
            self.host.send(lambda session: session.use_faces(faces))

    def use_camera(self, camera: str) -> None:
        """Change camera, now and for later starts."""
        self.end_demo()
        replaced, self.camera = [self.eyes], camera

        def swap() -> Camera:
            """On the new capture thread, because a camera can take seconds to close."""
            while replaced:  # and let go of, with its last frame
                replaced.pop().close()
            return open_camera(camera)

        self.eyes = self._real_eyes = self._eyes(swap)
        self.records.settings.change(camera=camera)

    def connect_buttons(self) -> None:
        if self.panel:
            self.panel.close()
        try:
            pins = self.records.settings.value.pins.model_dump()
            self.panel = open_panel(pins, self._pressed, on_fault=self.tell_of_fault)
            self.panel_fault = None
        except PanelFault as fault:
            self.panel, self.panel_fault = None, fault

    def _save(self, game: Game[Any], header: GameHeader, change: Change) -> None:
        self.records.games.save(game, header, change.entries, change.result, change.lots)

    def _eyes(self, open_camera: Callable[[], Camera]) -> Eyes:
        return Eyes(open_camera, self.records, self._changed)

    def _changed(self) -> None:
        self.on_change()

    def _pressed(self, button: str, held: bool) -> None:
        self.on_press(button, held)
