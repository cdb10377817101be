import pytest

from tests.support import SOAK
from tools.screenshots import SIZES, TOURS, run_tour

# Every tour at every size takes too long for each commit.
CASES = [(tour, size) for tour in TOURS for size in SIZES] if SOAK else [("high_teas", "720x1280")]


@pytest.mark.parametrize(("tour", "size"), CASES)
def test_nothing_is_clipped_or_too_small_to_tap(display, tmp_path, tour, size):
    assert run_tour(display, tour, size, tmp_path) == []
    assert list(tmp_path.glob("*.png"))
