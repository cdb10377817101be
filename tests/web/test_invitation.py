"""When a port is open, who has joined, and what outlasts a restart."""

import socket
import stat
import subprocess
import sys
import zipfile
from types import SimpleNamespace
from urllib.parse import urlsplit

import cv2
import numpy as np
import pytest

from hw.network import local_address
from tests.support import ROOT
from tests.web.tables import hosting, invite, on_game_thread, start
from tools.phones.client import PlainPhone, key_of, request
from ui.station import phones


def is_open(link):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", urlsplit(link).port)) == 0


def resume(table):
    on_game_thread(table, table.station.phones.resume)
    return table.station.phones.company.link


def test_the_table_invites_lists_removes_and_stops(table, monkeypatch):
    monkeypatch.setattr(phones, "USUAL_PORT", 0)
    start(table)
    assert table.station.phones.company.link is None
    table.tap("phones")
    code = np.asarray(table.find("qr").artwork.picture((300, 300), 1).convert("L"))
    link = cv2.QRCodeDetectorAruco().detectAndDecode(code)[0]
    assert link == table.text("link")
    ann, bob = PlainPhone(link, 0), PlainPhone(link, 1)
    ann.tap("score", "tab-parrot", "amount-3")
    assert table.text("phone-1").startswith("Ann") and "+3" in table.text("phone-1")

    table.tap("remove-2")
    assert bob.ask("/api/screen")[0] == request(link, "/api/table", key_of(link))[0] == 401
    assert ann.look()["seat"] == 0
    assert PlainPhone(table.text("link"), 1).screen["seat"] == 1

    table.tap("stop")
    assert not is_open(link) and table.page == "HomePage"


def test_with_no_network_the_table_says_how_to_make_a_hotspot(table, monkeypatch):
    monkeypatch.setattr("hw.network.local_address", lambda: None)
    table.tap("phones")
    assert "no local network" in table.text("trouble") and "hotspot" in table.text("advice")
    assert table.station.phones.company.invitation is None


