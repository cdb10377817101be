import pytest

from tests.store.helpers import full_disk
from tests.support import SOAK, count


@pytest.fixture
def app(launch, cli, tmp_path):
    cards = tmp_path / "cards.csv"  # the library's deeper screens need cards to show
    cards.write_text(cli("sets", "export", "practice").stdout, encoding="utf-8")
    assert cli("sets", "import", cards, "--name", "Our box").exit_code == 0
    return launch("--camera", "usb:0", pins=True)


def test_random_taps_and_presses_break_nothing(app):
    """The fixture fails the test if the app has logged an exception."""
    report = app.monkey(seed=1, inputs=count(ci=600, soak=20_000))
    print(len(report["screens"]), "screens after", max(report["first_seen"].values()), "inputs")
    assert report["mismatches"] == []
    assert len(report["screens"]) > 10
    if SOAK:
        assert report["missed"] == []


def test_on_a_full_disk_every_screen_works_under_the_sign(app, launch):
    launch.expects_faults = True
    with full_disk(app.process.pid):
        app.tap("new-high-teas", "start")
        assert app.monkey(seed=2, inputs=count(ci=120, soak=3000))["mismatches"] == []
        assert app.has("not-saved")
    app.wait(lambda: not app.has("not-saved"), "the sign to go")
    assert app.monkey(seed=2, inputs=1)["mismatches"] == [], "the journal has caught up"
