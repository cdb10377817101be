"""The station: the one owner of the game, the storage, the camera and the buttons."""

import logging
import uuid
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from datetime import datetime
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

from companion.commands import Command, Reply, invalid
from companion.dice.commands import DiceCommand
from companion.game import Game, Setup
from companion.high_teas.cards import Card, CardSet
from companion.language import CATALOGUES
from companion.live.current_game import CurrentGame
from companion.live.game_loop import GameLoop
from companion.live.roll_archives import DemoArchive, HomeArchive
from companion.live.storage import Storage
from companion.match import Match
from companion.on_mat import OnMat
from companion.settings import Settings
from companion.step import FacesChanged, News, SightLost
from companion.store.codec import decode_setup
from companion.store.home import Home
from companion.store.journal import GameHeader
from companion.values import note
from hw.cameras import Camera, open_camera
from ui.card_library import for_a_hand
from ui.station.buttons import Buttons
from ui.station.camera import CameraLoop
from ui.station.consumers.game import GameConsumer
from ui.station.phones import Phones
from ui.station.sets_in_use import SetsInUse
from ui.station.snapshot import Snapshot
from ui.station.subscribers import Subscribers
from vision.cards.library import Library

if TYPE_CHECKING:
    from ui.station.roll_log import RollLog

_SLOW_READING_S = 0.1  # a quicker one, as of markers, is over before anybody could read of it

_log = logging.getLogger(__name__)


