"""The High Teas practice sets. The counts are those of the rulebook's list of components."""

import re
from collections import Counter

import pytest
from PIL import Image

from companion.high_teas.cards import Dish
from companion.high_teas.practice import PRACTICE
from companion.high_teas.ships import PRACTICE_SHIPS
from companion.high_teas.solo.board import PRACTICE_BOARD
from tests.paper.sheets import PX_PER_MM, difference, printed
from ui.art.pictures import card_picture


def practice(game="high-teas", paper="a4"):
    return printed("practice", "--game", game, "--paper", paper)


def pages_about(caption, game="high-teas"):
    return [sheet for sheet in practice(game) if f"· {caption} ·" in sheet.text]


def cards_on(sheets):
    return [(sheet, seen) for sheet in sheets for seen in sheet.markers]


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_every_practice_card_is_printed_once_at_size(paper):
    markers = [seen for _, seen in cards_on(practice(paper=paper))]
    assert sorted(seen.id for seen in markers) == list(range(12, 114))
    assert all(seen.upright and seen.side == pytest.approx(12, abs=0.3) for seen in markers)


def test_each_marker_sits_on_its_own_cards_face():
    for sheet, seen in cards_on(practice()):
        card, place = PRACTICE.cards[str(seen.id)], (seen.x - 31.5, seen.y - 9.5, 63, 88)
        assert difference(sheet.crop(*place), card_picture(card, PX_PER_MM, seen.id)) < 5
        figures = (
            [card.value]
            if isinstance(card, Dish)
            else [card.flavor_bounty, card.fleet_bounty, card.combo_bounty]
        )
        assert [int(word) for word in sheet.words_in(*place) if word.isdigit()] == [
            *figures,
            card.parrot,
        ]


def test_the_solo_set_has_every_dish_and_only_the_two_solo_decks():
    cards = [PRACTICE.cards[str(seen.id)] for _, seen in cards_on(practice("solo"))]
    kinds = Counter("dish" if isinstance(card, Dish) else card.deck for card in cards)
    assert kinds == {"dish": 72, "hearts": 10, "stars": 10}
    assert not any(
        "Serve Twice" in sheet.text or "Captain A" in sheet.text for sheet in practice("solo")
    )


def test_there_are_fourteen_captains():
    text = " ".join(sheet.text for sheet in pages_about("14 captain cards"))
    assert [text.count(f"Captain {letter}") for letter in "ABCD"] == [4, 4, 3, 3]


@pytest.mark.parametrize(("game", "serve_twice"), [("high-teas", 2), ("solo", 0)])
def test_tokens_come_in_the_rulebooks_counts(game, serve_twice):
    [sheet] = pages_about("Tiles, gear and doubloons", game)
    words = Counter(sheet.words_in(0, 23, 210, 245))
    assert [words[gear] for gear in ("Cannon", "Monkey", "Parrot")] == [12, 12, 12]
    assert [words[value] for value in ("1", "3", "5", "10")] == [20, 16, 16, 26]
    assert (words["Bonus"] + words["bonus"], words["Twice"]) == (9, serve_twice)


@pytest.mark.parametrize(("game", "chests"), [("high-teas", 4), ("solo", 1)])
def test_each_colour_has_two_pirates_of_two_faces_and_each_player_a_chest(game, chests):
    [sheet] = pages_about("Pirates and chests", game)
    standees = "".join(sheet.words_in(8, 16, 200, 73))
    assert [standees.count(colour) for colour in ("Red", "Blue", "Yellow", "White")] == [4] * 4
    assert sheet.text.split().count("chest") == chests


@pytest.mark.parametrize(("players", "pirates"), [(2, 4), (3, 3), (4, 4)])
def test_a_ship_has_its_spaces_and_a_place_on_deck_for_each_pirate(players, pirates):
    [sheet] = pages_about(f"Ship for {players}")
    on_deck, below = (re.findall(r"\d", "".join(sheet.words_in(0, y, 297, 8))) for y in (93, 137))
    assert on_deck == list("1234"[:pirates])
    assert below == list("123456789"[: len(PRACTICE_SHIPS[players])])
    assert ("6 Serve Twice" in sheet.text) == (players > 2)


def test_the_contents_point_to_the_right_pages():
    sheets = practice()
    assert "72 dish cards 2–9 30 tea cards 10–13 14 captain cards 14–15" in sheets[0].text
    assert [len(sheet.markers) for sheet in sheets[:15]] == [0, *[9] * 11, 3, 0, 0]


@pytest.mark.parametrize("game", ["high-teas", "solo"])
def test_the_solo_board_shows_the_figures_that_the_app_plays_by(game):
    [sheet] = pages_about("Solo board", game)
    left, top = (297 - 264) / 2, (210 - 189) / 2

    def letters_along(y, first, width, count):
        places = (
            sheet.words_in(left + first + n * width / count, top + y, width / count, 4)
            for n in range(count)
        )
        return ["".join(words) for words in places]

    ship = letters_along(95, 16, 232, len(PRACTICE_BOARD.spaces))
    pantry = letters_along(163, 0, 264, 5)
    assert tuple(map(ship.index, "ABC")) == PRACTICE_BOARD.ship_starts
    assert tuple(map(pantry.index, "ABC")) == PRACTICE_BOARD.pantry_starts
    heats = re.findall(r"[+-]\d", sheet.text.replace("−", "-"))
    assert tuple(map(int, heats)) == PRACTICE_BOARD.temperatures


def test_cards_cut_from_the_pdf_and_laid_on_the_printed_mat_score_from_a_photo(cli, tmp_path):
    cut = {
        seen.id: sheet.crop(seen.x - 31.5, seen.y - 9.5, 63, 88)
        for sheet, seen in cards_on(practice())
    }
    table = Image.new("RGB", (350 * PX_PER_MM, 270 * PX_PER_MM), "#6B4A2F")
    [mat] = printed("mat", "--game", "high-teas", "--paper", "a4")
    table.paste(mat.picture, (26 * PX_PER_MM, 30 * PX_PER_MM))
    # One of each flavour under three different flags: salt, fruit, and a chocolate smash.
    for column, fan in enumerate(([84], [12], [33], [20, 54])):
        for fanned, marker in enumerate(fan):
            table.paste(
                cut[marker], ((42 + 67 * column) * PX_PER_MM, (62 + 19 * fanned) * PX_PER_MM)
            )
    table.save(tmp_path / "serve.png")
    [answer] = cli("serve", tmp_path / "serve.png", "--json").lines
    assert (answer["sure"], answer["bounty"], answer["doubloons"]) == (True, "combo", 5 + 1 + 1 + 1)
