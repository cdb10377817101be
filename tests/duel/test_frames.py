"""Pairs in pictures of the virtual table, through the real mat reader."""

from dataclasses import replace

import pytest

from companion.duel.box import PRACTICE_BOX
from companion.duel.cards import STICKER_IDS
from companion.duel.intents import GoFirst
from tests.duel.duels import BLUE, HIT, RED, Sitting, unopened
from ui.art.pictures import duel_card_picture
from ui.demo.duel import lay_pair
from ui.demo.table import CARD_PX_PER_MM, render_table
from vision.mat.reader import read_mat

# Each card's centre and turn, at the left-hand end.
PLACINGS = {
    "fanned": [(-100, -20, -2), (-98, 2, 4)],
    "side by side": [(-112, 0, 0), (-46, 4, 3)],
    "facing their player": [(-92, -34, 90), (-94, 33, 88)],
    "upside down": [(-100, 20, 180), (-100, -8, 176)],
}


@pytest.mark.parametrize("stickered", [False, True])
@pytest.mark.parametrize("seat", [RED, BLUE])
@pytest.mark.parametrize("placing", PLACINGS)
def test_two_cards_with_one_marker_id_are_read_as_their_ends_pair(placing, seat, stickered):
    side = 1 if seat == RED else -1
    cards = [
        replace(card, x_mm=side * x_mm, y_mm=y_mm, angle_deg=side * angle_deg)
        for card, (x_mm, y_mm, angle_deg) in zip(
            lay_pair(seat, ["bomb", "bomb"]), PLACINGS[placing], strict=True
        )
    ]
    table = Sitting(unopened(PRACTICE_BOX).play(GoFirst(RED)))
    if stickered:
        picture = duel_card_picture("bomb", (7, 8), CARD_PX_PER_MM, STICKER_IDS["bomb"])
        cards, table = [replace(card, picture=picture) for card in cards], Sitting()
    table.see(read_mat(render_table(cards, game="duel")).mat)
    table.throw(HIT)
    assert table.plays == [(seat, "bomb", HIT)], table.says
