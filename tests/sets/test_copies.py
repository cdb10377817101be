"""A set's file is removed, emptied, renamed, edited or damaged, and nothing is lost unsaid."""

import json
import os
import shutil
from contextlib import closing
from dataclasses import replace
from random import Random

import pytest

from companion.errors import BadInput, TooNew
from companion.high_teas.cards import CardSet
from companion.live.storage import Storage
from companion.store.card_sets import Sets
from companion.store.home import Home
from companion.values import note
from tests.sets.boxes import CAKE, CAKE_KEY, PRETZEL, TART, TART_KEY, contents, mixed_box, picture
from tests.support import count
from ui.text.faults import FaultVoice

BOX = mixed_box()


@pytest.fixture
def file(home):
    Sets(home / "sets").save(BOX)
    return home / "sets" / "set-Box.json"


def start(folder):
    """The sets as the app finds them when it starts, and what it tells."""
    told = []
    sets = Sets(folder, told.append)
    sets.check()
    assert all(FaultVoice().say(notice) for notice in told)
    return sets, told


def edit(file, old='"value": 1', new='"value": 3'):
    file.write_text(file.read_text().replace(old, new, 1))


@pytest.mark.parametrize("left", [None, b"", b"\r\n", b"\0" * 900], ids=lambda left: repr(left)[:9])
def test_a_removed_or_emptied_set_gives_one_notice_and_comes_back_whole(file, left):
    file.unlink() if left is None else file.write_bytes(left)
    assert start(file.parent)[1] == [note("set-removed", name="Box")]
    sets, told = start(file.parent)
    assert (told, sets.names(), sets.missing(), sets.count()) == ([], ["practice"], ["Box"], 0)
    assert sets.bring_back("box") == "Box"
    assert (sets.load("Box"), sets.missing()) == (BOX, [])


def test_a_removed_set_comes_back_beside_the_one_that_took_its_name(file):
    file.unlink()
    sets = Sets(file.parent)
    sets.save(CardSet("Box", {"131": TART}))
    assert sets.load(sets.bring_back("Box")) == replace(BOX, name="Box (old)")
    assert sets.cards("Box") == {"131": TART}


def test_a_file_that_is_put_back_by_hand_is_no_longer_missing(file, tmp_path):
    file.rename(tmp_path / "bin")
    start(file.parent)
    (tmp_path / "bin").rename(file)
    sets, told = start(file.parent)
    assert (told, sets.missing(), sets.load("Box")) == ([], [], BOX)


@pytest.mark.parametrize("name", ["Ours", "box", "100% ours", "50%Beef", "a%20b"])
def test_a_renamed_set_opens_with_its_pictures_and_no_notice(file, name):
    file.rename(file.with_name(f"set-{name}.json"))
    sets, told = start(file.parent)
    assert (told, sets.missing(), sets.load(name)) == ([], [], replace(BOX, name=name))
    sets.save(sets.load(name).with_card("131", TART))
    assert (sets.names(), len(sets.cards(name))) == (["practice", name], 4)


def test_no_file_hides_behind_another_ones_name(file):
    for name in ("5%", "5%25", "Practice"):
        shutil.copy(file, file.with_name(f"set-{name}.json"))
    sets = Sets(file.parent)
    assert sets.names() == ["practice", "5%", "5% (other)", "Box", "Practice (other)"]
    assert all(sets.cards(name) == BOX.cards for name in sets.names()[1:])


def test_a_set_that_another_is_renamed_over_can_be_brought_back(file):
    Sets(file.parent).save(CardSet("Other", {"131": TART}))
    file.with_name("set-Other.json").replace(file)
    sets, _told = start(file.parent)
    assert sets.load(sets.bring_back("Box")).pictures == BOX.pictures


@pytest.mark.parametrize("name", ["Box", "Renamed"])
def test_an_edit_by_hand_opens_names_its_card_and_can_be_taken_back(file, name):
    edit(file)
    file = file.rename(file.with_name(f"set-{name}.json"))
    edited = file.read_bytes()
    sets, told = start(file.parent)
    assert told == [note("set-edited", name=name, keys=("130",), copy=True)]
    assert (sets.cards(name)["130"], file.read_bytes()) == (PRETZEL.replace(value=3), edited)
    assert start(file.parent)[1] == []
    assert sets.cards(sets.bring_back(name)) == BOX.cards


def test_a_file_that_is_only_laid_out_anew_is_no_edit(file):
    file.write_text(json.dumps(json.loads(file.read_text()), sort_keys=True), "utf-16")
    sets, told = start(file.parent)
    assert (told, sets.load("Box")) == ([], BOX)


def test_a_version_1_file_stays_as_it_is_and_is_guarded_from_the_first_start(tmp_path):
    text = '{"version":1,"teas":{},"dishes":{"130":{"flavors":[],"fleet":"pink","value": 1}}}'
    (file := tmp_path / "set-Old.json").write_text(text)
    assert (start(tmp_path)[1], file.read_text()) == ([], text)
    edit(file)
    assert start(tmp_path)[1] == [note("set-edited", name="Old", keys=("130",), copy=True)]


@pytest.mark.parametrize(("old", "new"), [("{", "["), ('"version": 2', '"version": 3')])
def test_a_damaged_file_is_kept_when_its_copy_is_brought_back(file, old, new):
    edit(file, old, new)
    damaged = file.read_bytes()
    sets, (notice,) = start(file.parent)
    assert (notice.code, notice.facts["copy"], file.read_bytes()) == ("set-damaged", True, damaged)
    with pytest.raises(BadInput, match=r"damaged.*can be brought back"):
        sets.load("Box")
    assert sets.load(sets.bring_back("Box")) == BOX
    assert contents(file.parent / "damaged") == {file.name: damaged}


