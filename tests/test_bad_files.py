"""Every command that takes a path, against every kind of bad one."""

import io
import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import click
import cv2
import numpy as np
import pytest

from companion.high_teas.practice import PRACTICE
from companion.store.card_sets.spreadsheet import to_csv
from companion.store.home import Home
from companion.store.logs import log_text
from tests.store.helpers import paid, store
from tests.support import ROOT
from ui.cli import main

EXAMPLES = ROOT / "docs" / "examples"
PHOTO = (EXAMPLES / "mat.jpg").read_bytes()
SERVE = (EXAMPLES / "serve.json").read_bytes()
NESTED = b'{"a":[' * 20_000
MB = 2**20


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return packed.getvalue()


def first_half_of_a_video(path):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), 15, (64, 48))
    for frame in np.random.default_rng(0).integers(0, 255, (20, 48, 64, 3), np.uint8):
        writer.write(frame)
    writer.release()
    os.truncate(path, path.stat().st_size // 2)


# Each kind of bad file and what its refusal must say. A number is a size; a function makes it.
JSON = {
    "truncated": (SERVE[:90], "not valid JSON"),
    "wrong type": (PHOTO, "not a text file"),
    "wrong shape": (b"[1, 2, 3]", "holds no objects"),
    "nested": (NESTED, "recursion limit"),
    "over the limit": (5 * MB + 1, "limit of 5 MB"),
    "too many values": (b'{"hand": [' + b"{}," * 20_000 + b"{}]}", "holds at most"),
    "too many faults": (b"[" + b"{}," * 6000 + b"{}]", "10,000 faults, beginning with item 1"),
}
STORED_SET = {kind: JSON[kind] for kind in JSON if kind != "too many faults"} | {
    "truncated": (b'{"version": 1, "teas": {', "damaged"),
    "wrong shape": (b"[1, 2, 3]", "damaged"),
    "long key": (b'{"version": 1, "' + b"k" * 9000 + b'": 1}', "damaged"),
}
PHOTOS = {
    "truncated": (PHOTO[: len(PHOTO) // 2], "truncated"),
    "wrong type": (SERVE, "not a readable photo"),
    "nested": (NESTED, "not a readable photo"),
    "over the limit": (b"P5 9000 9000 255 \0", "limit of 64 megapixels"),
    "a sliver": (b"P5 1 60000000 255 \0", "limit of 32,000 pixels"),
}
NEITHER = zipped({"serve.json": SERVE})  # `serve` takes a photo or JSON under any name
SERVED_PHOTOS = PHOTOS | {"wrong type": (NEITHER, "not a readable photo"), "nested": JSON["nested"]}
VIDEO = {
    "truncated": (first_half_of_a_video, "not a readable video"),
    "wrong type": (SERVE, "not a readable video"),
    "nested": (NESTED, "not a readable video"),
    "over the limit": (b"YUV4MPEG2 W12000 H12000 F15:1 Cmono\nFRAME\n\0", "limit of 64 megapixels"),
}
PLAYS_TO_THE_CUT = {"truncated": (first_half_of_a_video, "truncated after 0.")}
TEXT_AS_VIDEO = {"long text": (b"Yo ho ho and a cup of tea\n" * 4000, "not a readable video")}
LOG = {
    "truncated": (log_text(paid(1, 2)).encode()[:-9], "entry 2: Invalid JSON"),
    "wrong type": (SERVE, "not a Quartermaster game log"),
    "nested": (NESTED, "recursion limit"),
    "over the limit": (50 * MB + 1, "limit of 50 MB"),
    "long kind": (
        log_text(paid(1)).replace('"paid"', f'"{"k" * 9000}"').encode(),
        "entry 1: events[0]",
    ),
    "endless sum": (
        log_text(paid(7, 7)).replace(":7", ":" + "9" * 4300).encode(),
        "events[0].paid.payment.doubloons",
    ),
}
SHEET = {
    "truncated": (to_csv(PRACTICE).partition(",salt")[0].encode(), "row 2, column flavor"),
    "wrong type": (PHOTO, "not a text file"),
    "nested": (NESTED, "no header row"),
    "over the limit": (5 * MB + 1, "limit of 5 MB"),
    "too many rows": (b"flavor,fleet,value\n" + b"# a\n" * 10_000, "limit of 10,000 rows"),
    "long cell": (b"flavor,fleet,value\n" + b"a" * 200_000, "too long"),
    "control codes": (b"flavor,fleet,value\n\x1b[2J,pink,1", r'"\x1b[2J"'),
}
BACKUP = {
    "truncated": (zipped({"manifest.json": SERVE})[:-40], "cut short"),
    "wrong type": (PHOTO, "not a Quartermaster backup"),
    "nested": (zipped({"manifest.json": NESTED}), "not a Quartermaster backup"),
    "over the limit": (zipped(dict.fromkeys(map(str, range(2001)), "")), "limit of 2,000 files"),
    "too many values": (zipped({"manifest.json": json.dumps([0] * 20_000)}), "2,000 files"),
}
SHARED_SET = {
    "truncated": (zipped({"manifest.json": SERVE})[:-40], "cut short"),
    "workbook": (zipped({"xl/workbook.xml": "<x/>"}), "save a spreadsheet as CSV"),
    "nested": (zipped({"manifest.json": NESTED}), "not a shared card set"),
    "newer": (zipped({"manifest.json": '{"format":"quartermaster-set","version":2}'}), "newer"),
}
ANY_FILE = {
    "empty": (b"", "is empty"),
    "pipe": (os.mkfifo, "not a regular file"),
    "folder": (os.mkdir, "folder"),
}

SET_FILE = "home/sets/set-box.json"
# (command, parameter, the command line with {} for the file, the file's name, its faults)
READERS = [
    ("serve", "files", "serve {}", "bad.json", JSON | {"wrong type": (NEITHER, "not a text")}),
    ("serve", "files", "serve {}", "bad.jpg", SERVED_PHOTOS),
    ("best", "files", "best {}", "bad.json", JSON),
    ("markers", "files", "markers {}", "bad.jpg", PHOTOS),
    ("cards", "files", "cards {} --deck deck", "bad.jpg", PHOTOS),
    ("cards", "deck", "cards mat.jpg --deck deck", "deck/bad.jpg", PHOTOS),
    ("dice", "files", "dice {}", "bad.jpg", PHOTOS),
    ("dice", "camera", "dice --watch --camera {}", "bad.jpg", PHOTOS),
    ("dice", "camera", "dice --watch --camera {}", "bad.mp4", VIDEO),
    ("dice", "camera", "dice --watch --camera {}", "bad.avi", PLAYS_TO_THE_CUT),
    ("dice", "camera", "dice --watch --camera {}", "bad.mkv", PLAYS_TO_THE_CUT),
    ("dice", "camera", "dice --watch --camera {}", "bad.txt", TEXT_AS_VIDEO),
    ("dice", "camera", "dice --watch --camera {}", "bad.idf", TEXT_AS_VIDEO),
    ("replay", "files", "replay {}", "bad.jsonl", LOG),
    ("restore", "file", "restore {}", "bad.zip", BACKUP),
    ("sets import", "file", "sets import {}", "bad.csv", SHEET),
    ("sets import", "file", "sets import {}", "bad.zip", SHARED_SET),
    ("sets export", "name", "sets export box", SET_FILE, STORED_SET),
    ("serve", "set_name", "serve mat.jpg --set box", SET_FILE, STORED_SET),
    ("print", "set_name", "print stickers --set box -o out.pdf", SET_FILE, STORED_SET),
]
WRITERS = [
    ("", "home", "--home {} sets import set.csv"),
    ("backup", "place", "backup {}"),
    ("dice", "folder", "dice mat.jpg --draw {}"),
    ("export", "output", "export last -o {}"),
    ("print", "output", "print mat -o {}"),
    ("sets export", "output", "sets export practice -o {}"),
    ("sets export", "folder", "sets export practice --pictures {}"),
    ("simulate", "log", "simulate --game duel --log {}"),
]
# To the app and to `doctor`, a camera that fails is something to show, and no reason to stop.
NOT_REFUSED = {("", "camera"), ("doctor", "camera")}


@pytest.fixture(autouse=True)
def _work_beside_the_home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mat.jpg").write_bytes(PHOTO)
    (tmp_path / "deck").mkdir()
    (tmp_path / "deck" / "card.jpg").write_bytes(PHOTO)


def complaint_of(result):
    (line,) = result.stderr.splitlines()
    assert result.exit_code == 2
    assert line.startswith("quartermaster: ") and line.isprintable() and len(line) < 1000
    return line


@pytest.mark.parametrize(
    ("line", "name", "content", "cause"),
    [
        pytest.param(line, name, *fault, id=f"{line.format(name)}: {kind}")
        for _, _, line, name, faults in READERS
        for kind, fault in (faults | ANY_FILE).items()
    ],
)
def test_a_bad_file_is_one_line_that_names_it_and_its_fault(
    cli, tmp_path, line, name, content, cause
):
    path = tmp_path / name
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, int):
        path.touch()
        os.truncate(path, content)
    elif isinstance(content, bytes):
        path.write_bytes(content)
    else:
        content(path)
    result = cli(*line.format(name).split())
    assert path.name in complaint_of(result) and cause in complaint_of(result)
    assert result.stdout == ""


@pytest.mark.parametrize(("line", "name"), [row[2:4] for row in READERS if row[1] != "deck"])
def test_a_missing_file_is_one_line(cli, line, name):
    cause = "no set called 'box'" if name == SET_FILE else f"{name}: no such"
    assert cause in complaint_of(cli(*line.format(name).split()))


@pytest.mark.parametrize("path", ["pipe", "mat.jpg/under", "x" * 300], ids=lambda path: path[:13])
@pytest.mark.parametrize("line", [line for _, _, line in WRITERS])
def test_a_path_that_cannot_be_written_is_one_line_and_is_left_alone(
    cli, tmp_path, home, line, path
):
    store(Home(home), paid(1))
    (tmp_path / "set.csv").write_text("flavor,fleet,value\nsalt,pink,1\n")
    os.mkfifo(tmp_path / "pipe")
    before = set(tmp_path.iterdir())
    assert path.split("/")[0] in complaint_of(cli(*line.format(path).split()))
    assert (tmp_path / "pipe").is_fifo() and set(tmp_path.iterdir()) == before


@pytest.mark.parametrize("line", [row[2] for row in WRITERS if row[1] not in ("home", "folder")])
def test_a_folder_that_is_not_there_does_not_become_a_file(cli, tmp_path, home, line):
    store(Home(home), paid(1))
    assert "stick/: there is no such folder" in complaint_of(cli(*line.format("stick/").split()))
    assert not (tmp_path / "stick").exists()


@pytest.mark.parametrize("line", ["export last", "history"])
def test_output_to_a_full_disk_is_one_line(home, line):
    store(Home(home), paid(1))
    command = [sys.executable, "-c", "from ui.cli import main; main()", *line.split()]
    with Path("/dev/full").open("w") as full:
        result = subprocess.run(
            command, stdout=full, stderr=subprocess.PIPE, text=True, check=False
        )
    assert (result.returncode, result.stderr) == (2, "quartermaster: no space left on device\n")


def paths_taken(command, name=""):
    for parameter in command.params:
        if isinstance(parameter.type, click.Path | click.File) or parameter.name == "camera":
            yield name, parameter.name
    if isinstance(command, click.Group):
        context = click.Context(command)
        for child in command.list_commands(context):
            yield from paths_taken(command.get_command(context, child), f"{name} {child}".strip())


def test_every_path_that_a_command_takes_has_a_row():
    assert set(paths_taken(main)) - {row[:2] for row in READERS + WRITERS} == NOT_REFUSED


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--hmoe x", "--hmoe"),
        ("sevre", "sevre"),
        ("serve", "quartermaster serve --help"),
        ("serve mat.jpg --to parrot", "'parrot' is not one of"),
        ("sets import a b", "quartermaster sets import --help"),
        ("print", "mat, stickers, practice"),
        ("simulate --games 0", "--games"),
        ("--home mat.jpg history", "is a file"),
        ("--home ~nobody-of-that-name history", "no such user"),
    ],
)
def test_a_mistyped_command_line_is_one_line(cli, monkeypatch, line, cause):
    monkeypatch.setattr(main, "name", "quartermaster")
    assert cause in complaint_of(cli(*line.split()))


def test_a_group_without_its_command_still_shows_its_help(cli):
    assert "Commands:" in cli("sets").stderr
