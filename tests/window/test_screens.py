import pytest

from tests.support import SOAK
from tools.catalogues import TRANSLATIONS
from tools.screenshots import SIZES, TOURS, run_tour

# Each commit has every tour at the main size, and one in portrait. The soak has them all.
CASES = [(tour, size) for tour in TOURS for size in (SIZES if SOAK else SIZES[:1])]
CASES += [] if SOAK else [("high_teas", "720x1280")]


@pytest.mark.parametrize(("tour", "size"), CASES)
def test_nothing_is_clipped_or_too_small_to_tap_in_any_language(display, tmp_path, tour, size):
    assert run_tour(display, tour, size, tmp_path, TRANSLATIONS) == []
    assert list(tmp_path.glob("*.png"))