def test_a_newer_set_is_left_alone(file):
    file.write_text('{"version": 3, "boxes": []}')
    before = contents(file.parent)
    sets, _told = start(file.parent)
    with pytest.raises(TooNew):
        sets.load("Box")
    assert (sets.missing(), contents(file.parent)) == ([], before)


def test_a_card_that_loses_both_files_of_its_picture_is_named(file):
    for name, data in contents(file.parent).items():
        if data == picture(1):
            (file.parent / name).unlink()
    sets, told = start(file.parent)
    assert sets.load("Box").cards == BOX.cards
    assert told == [note("pictures-lost", name="Box", keys=(TART_KEY,))]


@pytest.mark.parametrize("seed", range(count(ci=60, soak=2000)))
def test_after_harm_to_any_one_file_the_set_is_whole_or_a_notice_leads_back_to_it(file, seed):
    random, files = Random(seed), contents(file.parent)
    name = file.name if seed % 2 else random.choice(sorted(files))
    data, at = bytearray(files[name]), random.randrange(len(files[name]))
    data[at] ^= 1 << random.randrange(8)
    harmed = random.choice([None, b"", files[name][:at], data, data, data])
    (file.parent / name).unlink() if harmed is None else (file.parent / name).write_bytes(harmed)
    sets, told = start(file.parent)
    assert [notice.facts["name"] for notice in told] in ([], ["Box"])
    back = sets.load(sets.bring_back("Box") if told else "Box")
    assert replace(back, name="Box") == BOX


def test_one_more_card_writes_its_own_picture_and_the_list_and_no_more(file, monkeypatch):
    sets, renamed, rename = Sets(file.parent), [], os.replace
    monkeypatch.setattr("pathlib.Path.replace", lambda a, b: (renamed.append(b), rename(a, b)))
    sets.save(sets.load("Box").with_card("pnew", CAKE, picture(9)))
    assert sorted(path.suffix for path in renamed) == [".jpg", ".jpg", ".json", ".json"]


def test_a_picture_is_deleted_only_when_no_set_has_it_any_more(file):
    sets = Sets(file.parent)
    sets.save(replace(BOX, name="Twin"))
    file.with_name("set-Twin.json").unlink()
    sets.save(BOX.without(CAKE_KEY))
    assert picture(2) in contents(file.parent).values()
    sets.forget("Twin")
    assert picture(2) not in contents(file.parent).values()
    assert (sets.missing(), Sets(file.parent).load("Box")) == ([], BOX.without(CAKE_KEY))


def test_corrected_readings_never_push_out_a_cards_first_picture():
    box = BOX
    for seed in (5, 6, 7, 8, 8, 1):
        box = box.with_picture(TART_KEY, picture(seed))
    assert box.pictures_of(TART_KEY) == tuple(map(picture, (1, 6, 7, 8)))


def test_the_commands_say_that_a_set_is_gone_and_bring_it_back(cli, file):
    file.unlink()
    listed = cli("sets", "list")
    assert (listed.exit_code, "“Box” was removed" in listed.stderr) == (0, True)
    assert cli("sets", "list", "--missing", "--json").lines == [{"name": "Box"}]
    assert "can be brought back" in cli("sets", "export", "Box").stderr
    assert cli("sets", "bring-back", "Box", "--json").lines == [
        {"name": "Box", "teas": 0, "dishes": 3}
    ]
    assert cli("sets", "bring-back", "Box").exit_code == 2


def test_a_command_that_reads_an_edited_set_says_so(cli, file):
    edit(file)
    exported = cli("sets", "export", "Box")
    assert (exported.exit_code, "at sticker 130" in exported.stderr) == (0, True)


@pytest.mark.parametrize("has_copy", [True, False])
def test_an_emptied_file_blocks_no_import(cli, file, tmp_path, has_copy):
    file.write_bytes(b"")
    if not has_copy:
        shutil.rmtree(file.parent / "copies")
    (tmp_path / "Box.csv").write_text("flavor,fleet,value\nsalt,pink,1\n")
    assert cli("sets", "import", tmp_path / "Box.csv").exit_code == 0
    assert Sets(file.parent).cards("Box") == {"130": PRETZEL}


def test_the_app_tells_of_a_removed_set_at_its_start_and_keeps_pictures_through_edits(file, home):
    file.unlink()
    with closing(Storage(Home(home), lambda: None)) as storage:
        assert storage.notices.pending == (note("set-removed", name="Box"),)
        assert storage.sets.missing() == ["Box"]
        assert storage.sets.bring_back("Box").result() == "Box"
        storage.sets.keep("Box", {TART_KEY: TART.replace(parrot=2)})
        with pytest.raises(BadInput, match="printed card's key"):
            storage.sets.keep("Box", {"?1": TART})
    stored = Sets(file.parent).load("Box")
    assert stored.cards == {TART_KEY: TART.replace(parrot=2)}
    assert stored.pictures == {TART_KEY: picture(1), "duel-bomb": picture(4)}


def test_a_backup_carries_the_pictures_and_counts_only_the_sets_that_open(cli, file, tmp_path):
    Sets(file.parent).save(replace(BOX, name="Whole"))
    file.write_bytes(b"")
    backup, other = tmp_path / "backup.zip", tmp_path / "other"
    made = cli("backup", backup, "--json")
    restored = cli("--home", other, "restore", backup, "--json")
    assert (made.lines[0]["sets"], restored.lines[0]["sets"]) == (1, 1)
    assert "“Box” was removed or emptied" in made.stderr
    sets = Sets(other / "sets")
    assert (sets.load("Whole").pictures, sets.load(sets.bring_back("Box"))) == (BOX.pictures, BOX)
