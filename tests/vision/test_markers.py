import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from companion.errors import BadInput
from companion.high_teas.practice import PRACTICE
from tests.support import count
from tools.bench_markers import our_ids, score, stock_ids
from tools.scenes.camera import add_noise
from ui.art.pictures import card_picture
from ui.demo.painting import wood
from vision.markers.decode import finest_shrink
from vision.markers.finder import DICTIONARIES, glance, read_markers
from vision.mat.reader import read_mat


def printed(marker, dictionary="DICT_6X6_250", cell_px=6):
    book = cv2.aruco.getPredefinedDictionary(DICTIONARIES[dictionary])
    square = book.generateImageMarker(marker, cell_px * (book.markerSize + 2))
    return np.pad(square, 20, constant_values=255)


@pytest.mark.parametrize("dictionary", sorted(DICTIONARIES))
def test_every_dictionary_reads_its_own_markers_any_way_up(dictionary):
    picture = np.hstack([np.rot90(printed(7 * turn, dictionary), turn) for turn in range(4)])
    assert our_ids(picture, dictionary) == [0, 7, 14, 21]
    assert sorted(m.id for m in glance(picture, 1, dictionary).markers) == [0, 7, 14, 21]


def test_corners_start_at_the_markers_own_top_left():
    (marker,) = read_markers(np.rot90(printed(5), -1))
    expected = [(67.5, 19.5), (67.5, 67.5), (19.5, 67.5), (19.5, 19.5)]
    assert np.allclose(marker.corners, expected, atol=0.75)


@given(st.lists(st.integers(0, 249), min_size=1, max_size=4), st.integers(3, 14))
def test_each_copy_of_an_id_is_found_exactly_once(ids, cell_px):
    picture = np.hstack([printed(marker, cell_px=cell_px) for marker in ids + ids[:1]])
    assert [marker.id for marker in read_markers(picture)] == sorted(ids + ids[:1])


def test_a_marker_under_the_edge_of_a_deep_shadow_is_read():
    picture = printed(99) * 0.9 + 20
    picture[:, :41] *= 0.4
    assert our_ids(picture.astype(np.uint8), "DICT_6X6_250") == [99]


def test_a_grainy_picture_is_searched_at_a_lower_resolution_and_its_marker_found():
    picture = np.random.default_rng(0).integers(0, 256, (1080, 1920), np.uint8)
    picture[700:788, 900:988] = printed(42)
    assert finest_shrink(picture) == 2
    assert finest_shrink(cv2.GaussianBlur(picture, (0, 0), 3)) == 1
    (marker,) = read_markers(picture)
    assert marker.id == 42
    assert np.allclose(marker.centre, (943.5, 743.5), atol=0.75)


def test_a_dark_square_with_a_faint_pattern_is_no_marker():
    picture = np.full((76, 76), 230, np.uint8)
    picture[20:56, 20:56] = 30 + printed(17, "DICT_4X4_50")[20:56, 20:56] // 9
    assert stock_ids(picture, "DICT_4X4_50") == [17]
    assert our_ids(picture, "DICT_4X4_50") == []


@pytest.mark.parametrize("size", [(4, 34), (6, 34), (7, 34), (7, 50), (34, 6), (10, 90)])
def test_a_sliver_such_as_a_narrow_letter_is_no_marker(size):
    letter = cv2.resize(
        printed(1023, "DICT_ARUCO_ORIGINAL")[20:-20, 20:-20], size, None, 0, 0, cv2.INTER_AREA
    )
    assert read_markers(np.pad(letter, 30, constant_values=255), "DICT_ARUCO_ORIGINAL") == ()


@pytest.mark.parametrize("seed", range(count(ci=4, soak=100)))
def test_card_art_and_random_codes_give_no_phantoms(seed):
    random = np.random.default_rng(seed)
    picture = wood((1100, 620), 150, seed)
    for place, marker in enumerate(random.choice([*map(int, PRACTICE.cards)], 4)):
        art = np.asarray(card_picture(PRACTICE.cards[str(marker)], 4).convert("RGB"))[..., ::-1]
        picture[10:362, 10 + 270 * place : 262 + 270 * place] = art
    for place in range(12):
        code = np.pad(np.pad(random.integers(0, 2, (6, 6)), 1), 1, constant_values=1)
        sticker = np.kron(code, np.full((6, 6), 255))
        picture[450:510, 20 + 88 * place : 80 + 88 * place] = sticker[..., None]
    assert read_markers(add_noise(cv2.GaussianBlur(picture, (0, 0), 0.8), 4, random)) == ()


def test_real_photos_without_markers_give_no_phantoms(shared):
    photos = sorted((shared / "dice").glob("neg_cards*/*.jpg"))[: count(ci=3, soak=100)]
    assert photos
    assert [read_markers(cv2.imread(str(photo))) for photo in photos] == [()] * len(photos)


def test_the_pips_of_a_die_are_no_short_code(shared):
    photo = cv2.imread(str(shared / "dice" / "byler" / "byler_246.jpg"))
    assert read_markers(photo, "DICT_4X4_50") == ()


def test_real_photos_give_at_least_what_the_stock_detector_finds_and_no_wrong_id(shared):
    ours, stock = (score(shared / "markers", reader) for reader in (our_ids, stock_ids))
    for source, total in ours.items():
        assert total["found"] >= stock[source]["found"]
        assert total["wrong"] == 0


@given(
    arrays.arrays(
        np.uint8,
        st.tuples(st.integers(1, 70), st.integers(1, 70)).flatmap(
            lambda size: st.sampled_from([size, (*size, 1), (*size, 3), (*size, 4)])
        ),
    )
)
def test_any_small_picture_is_simply_empty(picture):
    assert read_markers(picture) == ()
    assert not read_mat(picture).mat.found


@pytest.mark.parametrize(
    "picture", [None, np.zeros((0, 5), np.uint8), np.zeros((9, 9)), np.zeros((9, 9, 2), np.uint8)]
)
def test_an_array_that_is_no_picture_is_refused(picture):
    with pytest.raises(BadInput, match="picture"):
        read_markers(picture)


def test_the_command_answers_each_photo_in_order_and_names_a_bad_one(cli, tmp_path):
    cv2.imwrite(str(tmp_path / "a.png"), np.hstack([printed(m, "DICT_4X4_50") for m in (9, 3, 9)]))
    (tmp_path / "b.png").write_text("no picture")
    files = (tmp_path / "b.png", tmp_path / "a.png")
    result = cli("markers", *files, "--dictionary", "DICT_4X4_50", "--json")
    assert result.exit_code == 2
    assert "b.png" in result.lines[0]["error"]
    assert result.lines[1]["ids"] == [3, 9, 9]
    assert result.lines[1]["ms"] > 0


def test_the_command_says_that_a_picture_is_mirrored(cli, tmp_path):
    picture = np.hstack([printed(marker) for marker in (9, 3)])
    cv2.imwrite(str(tmp_path / "a.png"), picture)
    cv2.imwrite(str(tmp_path / "b.png"), picture[:, ::-1])
    lines = cli("markers", tmp_path / "a.png", tmp_path / "b.png", "--json").lines
    assert [(line["ids"], line["mirrored"]) for line in lines] == [([3, 9], False), ([], True)]
    assert "is mirrored; flipped, it has 3 9" in cli("markers", tmp_path / "b.png").stdout


def test_the_command_names_an_unknown_dictionary(cli, tmp_path):
    result = cli("markers", tmp_path / "a.png", "--dictionary", "DICT_9X9")
    assert result.exit_code == 2
    assert "DICT_9X9" in result.stderr
