"""An owner with no printer can set the camera up."""

from tests.teaching.boxes import SERVE, SERVE_SUM, box_of, photo, under_the_camera
from ui.demo.painting import wood


def test_a_bare_table_is_told_that_it_needs_no_mat(home):
    with under_the_camera(home) as table:
        table.show(wood((1600, 900), 190, seed=1))
        table.tap("camera")
        table.sees("need none: tap Skip")
        table.tap("on")
        table.sees("Lay a tea and three dishes in a row")


def test_the_test_serve_sees_printed_cards_before_they_are_taught(home):
    with under_the_camera(home) as table:
        table.tap("camera", "on")
        table.show(photo(*SERVE))
        table.sees("All 4 cards are seen.")


def test_the_test_serve_scores_taught_cards(home):
    with under_the_camera(home, box_of(*SERVE)) as table:
        table.tap("camera", "on")
        table.show(photo(*SERVE))
        table.sees(SERVE_SUM)
