"""A phone without a browser, which makes the same requests as the page's script."""

import json
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from http.client import HTTPConnection
from typing import Any
from urllib.parse import urlsplit

PATIENCE_S = 60.0

Json = dict[str, Any]


def request(
    link: str, path: str, secret: str | None = None, body: Any = None, **headers: str
) -> tuple[int, Any]:
    """Give the status and the body of an answer. JSON is parsed, in both directions."""
    if secret is not None:
        headers["Authorization"] = f"Bearer {secret}"
    with closing(HTTPConnection(urlsplit(link).netloc, timeout=PATIENCE_S)) as connection:
        data = json.dumps(body) if isinstance(body, dict) else body
        connection.request("GET" if body is None else "POST", path, data, headers)
        response = connection.getresponse()
        content = response.read()
    is_json = response.headers["Content-Type"] == "application/json"
    return response.status, json.loads(content) if is_json else content


def key_of(link: str) -> str:
    return urlsplit(link).fragment


def walk(node: Json) -> Iterator[Json]:
    yield node
    for child in node.get("children", ()):
        yield from walk(child)


def words_in(node: Json) -> str:
    shown = (one.get("text", one.get("value")) for one in walk(node))
    return " | ".join(str(words) for words in shown if words is not None)


class PlainPhone:
    """`screen` is the last that was fetched, on which taps are made."""

    def __init__(self, link: str, seat: int | None = None, accept_language: str = "") -> None:
        self.link, self.headers = link, {"Accept-Language": accept_language}
        status, answer = request(link, "/api/phones", key_of(link), {"id": secrets.token_hex(16)})
        assert status == 200, answer
        self.token: str = answer["token"]
        self.screen: Json = self.look()
        if seat is not None:
            self.tap(f"seat-{seat}")

    def ask(self, path: str, body: Any = None) -> tuple[int, Any]:
        """Make a request with this phone's token, waiting if the table says to slow down."""
        while (answer := request(self.link, path, self.token, body, **self.headers))[0] == 429:
            time.sleep(0.1)
        return answer

    def look(self) -> Json:
        status, screen = self.ask("/api/screen")
        assert status == 200, screen
        self.screen = screen
        return dict(screen)

    def wait(self, condition: Callable[[], object], what: str = "a condition") -> None:
        deadline_s = time.monotonic() + PATIENCE_S
        while not (self.look() and condition()):
            assert time.monotonic() < deadline_s, f"no {what} in: {self.words()}"
            time.sleep(0.03)

    def words(self) -> str:
        return words_in(self.screen["root"])

    def sees(self, words: str) -> None:
        self.wait(lambda: words in self.words(), repr(words))

    def targets(self) -> list[str]:
        return [node["target"] for node in walk(self.screen["root"]) if "target" in node]

    def message(self, target: str) -> Json:
        """Make a tap on the screen that was last seen, without sending it."""
        tap = {"page_id": self.screen["page_id"], "serial": self.screen["serial"], "target": target}
        return {"id": secrets.token_hex(8), "run": self.screen["run"], "tap": tap}

    def send(self, message: Json) -> Json:
        reply: Json = self.ask("/api/inputs", message)[1]
        return reply

    def tap(self, *targets: str) -> Json:
        """Tap each key once it is there. Gives the last reply."""
        for target in targets:
            self.wait(lambda: target in self.targets(), repr(target))  # noqa: B023
            reply = self.send(self.message(target))
        self.look()
        return reply

    def photo_path(self) -> str:
        screen = self.look()
        label = f"id={secrets.token_hex(8)}&run={screen['run']}&page_id={screen['page_id']}"
        return f"/api/photos?{label}"

    def photograph(self, photo: bytes) -> Json:
        reply: Json = self.ask(self.photo_path(), photo)[1]
        return reply
