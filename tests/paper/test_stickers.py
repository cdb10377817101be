import numpy as np
import pytest

from companion.high_teas.cards import CardSet, Dish, Tea
from companion.store.card_sets import Sets
from companion.store.home import Home
from tests.paper.sheets import PAPERS_MM, printed, sheets_of
from ui.art.labels import LABEL_SHEETS

PLAIN = [("--game", "high-teas", "--paper", paper) for paper in PAPERS_MM]
LABELS = [("--sheet", name) for name in LABEL_SHEETS]


@pytest.mark.parametrize("options", PLAIN + LABELS, ids=lambda options: options[-1])
def test_each_sticker_is_printed_once_upright_at_size_with_a_clean_border(options):
    sheets = printed("stickers", *options)
    assert sorted(seen.id for sheet in sheets for seen in sheet.markers) == list(range(130, 250))
    for sheet in sheets:
        for seen in sheet.markers:
            assert (seen.side, seen.upright) == (pytest.approx(12, abs=0.3), True)
            border = np.array(sheet.crop(seen.x - 7.25, seen.y - 7.25, 14.5, 14.5))
            border[3:-3, 3:-3] = 255
            assert border.min() > 245
        for seen in sheet.markers[::17]:
            assert sheet.words_in(seen.x + 7.5, seen.y - 7.5, 3, 15) == [str(seen.id)]


@pytest.mark.parametrize("name", LABEL_SHEETS)
def test_every_sticker_lies_wholly_on_a_label(name):
    labels = LABEL_SHEETS[name]
    guide, *sheets = printed("stickers", "--sheet", name)
    assert "plain paper" in guide.text
    width, height = labels.label_mm
    for sheet in sheets:
        assert sheet.size == pytest.approx(PAPERS_MM[labels.paper], abs=0.01)
        assert "Print at 100%" in sheet.text
        for seen in sheet.markers:
            assert any(
                x <= seen.x - 7.5
                and seen.x + 7.5 <= x + width
                and y <= seen.y - 7.5
                and seen.y + 7.5 <= y + height
                for x, y in labels.corners_mm()
            )


@pytest.mark.parametrize("name", LABEL_SHEETS)
def test_a_label_sheets_grid_is_centred_on_its_paper(name):
    labels = LABEL_SHEETS[name]
    corners = labels.corners_mm()
    span = np.add(corners[0], corners[-1]) + labels.label_mm
    assert span == pytest.approx(PAPERS_MM[labels.paper], abs=2)


@pytest.mark.parametrize("options", [(), *LABELS], ids=str)
def test_a_sets_stickers_each_have_their_own_cards_face_beside_them(cli, home, tmp_path, options):
    cards = {
        marker: Dish(flavors=("salt",), fleet=fleet, value=marker + 500)
        for marker, fleet in ((131, "pink"), (170, "green"), (249, "pink"))
    }
    cards[140] = Tea(
        flavor="all-salt", fleet="same", flavor_bounty=1, fleet_bounty=2, combo_bounty=640
    )
    Sets(Home(home).sets).save(CardSet("Ça <b>va</b> (茶)", {str(m): c for m, c in cards.items()}))
    cli("print", "stickers", "--set", "ça <b>va</b> (茶)", *options, "-o", tmp_path / "set.pdf")
    sheets = sheets_of(tmp_path / "set.pdf")
    assert "Stickers for Ça <b>va</b>" in sheets[0].text
    assert [seen.id for seen in sheets[-1].markers] == sorted(cards)
    for seen in sheets[-1].markers:
        assert str(seen.id + 500) in sheets[-1].words_in(seen.x + 11, seen.y - 7.5, 12, 15)
