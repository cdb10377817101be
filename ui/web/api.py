"""The requests that phones make, each behind the key or a phone's own token."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from hmac import compare_digest
from typing import Any, TypeVar

from aiohttp import web
from pydantic import ValidationError
from pydantic_core import to_json

from companion.commands import Reply
from companion.errors import BadInput
from companion.language import OWN_LANGUAGE, language
from companion.values import note
from ui.station import Station
from ui.station.photos import open_photo
from ui.text.phones import PhoneVoice
from ui.views.phone.presenter import PhonePresenter
from ui.views.widgets import Picture
from ui.web import limits
from ui.web.browser_language import browser_language
from ui.web.files import page_files
from ui.web.gallery import artwork_png, picture_jpeg
from ui.web.limits import Allowance, Refused
from ui.web.line import PhoneLine
from ui.web.messages import Asking, Joining, Message, PhotoLabel, Room

T = TypeVar("T")
Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; "
        "img-src 'self' blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Server": "Quartermaster",
}
_JOININGS_KEPT = 64

_log = logging.getLogger(__name__)


class Api:
    """Everything here belongs to the server's thread, which never waits for the game's."""

    def __init__(self, station: Station) -> None:
        self._station = station
        self._lines: dict[int, PhoneLine] = {}
        self._joinings: dict[str, asyncio.Future[Any]] = {}
        self._key_allowance = Allowance()
        self._uploads = 0
        # Threads of their own, so that no job of the table's waits behind a phone's.
        self._reader = ThreadPoolExecutor(1, "photos")
        self._painter = ThreadPoolExecutor(1, "pictures")

    def application(self) -> web.Application:
        app = web.Application(middlewares=[self._guard])
        app.add_routes(
            [
                *(web.get(path, self._file) for path in page_files()),
                web.get("/api/table", self._table),
                web.post("/api/phones", self._join),
                web.get("/api/screen", self._screen),
                web.get(r"/api/pictures/{number:\d{1,9}}", self._picture),
                web.post("/api/inputs", self._input),
                web.post("/api/photos", self._photo),
            ]
        )
        return app

    def drop_removed_phones(self) -> None:
        invitation = self._station.phones.company.invitation
        for number in [n for n in self._lines if not (invitation and invitation.phone(n))]:
            self._lines.pop(number).close()

    def close(self) -> None:
        while self._lines:
            self._lines.popitem()[1].close()
        for pool in (self._reader, self._painter):
            pool.shutdown(wait=False, cancel_futures=True)

    # Who is asking.

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """A request is answered in its phone's language, or in its browser's before it joins."""
        OWN_LANGUAGE.set(_asked_language(request))
        try:
            if request.path not in page_files():
                if line := self._sender(request):
                    OWN_LANGUAGE.set(line.presenter.language)
                (line.allowance if line else self._key_allowance).spend()
            response = await handler(request)
        except Refused as refused:
            response = _refusal(refused)
        except ValidationError:
            response = _refusal(Refused(400, "malformed"))
        except web.HTTPException as error:
            response = _refusal(Refused(error.status, "not-found"))
        except (ConnectionError, TimeoutError):
            response = _refusal(Refused(408, "out-of-touch"))
        except Exception:
            _log.exception("A phone's request failed")
            response = _refusal(Refused(500, "failed"))
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    def _sender(self, request: web.Request) -> PhoneLine | None:
        """Find the line of the phone whose token this is. The key alone has none."""
        phones = self._station.phones
        company = phones.company
        if company.invitation is None or company.link is None:  # the port is opening or closing
            raise Refused(503, "out-of-touch")
        scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
        given = secret.strip().encode(errors="replace") if scheme.lower() == "bearer" else b""
        for phone in company.invitation.phones:
            if compare_digest(given, phone.token.encode()):
                phones.heard_from(phone.number)
                return self._line_to(phone.number, _asked_language(request))
        if not compare_digest(given, company.invitation.key.encode()):
            raise Refused(401, "not-invited")
        return None

    def _line_to(self, number: int, asked_language: str | None) -> PhoneLine:
        if number not in self._lines:
            presenter = PhonePresenter(
                self._station, number, self._read_in_turn, browser_language=asked_language
            )
            self._lines[number] = PhoneLine(presenter)
        self._lines[number].presenter.follow_browser(asked_language)
        return self._lines[number]

    def _line(self, request: web.Request) -> PhoneLine:
        if (line := self._sender(request)) is None:
            raise Refused(403, "token-needed")
        return line

    def _read_in_turn(self, job: Callable[[], T]) -> Future[T]:
        try:
            return self._reader.submit(copy_context().run, job)
        except RuntimeError:  # the server has just stopped, and the page is about to close
            return Future()

    # The requests.

    async def _file(self, request: web.Request) -> web.Response:
        media_type, read = page_files()[request.path]
        body = await _in_pool(self._painter, read)
        kept = "max-age=86400" if media_type.startswith(("font/", "image/")) else "no-cache"
        return web.Response(body=body, headers={"Content-Type": media_type, "Cache-Control": kept})

    async def _table(self, _request: web.Request) -> web.Response:
        return _json(to_json(self._station.snapshot.as_json()))

    async def _join(self, request: web.Request) -> web.Response:
        if self._sender(request):
            raise Refused(403, "key-needed")
        name = Joining.model_validate_json(await _message(request)).id
        if name not in self._joinings:
            joining = self._station.loop.submit(self._station.phones.join)
            self._joinings[name] = asyncio.wrap_future(joining)
            if len(self._joinings) > _JOININGS_KEPT:
                del self._joinings[next(iter(self._joinings))]
        if (phone := await asyncio.shield(self._joinings[name])) is None:
            self._joinings.pop(name, None)
            raise Refused(409, "table-full")
        return _json(to_json({"token": phone.token}))

    async def _screen(self, request: web.Request) -> web.Response:
        line = self._line(request)
        body = await line.screen_after(Asking.model_validate(dict(request.query)))
        self._sender(request)  # as the phone may have been removed meanwhile
        return _json(body) if body else web.Response(status=204)

    async def _picture(self, request: web.Request) -> web.Response:
        shown = self._line(request).gallery.find(int(request.match_info["number"]))
        room = Room.model_validate(dict(request.query))
        if shown is None:
            raise Refused(404, "not-found")
        if isinstance(shown, Picture):
            media_type, job = "image/jpeg", partial(picture_jpeg, shown)
        else:
            media_type = "image/png"
            job = partial(artwork_png, shown, room.w, room.h, room.scale, language())
        body = await _in_pool(self._painter, job)
        return web.Response(body=body, content_type=media_type)

    async def _input(self, request: web.Request) -> web.Response:
        message = Message.model_validate_json(await _message(request))
        line, (given,) = self._line(request), message.inputs
        reply = await line.once(message, lambda: asyncio.wrap_future(line.presenter.send(given)))
        return _reply(reply)

    async def _photo(self, request: web.Request) -> web.Response:
        line, label = self._line(request), PhotoLabel.model_validate(dict(request.query))
        data = b"" if line.has_receipt(label) else await self._upload(line, request)

        async def apply() -> Reply:
            try:
                photo = await _in_pool(self._reader, partial(open_photo, data))
            except BadInput as fault:
                return Reply("invalid", note("bad-photo", cause=str(fault)))
            finally:
                self._uploads -= 1
            return await asyncio.wrap_future(line.presenter.send_photo(label.page_id, photo))

        if not line.has_receipt(label):
            self._uploads += 1  # the photo's place is kept until it has been decoded
        return _reply(await line.once(label, apply))

    async def _upload(self, line: PhoneLine, request: web.Request) -> bytes:
        """A phone sends one photo at a time, so an earlier one that is still on its way is dead."""
        if earlier := line.upload:
            earlier.cancel()
            await asyncio.wait([earlier])
        if self._uploads >= limits.UPLOADS_AT_ONCE:
            raise Refused(429, "busy")
        line.upload = asyncio.ensure_future(_body(request, limits.PHOTO_MB * 2**20, "too-big"))
        self._uploads += 1
        try:
            data: bytes = await line.upload
        finally:
            self._uploads -= 1
        line.upload = None
        return data


def _asked_language(request: web.Request) -> str | None:
    return browser_language(request.headers.get("Accept-Language", ""))


def _in_pool(pool: ThreadPoolExecutor, job: Callable[[], T]) -> Awaitable[T]:
    """Run a slow job in the language of this request."""
    return asyncio.wrap_future(pool.submit(copy_context().run, job))


async def _message(request: web.Request) -> bytes:
    return await _body(request, limits.MESSAGE_KB * 2**10, "too-long")


async def _body(request: web.Request, most_bytes: int, refusal: str) -> bytes:
    if (request.content_length or 0) > most_bytes:
        raise Refused(413, refusal)
    body = bytearray()
    async with asyncio.timeout(limits.UPLOAD_S):
        async for chunk in request.content.iter_any():
            body += chunk
            if len(body) > most_bytes:
                raise Refused(413, refusal)
    return bytes(body)


def _json(body: bytes, status: int = 200) -> web.Response:
    return web.Response(body=body, status=status, content_type="application/json")


def _reply(reply: Reply) -> web.Response:
    reason = reply.reason
    words = reason and PhoneVoice().say(reason)
    return _json(to_json({"status": reply.status, "code": reason and reason.code, "reason": words}))


def _refusal(refused: Refused) -> web.Response:
    body = {"status": "refused", "code": refused.code, "reason": refused.reason}
    response = _json(to_json(body), refused.status)
    if refused.status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response
