"""Whatever is refused changes nothing, and is told why."""

import json
import re
import socket
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.web.tables import MIXED, invite, on_game_thread
from tools.phones.client import PlainPhone, key_of, request
from tools.phones.photos import serve_photo
from ui.station.phones import MAX_PHONES
from ui.web import limits

GETS = ("/api/table", "/api/screen", "/api/pictures/1", "/settings.toml", "/../journal.sqlite3")
POSTS = ("/api/phones", "/api/inputs", "/api/photos")


@pytest.fixture
def unchanged(table, ann):
    before = table.station.snapshot.session
    yield
    assert on_game_thread(table, lambda: table.station.snapshot.session) is before


def connect(link):
    return socket.create_connection(("127.0.0.1", urlsplit(link).port), timeout=60)


def test_the_table_is_given_for_the_key_or_a_token_and_holds_neither(link, ann):
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/#[\w-]{22}", link)
    for secret in (key_of(link), ann.token):
        status, table = request(link, "/api/table", secret)
        assert (status, table["game"]["scores"]) == (200, [0, 0, 0])
        assert table["phones"] == [{"number": 1, "seat": 0}]
        assert key_of(link) not in json.dumps(table) and ann.token not in json.dumps(table)


def test_a_missing_or_wrong_key_gets_nothing(link, ann, unchanged):
    tap = ann.message("next")
    for secret in (None, "", "x" * 22, key_of(link)[:-1], key_of(link) + "x", "é"):
        for path in GETS:
            assert request(link, path, secret)[0] == 401, (path, secret)
        for path in POSTS:
            assert request(link, path, secret, tap)[0] == 401, (path, secret)
    assert request(link, f"/api/table?key={key_of(link)}")[0] == 401


def test_the_key_and_the_tokens_of_an_old_invitation_get_nothing(table, link, ann, unchanged):
    tap = ann.message("next")
    on_game_thread(table, table.station.phones.stop)
    with pytest.raises(ConnectionRefusedError):
        connect(link)
    later = invite(table)
    for secret in (key_of(link), ann.token):
        assert request(later, "/api/table", secret)[0] == 401
        assert request(later, "/api/inputs", secret, tap)[0] == 401


def test_the_key_alone_makes_no_move_and_a_token_invites_nobody(link, ann, unchanged):
    assert request(link, "/api/inputs", key_of(link), ann.message("next"))[0] == 403
    assert ann.ask("/api/phones", {"id": "x" * 22})[0] == 403
    assert ann.ask("/settings.toml")[0] == 404


def test_the_page_needs_no_key_names_no_other_host_and_has_a_strict_policy(link):
    for path in ("/", "/phone.js", "/draw.js", "/link.js", "/phone.css"):
        with closing(HTTPConnection(urlsplit(link).netloc)) as connection:
            connection.request("GET", path)
            response = connection.getresponse()
            policy, text = response.headers["Content-Security-Policy"], response.read().decode()
        assert response.status == 200 and not re.search(r"https?:|innerHTML", text)
        assert policy.startswith("default-src 'none'") and "unsafe" not in policy


def test_a_phone_is_offered_no_key_of_another_seat_and_cannot_name_one(ann, bob, unchanged):
    assert "player-0" in ann.targets()
    for target in ("player-1", "seat-1", "home", "flip", "rematch", "settings"):
        assert ann.send(ann.message(target))["code"] == "no-such-key"
    bob.tap("score", "tab-parrot")
    assert ann.send(bob.message("amount-3") | {"run": ann.screen["run"]})["status"] == "stale"


def test_a_watcher_moves_nothing_by_any_input(link, unchanged):
    watcher = PlainPhone(link)
    press = {"page_id": watcher.screen["page_id"], "serial": watcher.screen["serial"]}
    message = {"id": "1", "run": watcher.screen["run"], "press": press | {"button": "next"}}
    assert watcher.send(message)["code"] == "take-a-seat"
    assert watcher.photograph(serve_photo(*MIXED))["code"] == "take-a-seat"
    assert "seat-0" not in watcher.targets(), "Ann has that seat"


