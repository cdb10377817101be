"""What holds for every printed page, and for the mat."""

import pytest

from tests.paper.sheets import PAPERS_MM, PT_PER_MM, printed

GAMES = ["high-teas", "solo", "duel"]
DOCUMENTS = [
    ("mat", "high-teas"), ("mat", "duel"), ("stickers", "high-teas"), ("stickers", "duel"),
    *(("practice", game) for game in GAMES),
]  # fmt: skip


def drawn_boxes(sheet):
    """Each object's left, foot, right and top, in millimetres from the page's centre."""
    for thing in sheet.page.get_objects():
        edges = thing.get_bounds() if hasattr(thing, "get_bounds") else thing.get_pos()
        yield [edge / PT_PER_MM - sheet.size[axis % 2] / 2 for axis, edge in enumerate(edges)]


@pytest.mark.parametrize(("what", "game"), DOCUMENTS)
def test_a4_and_letter_hold_the_same_drawing_about_their_centres(what, game):
    a4, letter = (printed(what, "--game", game, "--paper", paper) for paper in PAPERS_MM)
    for one, other in zip(a4, letter, strict=True):
        assert sorted(one.size) == pytest.approx(PAPERS_MM["a4"], abs=0.01)
        assert sorted(other.size) == pytest.approx(PAPERS_MM["letter"], abs=0.01)
        boxes = zip(drawn_boxes(one), drawn_boxes(other), strict=True)
        assert max(abs(a - b) for pair in boxes for a, b in zip(*pair, strict=True)) < 0.01


@pytest.mark.parametrize(("what", "game"), DOCUMENTS)
def test_no_ink_falls_where_a_home_printer_cannot_reach(what, game):
    for sheet in printed(what, "--game", game, "--paper", "a4"):
        left, top, right, foot = sheet.ink_bounds()
        width, height = sheet.size
        reach = (max(width / 2 - left, right - width / 2), max(height / 2 - top, foot - height / 2))
        short, long = reach if width < height else reach[::-1]
        assert short <= 210 / 2 - 5.5  # A4 is the narrower paper
        assert long <= 279.4 / 2 - 5.5  # and Letter the shorter


@pytest.mark.parametrize(("what", "game"), DOCUMENTS)
def test_every_page_has_a_line_of_100_mm_and_asks_for_full_size(what, game):
    for sheet in printed(what, "--game", game, "--paper", "letter"):
        assert "Print at 100%" in sheet.text
        sizes = [
            sorted((right - left, top - foot)) for left, foot, right, top in drawn_boxes(sheet)
        ]
        # Bounds take in the line's width, twice over.
        assert any(short < 3.5 and 100 <= long < 100.45 for short, long in sizes)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("paper", PAPERS_MM)
def test_the_mats_markers_never_move(game, paper):
    [sheet] = printed("mat", "--game", game, "--paper", paper)
    x, y = (side / 2 for side in sheet.size)
    places = [(across, down) for down in (-88, 88) for across in (-120, -72, -24, 24, 72, 120)]
    assert [tuple(seen) for seen in sheet.markers] == [
        pytest.approx((marker, x + across, y + down, 16, True), abs=0.3)
        for marker, (across, down) in enumerate(places)
    ]


def test_the_duels_mat_gives_the_left_end_to_the_first_player():
    [sheet] = printed("mat", "--game", "duel", "--paper", "a4")
    assert "First" in sheet.words_in(0, 40, 148.5 - 67, 130)
    assert "Second" in sheet.words_in(148.5 + 67, 40, 80, 130)
