import errno
import os
import time
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.dice.setup import DiceSetup
from companion.store.rolls import decode_roll, encode_roll, export_rolls
from tests.dice_screen.logs import NOON, a_roll, store
from tests.pages import at_the_table

HEADER = "series,roll,time,dice,faces,total,status,kept,read\n"
VERSION_1 = (
    '{"version":1,"series":2,"time":"2025-03-01T12:00:00+01:00","faces":[6,3],'
    '"status":"corrected","kept":[0],"read":[6,2],"expected":2,"removed":true}'
)


def test_the_first_stored_format_opens_whole():
    roll = decode_roll(1, "k", VERSION_1)
    assert (roll.series, roll.time, roll.faces, roll.read) == (2, NOON, (6, 3), (6, 2))
    assert [die.kept for die in roll.dice] == [True, False]
    assert encode_roll(roll) == VERSION_1.replace('"version":1', '"version":2')
    setup = '{"version":1,"series":3,"expected":2,"tray":{"left":0,"top":0,"right":1,"bottom":0.5}}'
    assert DiceSetup.model_validate_json(setup).tray.bottom == 0.5


def test_the_second_stored_format_is_read_and_written_as_it_was():
    frozen = Path(__file__).parents[1] / "store" / "frozen" / "rolls-v2"
    body, setup = (
        (frozen / f"{name}.json").read_text("utf-8").strip() for name in ("roll", "setup")
    )
    roll = decode_roll(1, "k", body)
    assert (roll.faces, roll.unread, roll.dice[0].color) == ((6, 5), (1,), "red")
    assert encode_roll(roll) == body
    assert DiceSetup.model_validate_json(setup).model_dump_json() == setup


@given(
    st.lists(st.integers(1, 6), min_size=1, max_size=60),
    st.sampled_from(["sure", "unsure", "confirmed", "corrected", "entered"]),
    st.sets(st.integers(0, 9)),
)
def test_a_roll_comes_back_as_it_was_stored(faces, status, kept):
    roll = a_roll(*faces, status=status, kept=kept)
    assert decode_roll(1, roll.key, encode_roll(roll)) == roll


def test_a_roll_is_shown_only_once_it_is_on_disk_or_under_the_sign(home):
    with at_the_table(home) as table:
        table.tap("new-dice", "face-3", "face-4")
        writer = table.station.storage.disk
        writer.call(lambda _journal: time.sleep(0.1))  # a slow card
        table.tap("next")
        assert table.station.snapshot.dice.roll.faces == (3, 4)
        assert not (table.station.storage.saved and writer.unwritten())


def test_rolls_prints_csv_numbered_within_each_series(cli, home):
    store(
        home,
        a_roll(5, 3),
        a_roll(1, 1).taken_back(),
        a_roll(4, status="entered", series=2),
        a_roll(6, 2, kept=[0]).with_face(1, 3),
    )
    assert cli("rolls").stdout == HEADER + (
        "1,1,2025-03-01T12:00:00+01:00,2,3+5,8,sure,,3+5\n"
        "2,1,2025-03-01T12:00:00+01:00,1,4,4,entered,,\n"
        "1,2,2025-03-01T12:00:00+01:00,2,3+6,9,corrected,6,2+6\n"
    )
    lines = cli("rolls", "--json").lines
    assert [(line["faces"], line["kept"]) for line in lines] == [
        ([3, 5], []),
        ([4], []),
        ([3, 6], [6]),
    ]
    assert ",".join(lines[0]) == HEADER.strip() + ",colors,unread,throw,series_name"


def test_rolls_never_creates_a_home(cli, home):
    assert (cli("rolls").stdout, cli("rolls", "--json").stdout) == (HEADER, "")
    assert not home.exists()


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("{", "Invalid JSON"),
        (VERSION_1.replace('"version":1', '"version":3'), "version"),
        (VERSION_1.replace("[6,3]", "[6,0]"), "a roll with an unread die"),
        (VERSION_1.replace("true", 'true,"colors":["red"]'), "the colours"),
        (VERSION_1.replace("[6,3]", "[7,3]"), "faces[0]"),
        (VERSION_1.replace("[0]", "[2]"), "a kept die"),
        (VERSION_1.replace("2025-03-01T", "=1+"), "time"),
    ],
)
def test_a_spoilt_roll_is_named_and_the_others_are_still_printed(cli, home, body, cause):
    store(home, a_roll(1), body, a_roll(2))
    result = cli("rolls", "--json")
    assert result.exit_code == 2
    assert [line.get("faces") for line in result.lines] == [[1], [2], None]
    assert f"stored roll 2: {cause}" in result.stderr
    assert len(result.stderr.splitlines()) == 1


def test_an_export_never_replaces_an_earlier_one(tmp_path):
    first, second = (export_rolls([a_roll(face)], tmp_path / "out", NOON) for face in (1, 2))
    assert (first.name, second.name) == ("rolls-2025-03-01.csv", "rolls-2025-03-01-2.csv")
    assert first.read_text() == HEADER + "1,1,2025-03-01T12:00:00+01:00,1,1,1,sure,,1\n"


def test_a_full_disk_leaves_no_half_written_export(tmp_path, monkeypatch):
    def full(_file):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        export_rolls([a_roll(1)], tmp_path / "out", NOON)
    assert list((tmp_path / "out").iterdir()) == []