def test_a_usual_port_that_is_in_use_gives_way_to_another(table, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other:
        monkeypatch.setattr(phones, "USUAL_PORT", other.getsockname()[1])
        table.tap("phones")
        assert PlainPhone(table.text("link")).screen["page"] == "SeatPage"


@pytest.mark.parametrize(
    ("adapters", "chosen"),
    [
        ({"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "203.0.113.5"}, None),
        ({"eth0": "192.168.1.9", "wlan0": "10.42.0.1", "tun0": "10.8.0.2"}, "10.42.0.1"),
        ({"en0": "192.168.1.9", "en5": "169.254.3.3", "en6": ("fe80::1", 0, 2)}, "192.168.1.9"),
    ],
)
def test_the_address_is_a_private_one_that_a_phone_can_reach(monkeypatch, adapters, chosen):
    found = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
        for name, ip in adapters.items()
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: found)
    assert local_address() == chosen


def test_a_phone_is_back_in_its_seat_after_a_restart_and_no_tap_counts_twice(home):
    with hosting(home) as table:
        start(table)
        link = invite(table)
        bob = PlainPhone(link, 1)
        bob.tap("score", "tab-parrot")
        sent = bob.message("amount-3")
        bob.send(sent)
    assert not is_open(link)
    with hosting(home) as table:
        assert resume(table) == link
        assert bob.look()["seat"] == 1
        bob.tap("score", "tab-parrot")
        sent["tap"] = bob.message("amount-3")["tap"]  # as if pages had the same numbers again
        assert bob.send(sent)["code"] == "restarted"
        assert table.scores == [0, 3, 0]
        start(table, count=2, names=("Bob", "Eve"))
        bob.wait(lambda: bob.screen["seat"] == 0)


def test_inviting_again_after_a_restart_changes_the_key_and_keeps_the_phones(home):
    with hosting(home) as table:
        start(table)
        ann = PlainPhone(old := invite(table), 0)
    with hosting(home) as table:
        ann.link = invite(table)
        assert request(ann.link, "/api/table", key_of(old))[0] == 401
        assert ann.look()["seat"] == 0


@pytest.mark.parametrize("why", ["nobody joined", "stopped", "expired", "damaged"])
def test_no_port_opens_at_a_later_start(home, monkeypatch, why):
    with hosting(home) as table:
        link = invite(table)
        if why != "nobody joined":
            PlainPhone(link)
        if why == "stopped":
            on_game_thread(table, table.station.phones.stop)
    file = home / "phones" / "invitation.json"
    if why == "expired":
        later = phones.time.time() + 12 * 3600
        monkeypatch.setattr(phones, "time", SimpleNamespace(time=lambda: later))
    if why == "damaged":
        file.write_bytes(file.read_bytes()[:40])
    with hosting(home) as table:
        assert resume(table) is None and not is_open(link)
    assert not file.exists()


@pytest.mark.parametrize("clock", ["time", "monotonic"])
def test_the_port_closes_after_twelve_hours_by_either_clock(table, link, monkeypatch, clock):
    now = {"time": phones.time.time(), "monotonic": phones.time.monotonic()}
    clocks = SimpleNamespace(time=lambda: now["time"], monotonic=lambda: now["monotonic"])
    monkeypatch.setattr(phones, "time", clocks)
    for hours, still_open in ((11.9, True), (0.1, False)):
        now[clock] += hours * 3600
        on_game_thread(table, table.station.phones.check)
        assert is_open(link) == still_open


def test_a_port_that_will_not_open_at_start_is_tried_again(home):
    with hosting(home) as table:
        phone = PlainPhone(link := invite(table))
    with hosting(home) as table:
        with socket.create_server(("127.0.0.1", urlsplit(link).port)):
            assert resume(table) is None
        on_game_thread(table, table.station.phones.check)
        assert phone.look()["page"] == "SeatPage"


def test_the_secrets_are_in_one_private_file_and_in_no_backup(home, cli, tmp_path):
    with hosting(home) as table:
        start(table)
        ann = PlainPhone(link := invite(table), 0)
        ann.tap("next")
        secrets = [key_of(link).encode(), ann.token.encode()]
        assert not any(secret in repr(table.station.snapshot).encode() for secret in secrets)
    assert cli("backup").exit_code == 0
    files = {file: file.read_bytes() for file in home.rglob("*") if file.is_file()}
    with zipfile.ZipFile(next(home.rglob("*.zip"))) as backup:
        files |= {name: backup.read(name) for name in backup.namelist()}
    holders = [name for name, data in files.items() if any(secret in data for secret in secrets)]
    assert holders == [home / "phones" / "invitation.json"]
    assert stat.S_IMODE(holders[0].parent.stat().st_mode) == 0o700


@pytest.mark.parametrize("address", ["8765x", "127.0.0.1", "127.0.0.1:99999", "127.0.0.1:-1"])
def test_the_flag_names_a_bad_address(cli, address):
    result = cli("--phones", address)
    assert result.exit_code == 2 and "is not HOST:PORT" in result.stderr


def test_the_flag_names_a_port_that_is_in_use():
    with socket.create_server(("127.0.0.1", 0)) as other:
        address = f"127.0.0.1:{other.getsockname()[1]}"
        command = [sys.executable, "-c", "from ui.cli import main; main()", "--phones", address]
        run = subprocess.run(
            [*command, "--camera", "none"], cwd=ROOT, capture_output=True, text=True
        )
    assert (run.returncode, run.stdout) == (2, "")
    assert f"{address}: address already in use" in run.stderr and run.stderr.count("\n") == 1


def test_with_phones_off_nothing_of_the_server_is_imported(home):
    script = f"""
import sys, pathlib
from tests.web.tables import hosting
with hosting(pathlib.Path({str(home)!r})) as table:
    table.station.loop.submit(table.station.phones.resume).result()
    table.tap("new-high-teas", "start", "next", "more")
print(*(m for m in ("ui.web", "ui.views.phone", "aiohttp", "segno", "ifaddr") if m in sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True) == "\n"


def test_a_phone_is_in_touch_from_the_moment_that_it_joins(table, link):
    phones = table.station.phones
    assert phones.is_in_touch(on_game_thread(table, phones.join).number)
