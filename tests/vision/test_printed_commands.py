"""`cards` and `serve` on photos of cards that have no markers."""

from collections import Counter

import cv2
import numpy as np
import pytest

from companion.card_keys import printed_key
from companion.high_teas.cards import CardSet
from companion.store.card_sets.sheet_folder import write_sheet
from tests.cards import dish, serve
from tools.bench_prints import real_cards, score_ours
from ui.demo.made_up_decks import GALLEY, MadeUpCard, draw_card
from ui.demo.painting import to_bgra, wood
from vision.cards.by_print import name_cards
from vision.cards.library import Library
from vision.pixels import rectangle, to_jpeg

INKS = {"red": (40, 50, 220), "green": (80, 150, 20)}
SIZE = (252, 352)


def art(number, face=None):
    card = draw_card(GALLEY, MadeUpCard(face or dish("s pink 1"), number))
    return cv2.resize(to_bgra(card)[..., :3], SIZE, interpolation=cv2.INTER_AREA)


def symbols(ink, *, hatched):
    """A white card with two ovals, like each other such card but for a colour or a pale fill."""
    card = np.full((880, 630, 3), 235, np.uint8)
    for y in (300, 580):
        inside = cv2.ellipse(np.zeros((880, 630), np.uint8), (315, y), (210, 100), 0, 0, 360, 1, -1)
        card[(inside > 0) & hatched & (np.arange(630) % 12 < 2)] = INKS[ink]
        cv2.ellipse(card, (315, y), (210, 100), 0, 0, 360, INKS[ink], 12)
    return cv2.resize(card, SIZE, interpolation=cv2.INTER_AREA)


def photo(pictures, places=None):
    """Pictures on a wooden table, in a row unless their corners are given, seen a little aslant."""
    table = wood((1500, 760), 190, seed=1)
    for n, picture in enumerate(pictures):
        x, y = places[n] if places else (150 + 300 * n, 200)
        table[y : y + len(picture), x : x + picture.shape[1]] = picture
    corners = rectangle(0, 0, 1500, 760).astype("f")
    slant = cv2.getPerspectiveTransform(
        corners, corners + np.float32([(70, 20), (-50, 0), (0, 0), (0, -10)])
    )
    seen = cv2.warpPerspective(table, slant, (1500, 760), borderMode=cv2.BORDER_REFLECT)
    return cv2.multiply(cv2.GaussianBlur(seen, (0, 0), 0.9), (0.8, 0.88, 0.95, 1))


@pytest.fixture
def deck(tmp_path):
    folder = tmp_path / "deck"
    folder.mkdir()
    for number, name in enumerate(("pie.png", "tart.JPG", "crème brûlée.jpg")):
        (folder / name).write_bytes(cv2.imencode("." + name.split(".")[1], art(number))[1])
    (folder / "notes.txt").write_text("not a card")
    cv2.imwrite(
        str(tmp_path / "photo.jpg"), photo([art(1), art(0), art(1), art(2, dish("s pink 7"))])
    )
    return folder


def test_sure_names_are_sorted_with_repeats_and_a_twin_is_only_a_guess(cli, deck):
    path = deck.parent / "photo.jpg"
    (line,) = cli("cards", path, "--deck", deck, "--json").lines
    assert line.pop("ms") > 0
    assert line == {
        "file": str(path),
        "cards": ["pie", "tart", "tart"],
        "guesses": ["crème brûlée"],
    }
    assert cli("cards", path, "--deck", deck).stdout.endswith("tart; perhaps crème brûlée\n")