def test_malformed_messages_are_refused(ann, unchanged):
    good = ann.message("next")
    bad = [
        *(b"", b"{", b"[]", b"\xff\xfe", b"[" * 2000),
        good | {"sender": "table"},
        good | {"tap": good["tap"] | {"seat": 1}},
        good | {"tap": good["tap"] | {"serial": None}},
        good | {"typed": {"page_id": 1, "serial": 1, "text": "x"}},
        {"id": "1", "run": good["run"]},
    ]
    for body in bad:
        status, answer = ann.ask("/api/inputs", body)
        assert (status, answer["code"]) == (400, "malformed"), body
    assert ann.ask("/api/inputs", b" " * 5000)[1]["reason"].endswith("limit of 4 kB.")
    for path in ("/api/screen?after=x", "/api/pictures/1?w=99999", "/api/pictures/1?scale=nan"):
        assert ann.ask(path)[0] == 400


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=4,
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(["page_id", "serial", "target", "point"]), JSON)
def test_no_value_in_a_tap_is_a_fault(ann, unchanged, field, value):
    message = ann.message("no key of the page")
    message["tap"][field] = value
    status, answer = ann.ask("/api/inputs", message)
    assert (status, answer["status"]) in {(400, "refused"), (200, "stale"), (200, "invalid")}


def test_an_oversized_photo_is_refused_before_it_is_sent(link, ann, unchanged):
    length = {"Content-Length": str(limits.PHOTO_MB * 2**20 + 1)}
    status, answer = request(link, ann.photo_path(), ann.token, b"", **length)
    assert (status, answer["reason"]) == (413, "That photo is over the limit of 25 MB.")


def test_a_photo_of_no_stated_length_is_cut_off_at_the_limit(ann, unchanged, monkeypatch):
    monkeypatch.setattr(limits, "PHOTO_MB", 1)
    assert ann.ask(ann.photo_path(), iter([bytes(2**19)] * 3))[0] == 413


def test_files_that_are_no_photos_are_refused_and_use_up_nothing(ann, unchanged):
    photo = serve_photo(*MIXED)
    for file in (b"", b"<svg/>", b"%PDF-1.4", photo[:900], b"P6 20000 20000 255 "):
        assert ann.photograph(file)["code"] == "bad-photo"
    assert ann.look()["page"] == "SeatPage"
    assert ann.photograph(photo)["status"] == "done"


def test_one_phone_too_many_is_refused_and_a_repeat_joins_once(link):
    def join(name):
        return request(link, "/api/phones", key_of(link), {"id": f"{name:022}"})

    answers = [join(name) for name in range(MAX_PHONES)]
    assert join(0) == answers[0] and len({answer["token"] for _, answer in answers}) == MAX_PHONES
    status, answer = join(MAX_PHONES)
    assert (status, answer["code"]) == (409, "table-full")


def test_a_phone_that_asks_too_fast_holds_up_only_itself(table, link, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_PER_S", 0)
    monkeypatch.setattr(limits, "REQUESTS_AT_ONCE", 30)
    ann, bob = PlainPhone(link, 0), PlainPhone(link, 1)
    assert [request(link, "/api/table", ann.token)[0] for _ in range(31)][-1] == 429
    assert bob.tap("next")["status"] == "done"


def test_stalled_and_idle_connections_hold_up_nobody(table, link, ann, bob, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS", 12)
    head = f"POST {ann.photo_path()} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {ann.token}\r\n"
    with ExitStack() as stalled:
        idle = [stalled.enter_context(connect(link)) for _ in range(12)]
        for _ in range(limits.UPLOADS_AT_ONCE + 1):
            stalled.enter_context(connect(link)).sendall(
                f"{head}Content-Length: 9\r\n\r\n".encode()
            )
            assert bob.look()
        assert bob.photograph(serve_photo(*MIXED))["status"] == "done"
        assert idle[0].recv(1) == b"", "the oldest has made way"
        assert ann.photograph(serve_photo(*MIXED))["status"] == "done"


def test_a_broken_request_puts_no_key_in_the_log(link, caplog):
    caplog.set_level("DEBUG")
    with connect(link) as broken:
        broken.sendall(f"GET / HTTP/1.1\r\nAuthorization Bearer {key_of(link)}\r\n\r\n".encode())
        assert b" 400 " in broken.recv(100)
    assert key_of(link) not in caplog.text
