"""Starting the app: a station, the table's presenter, and a window to draw its views."""

import logging
import signal
from contextlib import ExitStack, closing, suppress
from logging.handlers import RotatingFileHandler
from typing import TYPE_CHECKING

from companion.errors import BadInput
from companion.store.home import Home
from companion.store.lock import occupying
from hw.board import is_pi
from hw.pointing import is_touch_only
from ui.app.memory import limit_heap

if TYPE_CHECKING:
    from ui.station import Station
    from ui.station.phones import Server

_LOG_BYTES = 1_000_000


def run(
    home: Home,
    *,
    camera: str | None,
    demo: bool,
    fullscreen: bool,
    phones: tuple[str | None, int | None] | None = None,
) -> None:
    """Open the window, and return when it is closed. `phones` is a host and port to invite at."""
    limit_heap()  # before numpy and OpenCV are imported
    from ui.app import boot
    from ui.station import Station
    from ui.views.table import table_presenter

    _end_tidily_on_hangup()
    with occupying(home), ExitStack() as stack:
        _log_to(home)
        station = stack.enter_context(closing(Station(home, camera)))
        presenter = table_presenter(station, demo=demo)
        allow_phones(station)
        if phones:
            print(_invite(station, *phones), flush=True)
        else:
            station.loop.submit(station.phones.resume)
        rotation = station.snapshot.display.rotation
        boot.open_window(
            fullscreen=fullscreen or is_pi(), rotation=rotation, is_touch_only=is_touch_only
        )
        from ui.app.application import QuartermasterApp

        QuartermasterApp(station, presenter).run()


def _end_tidily_on_hangup() -> None:
    """A closed terminal then ends the app as Ctrl-C does, so that unsaved moves are rescued."""
    hangup = getattr(signal, "SIGHUP", None)  # Windows has none
    if hangup and signal.getsignal(hangup) == signal.SIG_DFL:  # `nohup` has it ignored
        signal.signal(hangup, signal.default_int_handler)


def allow_phones(station: "Station") -> None:
    """Let a station invite phones. Nothing of the server is imported until it does."""

    def open_server(host: str, port: int) -> "Server":
        from ui.web.server import PhoneServer

        return PhoneServer(station, host, port)

    station.phones.open_server = open_server


def _invite(station: "Station", host: str | None, port: int | None) -> str:
    from ui.text.phones import PhoneVoice, hotspot_advice

    station.loop.submit(lambda: station.phones.invite(host, port)).result()
    company = station.phones.company
    if trouble := company.trouble:
        advice = f" {hotspot_advice()}" if trouble.code == "no-network" else ""
        raise BadInput(PhoneVoice().say(trouble) + advice)
    assert company.link
    return company.link


def _log_to(home: Home) -> None:
    with suppress(OSError):  # a read-only home is played in all the same
        log = RotatingFileHandler(home.log, "a", _LOG_BYTES, backupCount=1, encoding="utf-8")
        logging.basicConfig(handlers=[log], format="%(asctime)s %(levelname)s %(message)s")
        for package in ("ui", "companion"):
            logging.getLogger(package).setLevel(logging.INFO)
