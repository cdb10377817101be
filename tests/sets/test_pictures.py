"""Sets with pictures: in from a sheet, out again, and over to another owner."""

import io
import zipfile
from contextlib import closing
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from companion.errors import BadInput
from companion.high_teas.cards import CardSet
from companion.high_teas.practice import PRACTICE
from companion.live.storage import Storage
from companion.store.card_sets import Sets
from companion.store.card_sets.sharing import read_shared, share
from companion.store.home import Home
from tests.fuzzing import changed_bytes
from tests.sets.boxes import (
    CAKE,
    PRETZEL,
    TART,
    TART_KEY,
    art,
    contents,
    encoded,
    mixed_box,
    picture,
)
from tests.support import ROOT
from ui.art.high_teas.stickers import set_stickers

BOX = mixed_box()
SHEET = "flavor,fleet,value,picture\nfruit,green,2,art/tart.jpg\nsalt,pink,1,\n"


@pytest.fixture
def sheet(tmp_path):
    (tmp_path / "typed" / "art").mkdir(parents=True)
    (tmp_path / "typed" / "art" / "tart.jpg").write_bytes(picture(1))
    (tmp_path / "typed" / "Box.csv").write_text(SHEET)
    return tmp_path / "typed" / "Box.csv"


def stored(home, name="Box"):
    return Sets(home / "sets").load(name)


@pytest.mark.parametrize("cell", ["art/tart.jpg", r"art\tart.jpg", "./art/../a  tart.jpg", "{}"])
def test_a_card_with_a_picture_needs_no_sticker(cli, home, sheet, cell):
    (other := sheet.with_name("a  tart.jpg")).write_bytes(picture(1))
    sheet.write_text(SHEET.replace("art/tart.jpg", cell.format(other)))
    (line,) = cli("sets", "import", sheet, "--json").lines
    assert (line["new_stickers"], line["ignored_columns"]) == ([130], [])
    assert stored(home) == CardSet("Box", {"130": PRETZEL, TART_KEY: TART}, {TART_KEY: picture(1)})


def test_a_phone_photo_is_kept_small_upright_and_without_its_tags(cli, home, sheet):
    upright, tags = art(1, (1260, 1760)), Image.Exif()
    tags[0x0112] = 6  # to be turned clockwise
    sideways = encoded(upright.transpose(Image.Transpose.ROTATE_90), exif=tags)
    (sheet.parent / "art" / "tart.jpg").write_bytes(sideways)
    cli("sets", "import", sheet)
    (kept,) = (Image.open(io.BytesIO(data)) for data in stored(home).pictures.values())
    assert (kept.size, dict(kept.getexif())) == ((573, 800), {})
    assert kept.getpixel((30, 30)) == pytest.approx(upright.getpixel((66, 66)), abs=4)


def with_png_text(key):
    tags = PngInfo()
    tags.add_text(key, "12 Harbour Lane")
    return encoded(art(1), "PNG", pnginfo=tags)


def with_jpeg_segment(marker, heading):
    body = heading + b"12 Harbour Lane\0"
    return picture(1)[:2] + marker + (len(body) + 2).to_bytes(2) + body + picture(1)[2:]


@pytest.mark.parametrize(
    "tagged",
    [
        encoded(art(1), comment="12 Harbour Lane"),
        with_jpeg_segment(b"\xff\xed", b"Photoshop 3.0\08BIM\4\4\0\0\0\0\0\x10"),
        with_jpeg_segment(b"\xff\xeb", b"JP"),
        with_png_text("Location"),
    ],
    ids=["comment", "IPTC", "a segment that Pillow does not know", "PNG text"],
)
def test_a_small_picture_loses_its_tags_too(cli, home, sheet, tagged):
    (sheet.parent / "art" / "tart.jpg").write_bytes(tagged)
    cli("sets", "import", sheet)
    (kept,) = stored(home).pictures.values()
    assert b"Harbour" not in kept


def lit_paper():
    return Image.blend(Image.linear_gradient("L"), Image.effect_noise((256, 256), 4), 0.7)


