from tests.support import SOAK, count


def test_random_taps_and_presses_break_nothing(launch):
    """The fixture fails the test if the app has logged an exception."""
    app = launch("--camera", "usb:0", pins=True)
    report = app.monkey(seed=1, inputs=count(ci=300, soak=20_000))
    assert report["mismatches"] == []
    assert len(report["screens"]) > 5
    if SOAK:
        assert report["missed"] == []
