import errno
import json
import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from companion.errors import BadInput
from companion.high_teas.cards import CardSet, Dish
from companion.high_teas.practice import PRACTICE
from companion.store.card_sets import Sets
from tests.fuzzing import spoilt_json
from tests.sets.boxes import contents

PRETZEL = {"130": Dish(flavors=("salt",), fleet="pink", value=1)}
TART = {"131": Dish(flavors=("fruit",), fleet="green", value=2, parrot=1)}
VERSION_1 = """{"version": 1, "teas": {},
    "dishes": {"130": {"flavors": ["salt"], "fleet": "pink", "value": 1}}}"""


def test_a_version_1_file_always_loads(tmp_path):
    (tmp_path / "set-Our box.json").write_text(VERSION_1)
    assert Sets(tmp_path).load("our BOX") == CardSet("Our box", PRETZEL)


def test_the_practice_set_is_there_and_cannot_be_changed(tmp_path):
    sets = Sets(tmp_path / "absent")
    assert sets.names() == ["practice"]
    assert sets.load("practice") == PRACTICE
    for store in (sets.save, sets.replace):
        with pytest.raises(BadInput, match="built in"):
            store(CardSet("Practice", PRETZEL))


@given(st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=12))
@example("../../up")
@example("..")
@example("50%2F*.json")
@example("🍵" * 40)
def test_any_name_stays_inside_the_folder_and_loads_back(name):
    with tempfile.TemporaryDirectory() as top:
        sets = Sets(Path(top, "a", "b"))
        sets.save(CardSet(name, PRETZEL))
        assert [
            file.parent for file in sorted(Path(top).rglob("*.json"), key=lambda f: len(f.parts))
        ] == [Path(top, "a", "b"), Path(top, "a", "b", "copies")]
        assert sets.load(name).cards == sets.load(sets.names()[1]).cards == PRETZEL


@pytest.mark.parametrize("name", ["", "  ", "x" * 41, "two\nlines", "nul\0", "\udcff"], ids=ascii)
def test_an_unusable_name_is_refused(tmp_path, name):
    with pytest.raises(BadInput, match="name must"):
        Sets(tmp_path).save(CardSet(name, PRETZEL))


def test_replacing_a_set_keeps_every_earlier_one(tmp_path):
    sets, name = Sets(tmp_path), "x" * 40
    kept = [sets.replace(CardSet(name, cards)) for cards in (PRETZEL, PRETZEL, TART, {})]
    assert kept == [None, None, "x" * 34 + " (old)", "x" * 32 + " (old 2)"]
    assert [sets.load(each).cards for each in (*kept[2:], name)] == [PRETZEL, TART, {}]


def test_a_disk_that_fills_midway_changes_nothing(tmp_path, monkeypatch):
    sets = Sets(tmp_path)
    sets.save(CardSet("box", PRETZEL))
    before, fsync = contents(tmp_path), os.fsync

    def full_after_the_old_set_is_kept(descriptor):
        if len([file for file in tmp_path.iterdir() if file.is_file()]) > 2:
            raise OSError(errno.ENOSPC, "No space left on device")
        fsync(descriptor)

    monkeypatch.setattr(os, "fsync", full_after_the_old_set_is_kept)
    with pytest.raises(OSError, match="No space"):
        sets.replace(CardSet("box", TART))
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (VERSION_1.replace('"value": 1', '"value": 1, "value": 5'), '"value" is repeated'),
        (VERSION_1.replace('"teas": {}', '"dishes": {}, "teas": {}'), '"dishes" is repeated'),
        (VERSION_1[:-9], "damaged"),
        ("[" * 100_000, "damaged"),
        (VERSION_1.replace("130", "7"), "damaged"),
        (VERSION_1.replace('"value": 1', '"value": "1"'), "damaged"),
        ('{"version": 3, "boxes": []}', "newer"),
    ],
    ids=lambda text: text[-12:],
)
def test_a_damaged_or_newer_file_is_refused_untouched(tmp_path, text, cause):
    (tmp_path / "set-box.json").write_text(text)
    sets = Sets(tmp_path)
    with pytest.raises(BadInput, match=cause):
        sets.load("box")
    for store in (sets.save, sets.replace):
        with pytest.raises(BadInput, match=cause):
            store(CardSet("box", TART))
    assert contents(tmp_path) == {"set-box.json": text.encode()}


A_TEA = next(iter(PRACTICE.teas.values())).model_dump()


@given(spoilt_json(json.loads(VERSION_1) | {"teas": {"249": A_TEA}}))
def test_a_spoilt_set_is_refused_in_one_line_or_can_be_saved_again(data):
    with tempfile.TemporaryDirectory() as folder:
        sets = Sets(Path(folder))
        Path(folder, "set-box.json").write_bytes(data)
        try:
            cards = sets.load("box").cards
        except BadInput as error:
            assert str(error).startswith("set-box.json: ") and len(str(error).splitlines()) == 1
        else:
            sets.save(CardSet("copy", cards))
            assert sets.load("copy").cards == cards


def test_the_practice_set_goes_out_and_comes_back_under_a_new_name(cli, tmp_path):
    exported = cli("sets", "export", "practice").stdout
    (tmp_path / "out.csv").write_text(exported)
    assert cli("sets", "import", tmp_path / "out.csv", "--name", "Zoë's").exit_code == 0
    assert cli("sets", "export", "Zoë's").stdout == exported
    assert cli("sets", "list", "--json").lines == [
        {"name": name, "teas": 30, "dishes": 72} for name in ("practice", "Zoë's")
    ]


def test_an_import_says_where_the_old_set_went_and_a_failed_one_changes_nothing(cli, home):
    Sets(home / "sets").save(CardSet("box", TART))
    sheet, before = home / "box.csv", contents(home / "sets")
    sheet.write_text("flavor,fleet,value\nsalt,pink,1\nsalt,teal,1\n")
    failed = cli("sets", "import", sheet, "--json")
    assert failed.exit_code == 2
    assert "box.csv: row 3, column fleet" in failed.stderr and "error" in failed.lines[0]
    assert contents(home / "sets") == before

    sheet.write_text("flavor,fleet,value\nsalt,pink,1\n")
    assert "now 'box (old)'" in cli("sets", "import", sheet).stdout
    assert Sets(home / "sets").load("box").cards == PRETZEL


def test_one_damaged_set_does_not_hide_the_others(cli, home):
    Sets(home / "sets").save(CardSet("zest", TART))
    (home / "sets" / "set-bad.json").write_text("{")
    listed = cli("sets", "list", "--json")
    assert listed.exit_code == 2
    assert [line.get("name") for line in listed.lines] == ["practice", None, "zest"]
    assert cli("sets", "export", "absent").exit_code == 2
