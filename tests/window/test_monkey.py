from tests.support import SOAK, count


def test_random_taps_and_presses_break_nothing(launch, cli, tmp_path):
    """The fixture fails the test if the app has logged an exception."""
    cards = tmp_path / "cards.csv"  # the library's deeper screens need cards to show
    cards.write_text(cli("sets", "export", "practice").stdout, encoding="utf-8")
    assert cli("sets", "import", cards, "--name", "Our box").exit_code == 0
    app = launch("--camera", "usb:0", pins=True)
    report = app.monkey(seed=1, inputs=count(ci=300, soak=20_000))
    assert report["mismatches"] == []
    assert len(report["screens"]) > 5
    if SOAK:
        assert report["missed"] == []
