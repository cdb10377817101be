from collections import Counter

import pytest

from companion.duel.cards import KINDS, PRACTICE_COPIES, PRACTICE_IDS, PRACTICE_TOTALS, STICKER_IDS
from tests.paper.sheets import PAPERS_MM, PX_PER_MM, difference, markers_in, printed
from ui.art.pictures import duel_card_picture


@pytest.mark.parametrize("paper", PAPERS_MM)
def test_the_deck_has_each_kinds_copies_under_its_marker_with_its_totals(paper):
    kinds = {marker: kind for kind, marker in PRACTICE_IDS.items()}
    copies = Counter()
    for sheet in printed("practice", "--game", "duel", "--paper", paper):
        for seen in sheet.markers:
            kind, place = kinds[seen.id], (seen.x - 31.5, seen.y - 9.5, 63, 88)
            totals = PRACTICE_TOTALS.get(kind, ())
            copies[kind] += 1
            assert kind.title() in sheet.words_in(*place)
            assert sheet.words_in(place[0], place[1] + 72, 63, 6) == (
                [*map(str, totals)] or ["Wild"]
            )
            assert (
                difference(sheet.crop(*place), duel_card_picture(kind, totals, PX_PER_MM, seen.id))
                < 5
            )
    assert copies == PRACTICE_COPIES


def test_two_galleons_come_with_crews_damage_markers_the_gold_and_the_ghost():
    sheet = printed("practice", "--game", "duel", "--paper", "a4")[-2]
    assert sheet.text.count("Sunk!") == 2
    assert Counter(sheet.words_in(0, 230, 210, 25)) == {
        "Crew": 6,
        "Damage": 2,
        "Gold": 1,
        "Ghost": 1,
    }


@pytest.mark.parametrize("options", [("--paper", "a4"), ("--sheet", "avery-8195")], ids=str)
def test_duel_stickers_are_labelled_by_kind_with_fifteen_of_each(options):
    labelled = Counter(
        (seen.id, *sheet.words_in(seen.x + 7.5, seen.y - 7.5, 3, 15))
        for sheet in printed("stickers", "--game", "duel", *options)
        for seen in sheet.markers
    )
    assert labelled == {(marker, kind.title()): 15 for kind, marker in STICKER_IDS.items()}


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("totals", [(), [7], range(2, 13)], ids=["none", "one", "all"])
def test_a_screen_face_takes_any_totals_and_has_no_marker(kind, totals):
    picture = duel_card_picture(kind, totals, 2)
    assert (picture.mode, picture.size, markers_in(picture)) == ("RGBA", (126, 176), [])