@pytest.mark.parametrize(
    ("cell", "data", "cause"),
    [
        ("absent.jpg", None, "no such file"),
        ("art", None, "is a folder"),
        ("bad.jpg", b"", "empty"),
        ("bad.jpg", picture(2)[:-300], "damaged"),
        ("bad.jpg", b"not a picture", "not a readable photo"),
        ("bad.png", encoded(Image.new("RGB", (63, 88), "teal"), "PNG"), "is blank"),
        ("bad.png", encoded(Image.new("RGBA", (63, 88)), "PNG"), "is blank"),
        ("bad.jpg", encoded(lit_paper()), "is blank"),
        ("bad.png", encoded(art(2, (6, 8)), "PNG"), "pixels on each side"),
        ("../beside.jpg", picture(2), "outside the sheet's folder"),
        ("{}/beside.jpg", None, "outside the sheet's folder"),
        (r"C:\art\tart.jpg", None, "outside the sheet's folder"),
        ("link.jpg", None, "outside the sheet's folder"),
        ("art/tart.jpg", None, "another card in row 2"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_picture_names_its_row_and_changes_nothing(cli, home, sheet, cell, data, cause):
    cli("sets", "import", sheet)
    before, outside = contents(home), sheet.parent.parent
    (outside / "beside.jpg").write_bytes(picture(2))
    sheet.with_name("link.jpg").symlink_to(outside / "beside.jpg")
    if data is not None:
        (sheet.parent / cell).write_bytes(data)
    sheet.write_text(f"{SHEET}salt,green,3,{cell.format(outside)}\n")
    result = cli("sets", "import", sheet)
    assert (result.exit_code, contents(home)) == (2, before)
    assert "row 4, column picture" in result.stderr and cause in result.stderr


def test_copies_of_a_printed_card_are_counted(cli, sheet):
    sheet.write_text("flavor,fleet,value,picture,copies\nfruit,green,2,art/tart.jpg,3\n")
    lines = [cli("sets", "import", sheet, "--json").lines[0] for _time in range(2)]
    assert [(line["dishes"], line["kept_as"]) for line in lines] == [(3, None)] * 2


def test_a_stickered_card_keeps_its_sticker_when_it_gains_a_picture(cli, home, sheet):
    Sets(home / "sets").save(CardSet("Box", {"200": TART}))
    cli("sets", "import", sheet)
    assert stored(home) == CardSet("Box", {"130": PRETZEL, "200": TART}, {"200": picture(1)})


def test_a_set_exported_with_its_pictures_comes_back_the_same(cli, home, tmp_path):
    Sets(home / "sets").save(BOX)
    assert cli("sets", "export", "Box", "--pictures", tmp_path / "out").exit_code == 0
    assert cli("sets", "export", "Box", "--pictures", tmp_path / "out").exit_code == 2
    for name in ("Box", "New"):
        cli("sets", "import", tmp_path / "out" / "cards.csv", "--name", name)
    assert (stored(home), stored(home, "New").cards) == (BOX, BOX.cards)
    assert sorted(stored(home, "New").pictures.values()) == sorted(map(picture, (1, 2)))


def test_a_plain_export_that_is_corrected_and_imported_loses_no_picture(cli, home, tmp_path):
    Sets(home / "sets").save(BOX)
    exported = cli("sets", "export", "Box")
    assert "pictures were left out" in exported.stderr
    (tmp_path / "Box.csv").write_text(exported.stdout.replace("green,2", "green,3"))
    cli("sets", "import", tmp_path / "Box.csv")
    assert stored(home) == BOX.with_card(TART_KEY, TART.replace(value=3))


def test_one_file_carries_a_taught_set_to_another_home(cli, home, tmp_path):
    Sets(home / "sets").save(BOX)
    file, other = tmp_path / "for you", tmp_path / "other"
    assert [cli("sets", "export", "Box", "-o", file).exit_code for _time in range(2)] == [0, 2]
    assert cli("--home", other, "sets", "import", file).exit_code == 0
    assert stored(other) == BOX


def test_a_set_goes_by_stick_and_never_replaces_the_other_owners(home, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    mine = CardSet("box", {"130": CAKE})
    with closing(Storage(Home(home), lambda: None)) as storage:
        storage.sets.keep_set(BOX)
        file = storage.sets.share("Box", stick).result()
    with closing(Storage(Home(tmp_path / "other"), lambda: None)) as storage:
        assert storage.sets.shared_in(stick).result() == [file]
        storage.sets.keep_set(mine)
        name = storage.sets.take_shared(file).result()
    assert stored(tmp_path / "other", name) == replace(BOX, name="box (shared)")
    assert stored(tmp_path / "other", "box") == mine


@pytest.fixture(scope="module")
def shared_file(tmp_path_factory):
    return share(BOX, tmp_path_factory.mktemp("stick"))


@pytest.mark.parametrize(
    ("data", "cause"), [(None, "lacks"), (picture(9), "is damaged")], ids=[0, 1]
)
def test_a_shared_set_with_a_bad_picture_is_refused(shared_file, tmp_path, data, cause):
    with zipfile.ZipFile(shared_file) as old, zipfile.ZipFile(tmp_path / "new", "w") as new:
        for name in old.namelist():
            if content := data if old.read(name) == picture(1) else old.read(name):
                new.writestr(name, content)
    with pytest.raises(BadInput, match=cause):
        read_shared(tmp_path / "new")


@given(st.data())
def test_a_shared_set_with_any_bytes_changed_is_whole_or_refused(shared_file, data):
    file = shared_file.with_name("changed")
    file.write_bytes(data.draw(changed_bytes(shared_file.read_bytes())))
    try:
        assert read_shared(file) == BOX
    except BadInput as error:
        assert len(str(error).splitlines()) == 1


def test_stickers_are_printed_only_for_the_cards_that_have_one(cli, home, tmp_path):
    Sets(home / "sets").save(BOX)
    Sets(home / "sets").save(replace(BOX.without("130"), name="Printed"))
    assert [sticker.marker for sticker in set_stickers(BOX).stickers] == [130]
    assert len(set_stickers(PRACTICE).stickers) == 102
    result = cli("print", "stickers", "--set", "Printed", "-o", tmp_path / "out.pdf")
    assert (result.exit_code, "need no stickers" in result.stderr) == (2, True)


def test_a_frozen_version_2_set_opens_whole_from_a_shared_file_and_from_a_home(tmp_path):
    frozen = ROOT / "tests" / "store" / "frozen" / "set-v2" / "card-set-Box.zip"
    shared = read_shared(frozen)
    assert list(shared.cards.values())[:2] == [PRETZEL, PRACTICE.cards["84"]]
    assert sorted(len(shared.pictures_of(key)) for key in shared.pictures) == [1, 1, 2]
    with zipfile.ZipFile(frozen) as archive:
        archive.extractall(tmp_path)
    (tmp_path / "set.json").rename(tmp_path / "set-Box.json")
    assert (Sets(tmp_path).load("Box"), Sets(tmp_path).notices()) == (shared, [])
