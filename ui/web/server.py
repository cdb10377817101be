"""The phones' server: one port, and one thread on which no request waits for another."""

import asyncio
import logging
import socket
import threading
from collections.abc import Callable
from contextlib import suppress

from aiohttp import web

from ui.station import Station
from ui.web import limits
from ui.web.api import Api

_CLOSE_WAIT_S = 5.0
_IDLE_CONNECTION_S = 30.0

# aiohttp quotes the headers of a request that it cannot parse, and one of them holds the key.
_silent = logging.getLogger(f"{__name__}.http")
_silent.disabled = True


class PhoneServer:
    """The port is open from the moment that this is made, or else it raises OSError."""

    def __init__(self, station: Station, host: str, port: int) -> None:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        self._socket = socket.create_server((host, port), family=family)
        self.port: int = self._socket.getsockname()[1]
        self._station = station
        self._loop, self._stop = asyncio.new_event_loop(), asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="phones", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._soon(self._stop.set)
        self._thread.join(_CLOSE_WAIT_S)

    def _soon(self, action: Callable[[], object]) -> None:
        with suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(action)

    def _run(self) -> None:
        with self._socket, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        api = Api(self._station)
        runner = web.AppRunner(
            api.application(),
            access_log=None,
            logger=_silent,
            auto_decompress=False,
            handler_cancellation=True,
            keepalive_timeout=_IDLE_CONNECTION_S,
            shutdown_timeout=0.1,
        )
        await runner.setup()
        handlers = runner.server
        assert handlers

        def connect() -> asyncio.Protocol:
            """Past the limit, the oldest connection goes: a phone that is alive makes another."""
            for oldest in handlers.connections[: 1 - limits.CONNECTIONS]:
                oldest.force_close()
            return handlers()

        listener = await self._loop.create_server(connect, sock=self._socket)
        unsubscribe = self._station.snapshots.subscribe(
            lambda _snapshot: self._soon(api.drop_removed_phones)
        )
        await self._stop.wait()
        unsubscribe()
        listener.close()
        for connection in handlers.connections:
            connection.force_close()
        api.close()
        await runner.cleanup()