def test_a_bad_photo_is_named_and_the_others_are_still_read(cli, deck):
    bad, bare, tiny = (deck.parent / name for name in ("bad.jpg", "bare.png", "tiny.png"))
    bad.write_bytes(b"\xff\xd8\xff nothing")
    cv2.imwrite(str(bare), photo([])[..., 0])
    cv2.imwrite(str(tiny), np.zeros((1, 900), np.uint8))
    result = cli("cards", bad, bare, tiny, "--deck", deck, "--json")
    assert result.exit_code == 2
    assert "bad.jpg" in result.lines[0]["error"]
    assert [line["cards"] + line["guesses"] for line in result.lines[1:]] == [[], []]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "odd.jpg"),
        (b"\xff\xd8\xff nothing", "odd.jpg"),
        (to_jpeg(np.full((88, 63, 3), 200, np.uint8)), "odd.jpg: is blank"),
        (to_jpeg(np.eye(9, dtype=np.uint8) * 255), "odd.jpg: is too small"),
    ],
    ids=["empty", "damaged", "blank", "tiny"],
)
def test_a_bad_picture_in_the_deck_is_named(cli, deck, data, cause):
    (deck / "odd.jpg").write_bytes(data)
    result = cli("cards", deck.parent / "photo.jpg", "--deck", deck)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


@pytest.mark.parametrize(("name", "cause"), [("empty", "has no pictures"), ("none", "not exist")])
def test_a_folder_with_no_deck_is_refused(cli, tmp_path, name, cause):
    (tmp_path / "empty").mkdir()
    result = cli("cards", tmp_path / "photo.jpg", "--deck", tmp_path / name)
    assert result.exit_code == 2
    assert cause in result.stderr


@pytest.mark.parametrize("hatched", [False, True])
def test_a_pale_hatching_tells_two_cards_apart_whether_or_not_both_are_taught(hatched):
    own, twin = (symbols("red", hatched=way) for way in (hatched, not hatched))
    seen = photo([own, symbols("green", hatched=hatched)])
    assert name_cards(seen, Library({"own": own, "twin": twin}))[0] == ["own"]
    assert name_cards(seen, Library({"twin": twin}))[0] == []


def test_a_column_is_read_from_pictures_of_its_strips():
    faces = [dish("sf pink 1"), dish("cc green 2"), dish("f orange 3")]
    cards = [art(n, face) for n, face in enumerate(faces)]
    library = Library({str(n): card[:100] for n, card in enumerate(cards)})
    seen = photo(cards, [(600 + 3 * n, 80 + 108 * n) for n in range(3)])
    assert name_cards(seen, library)[0] == ["0", "1", "2"]


def test_a_serve_on_a_plain_table_is_scored_from_an_imported_sheet(cli, tmp_path):
    faces = [serve("all-salt", "pink").tea, dish("s pink 1"), dish("s pink 2"), dish("s pink 4")]
    box = CardSet("Box", {})
    for number, face in enumerate(faces):
        picture = to_jpeg(art(number, face))
        box = box.with_card(printed_key(picture), face, picture)
    assert (
        cli("sets", "import", write_sheet(box, tmp_path / "sheet"), "--name", "Box").exit_code == 0
    )
    cards = [art(number, face) for number, face in enumerate(faces)]
    cv2.imwrite(str(tmp_path / "a.jpg"), photo(cards))
    cv2.imwrite(str(tmp_path / "b.jpg"), photo([*cards[:3], art(3, dish("s pink 9"))]))
    known, twin = cli(
        "serve", tmp_path / "a.jpg", tmp_path / "b.jpg", "--set", "Box", "--json"
    ).lines
    assert (known["sure"], known["doubloons"]) == (True, 9 + 1 + 2 + 4)
    assert (twin["sure"], twin["doubloons"]) == (False, 0)
    assert known["ms"] > 0


def test_nine_in_ten_cards_in_real_photos_are_named_and_none_wrongly(shared):
    decks = sorted((shared / "cards").iterdir())
    total = sum((score_ours(deck, real_cards(deck)) for deck in decks), Counter())
    assert total["wrong"] == 0
    assert total["named"] >= 0.9 * total["cards"] > 0


def test_a_real_strip_is_not_taken_for_a_twin_whose_picture_is_cut_through_its_name(shared):
    deck = shared / "cards" / "wonders-a"
    total = score_ours(deck, dict(list(real_cards(deck).items())[::2]))
    assert (total["wrong"], total["named"]) == (0, 3)