class Station:
    """A whole game can be played here with no window, and the camera feeds it by default.

    Any thread may call `send` and `close`, read `snapshot`, and subscribe to `snapshots` or to
    `pictures`, which tells of each new live picture. All else belongs to the game thread, `loop`.
    """

    def __init__(self, home: Home, camera: str | None = None) -> None:
        self.snapshots: Subscribers[Snapshot] = Subscribers()
        self.pictures: Subscribers[None] = Subscribers()
        self.game_consumer: GameConsumer | None = None
        self._game: CurrentGame | None = None
        self._game_number = 0
        self._rolls: RollLog | None = None
        self._real_game: CurrentGame | None = None  # while a demo runs
        self._demo = self._quitting = self._open = False
        self.storage = Storage(home, self._publish_soon)
        self.sets_in_use = SetsInUse(self.storage.sets, self.show_picture)
        self.loop = GameLoop(self.tell_of_fault)
        self.camera_choice = camera or self.storage.settings.value.camera
        self.camera = CameraLoop(self._real_camera(), self.storage, self._publish_soon)
        self.buttons = Buttons(self.tell_of_fault)
        self.buttons.connect(self.storage.settings.value.pins)
        self.phones = Phones(self.storage, self.loop, self.publish)
        self.snapshot = self._take_snapshot()
        CATALOGUES.choose(self.snapshot.display.language)
        self._open = True
        self.loop.submit(partial(self._resume, self.storage.games.last())).result()

    def send(self, command: Command) -> Future[Reply]:
        """Queue a command for the game. The reply comes once its snapshot has been published."""
        return self.loop.submit(partial(self.apply, command))

    def close(self) -> None:
        self.camera.close()
        self.loop.close()
        self.phones.close()
        self.buttons.close()
        self.storage.close()

    def tell_of_fault(self) -> None:
        """Put up a notice, from any thread, for an exception that has been logged."""
        self.storage.notices.tell(note("unexpected"))

    def show_picture(self) -> None:
        """Say, from any thread, that a frame consumer has something new to show."""
        self.pictures.tell(None)

    def publish(self) -> None:
        """Tell the subscribers of the snapshot, if it has changed."""
        if (snapshot := self._take_snapshot()) != self.snapshot:
            self.snapshot = snapshot
            CATALOGUES.choose(snapshot.display.language)
            self.snapshots.tell(snapshot)

    def quit(self) -> None:
        """Ask the front end to close."""
        self._quitting = True
        self.publish()

    # The game.

    def apply(self, given: Command | News) -> Reply:
        """Take a command or a sighting. What it changes is stored before it is published."""
        if isinstance(given, DiceCommand):
            return self._rolls.apply(given) if self._rolls else invalid("no-game")
        if (game := self._game) is None:
            return invalid("no-game")
        before = game.session
        reply = game.apply(given)
        self.publish()
        if game.session.match is not before.match and not self._demo:
            self._learn(before.match, game.session.match)
        return reply

    def start_game(self, game: Game[Any], setup: Setup) -> None:
        """Begin a game. The one that it replaces stays in the history."""
        self.take_up(Match.of(game, setup))

    def rematch(self, game: Game[Any], setup: Setup) -> None:
        """Begin the same game again, under the house rules that it had."""
        self.start_game(game, setup.for_rematch())

    def take_up(self, match: Match[Any], header: GameHeader | None = None) -> None:
        """Make a match the current one: a stored one under its header, or a new one."""
        games, card_set = self.storage.games, match.setup.card_set
        on_mat = OnMat(
            scored=frozenset() if self._demo else games.spent,
            faces=self.sets_in_use.faces(card_set),
        )
        save = None if self._demo else partial(games.save, match.game, header or _header(match))
        session = self.snapshot.session
        game = CurrentGame(match, on_mat, save, after=session.last_serial if session else 0)
        if save:
            save(() if header else match.entries, match.result, on_mat.scored)
        self._use(game)

    def follow_names(self, names: Mapping[str, Sequence[str]]) -> None:
        """Give the game on the table its new names, if it is among the games that have them."""
        playing = self.storage.games.in_progress
        if self._game and not self._demo and playing and playing[0].key in names:
            header, match = playing[0], self._game.session.match
            setup = decode_setup(match.game, header.setup_with(names[header.key]))
            self.take_up(Match.of(match.game, setup, match.entries), header)
            self.phones.follow_names(match.setup.players, setup.players)

    def put_game_away(self) -> None:
        """Leave no game current. It stays in the history."""
        self.storage.games.playing = None
        self._use(None)

    # The Dice screen.

    def open_dice(self) -> "RollLog":
        """Open the log of rolls, which then takes dice commands and is in the snapshot."""
        from ui.station.roll_log import RollLog

        archive = DemoArchive() if self._demo else HomeArchive(self.storage)
        self._rolls = log = RollLog(archive, self.loop, self.publish, self.show_picture)
        self.publish()
        return log

    def close_dice(self, log: "RollLog") -> None:
        if log is self._rolls:
            self._rolls = None
            self.publish()

    # The cards.

    @property
    def stored_game(self) -> tuple[GameHeader, int | None] | None:
        """The header and the seconds played of the game on the table, unless that is a demo."""
        return None if self._demo else self.storage.games.in_progress

    def usual_set(self) -> str:
        """Name the card set that was last played with, or else the first."""
        names, session = self.storage.sets.names(), self.snapshot.session
        played = session.match.setup.card_set if session else None
        return played if played and played in names else names[0]

    def keep_cards(self, card_set: str, cards: Mapping[str, Card]) -> None:
        """Change a set's faces. The cards that stay keep their pictures."""
        self.keep_set(self.sets_in_use.load(card_set).with_cards(cards))

    def keep_set(self, card_set: CardSet) -> None:
        """Store a set that has been taught or edited, and let the game in progress know."""
        self.sets_in_use.keep(card_set)
        self.reload_cards()

    def reload_cards(self) -> None:
        self.sets_in_use.mark_changed()
        if game := self._game:
            self.apply(FacesChanged(self.sets_in_use.faces(game.session.match.setup.card_set)))

    def game_library(self, *, hand: bool = False) -> Callable[[], Library | None]:
        """Make a way to get the printed cards of the game on the table, for a slow thread."""
        match = self._game.session.match if self._game else None
        if match is None or (name := match.setup.card_set) is None:
            return lambda: None
        if match.game.reads_dice:
            return partial(self.sets_in_use.library, name, "duel")
        serving = partial(self.sets_in_use.library, name, "serve")
        as_a_hand = lru_cache(maxsize=1)(for_a_hand)
        return (lambda: as_a_hand(serving())) if hand else serving

    # The camera and the demo.

    def use_camera(self, choice: str) -> None:
        """Change camera, now and for later starts."""
        self.end_demo()
        self.camera_choice = choice
        self.camera.use(self._real_camera())
        self.storage.settings.change(camera=choice)

    def begin_demo(self, camera: Camera) -> None:
        """Put the real game and camera aside. Nothing that is played from here on is stored."""
        if not self._demo:
            self._real_game, self._demo = self._game, True
        self.sets_in_use.set_demo(True)
        self.camera.lend(None)
        self._use(None)
        self.camera.use(lambda: camera)

    def end_demo(self) -> None:
        if self._demo:
            self.camera.lend(None)
            self.camera.feed_game(None)
            self.camera.use(self._real_camera())
            game, self._real_game, self._demo = self._real_game, None, False
            self.sets_in_use.set_demo(False)
            self._use(game)

    def follow_restore(self, last: tuple[Match[Any], GameHeader] | None, before: Settings) -> None:
        """Set the game, the camera and the buttons up again from a backup that was restored."""
        self.put_game_away()
        self._resume(last)
        settings = self.storage.settings.value
        if settings.camera != before.camera:
            self.use_camera(settings.camera)
        else:
            self.camera.reload_profiles()
        if settings.pins != before.pins:
            self.buttons.connect(settings.pins)

    def _resume(self, last: tuple[Match[Any], GameHeader] | None) -> None:
        """Whatever is wrong with the last game, the app must still open."""
        try:
            if last:
                self.take_up(*last)
        except Exception as fault:
            _log.exception("Could not resume the last game")
            self.storage.notices.tell(note("bad-game", cause=str(fault)))
        self.publish()

    def _use(self, game: CurrentGame | None) -> None:
        self._game, self.game_consumer = game, None
        self._game_number += 1
        self.sets_in_use.mark_changed()
        if game:
            self.game_consumer = GameConsumer(
                game.session.match.game.reads_cards,
                game.session.match.game.reads_dice,
                self.camera.lens,
                lambda news: self.loop.submit(partial(self._hear, game, news)),
                self.show_picture,
                lambda: self.storage.taught_faces,
                self.game_library(),
                partial(self.loop.later, _SLOW_READING_S, self._tell_of_reading),
            )
        self.camera.feed_game(self.game_consumer)
        self.publish()

    def _tell_of_reading(self) -> None:
        if self.game_consumer and self.game_consumer.reading:
            self.show_picture()

    def _hear(self, game: CurrentGame, news: News) -> None:
        if game is self._game:
            self.apply(news)
        elif game is self._real_game and isinstance(news, SightLost):
            game.apply(news)

    def _learn(self, before: Match[Any], after: Match[Any]) -> None:
        """Keep what the game has found out about its cards, whichever page is open."""
        assert self._game
        name, faces = after.setup.card_set, self._game.session.on_mat.faces
        if name and (learned := after.game.learned(before.state, after.state, faces)):
            self.keep_cards(name, {**faces, **learned})

    def _real_camera(self) -> Callable[[], Camera]:
        return partial(open_camera, self.camera_choice, mains=self.storage.settings.value.mains_hz)

    def _publish_soon(self) -> None:
        if self._open:
            self.loop.submit(self.publish)

    def _take_snapshot(self) -> Snapshot:
        return Snapshot(
            session=self._game.session if self._game else None,
            game_number=self._game_number,
            demo=self._demo,
            camera=self.camera.status,
            buttons=self.buttons.connected,
            saved=self.storage.saved,
            notices=self.storage.notices.pending,
            display=self.storage.settings.value.display,
            quitting=self._quitting,
            dice=self._rolls.session if self._rolls else None,
            company=self.phones.company,
        )


def _header(match: Match[Any]) -> GameHeader:
    started = datetime.now().astimezone().isoformat(timespec="seconds")
    return GameHeader(uuid.uuid4().hex, match.game.name, started, match.setup.model_dump_json())
