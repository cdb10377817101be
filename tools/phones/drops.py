"""A phone on a bad network, which loses requests and replies, and repeats itself."""

import json
from contextlib import closing
from dataclasses import dataclass, field
from http.client import HTTPConnection
from random import Random
from urllib.parse import urlsplit

from tools.phones.client import Json, PlainPhone


@dataclass
class Sales:
    amounts: list[int] = field(default_factory=list)
    drops: int = 0
    repeats: int = 0


def sell_through_drops(phone: PlainPhone, count: int, seed: int) -> Sales:
    """Sell cards by parrot in a game of High Teas. Old messages turn up again at any time."""
    random, sales, sent = Random(seed), Sales(), []
    for _ in range(count):
        phone.tap("score", "tab-parrot")
        sales.amounts.append(random.randint(1, 9))
        sent.append(message := phone.message(f"amount-{sales.amounts[-1]}"))
        while random.random() < 0.4:
            sales.drops += 1
            _hang_up(phone, message, whole=random.random() < 0.6)
        assert phone.send(message)["status"] == "done"
        while random.random() < 0.4:
            sales.repeats += 1
            phone.send(random.choice([message, random.choice(sent)]))
    return sales


def _hang_up(phone: PlainPhone, message: Json, *, whole: bool) -> None:
    """Send all or half of a message, and wait for no reply."""
    body = json.dumps(message).encode()
    headers = {"Authorization": f"Bearer {phone.token}", "Content-Length": str(len(body))}
    with closing(HTTPConnection(urlsplit(phone.link).netloc)) as connection:
        connection.request(
            "POST", "/api/inputs", body if whole else body[: len(body) // 2], headers
        )
