import pytest

from tests.store.helpers import full_disk
from tests.support import SOAK, count
from tools.scenes import owner
from tools.window.printed import SLOW_JOB_S, answer_questions, lay_out
from tools.window.tours.printed import lay_row
from ui.demo.made_up_decks import GALLEY

# These open only once the camera has read unmarked cards, for which random taps never wait.
AFTER_UNMARKED_CARDS = ["SheetsPage", "LearnPage", "QuestionsPage", "CheckPage", "MisreadPage"]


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
        missed = {name.rpartition(".")[2] for name in report["missed"]}
        assert missed <= {*AFTER_UNMARKED_CARDS, "BringBackPage"}, "each has its own test below"


def open_with_unmarked_cards(app, page):
    if page in ("LearnPage", "MisreadPage"):
        app.tap("new-high-teas", "start")
        lay_row(app, "tea-0", "dish-1", "dish-16", "dish-5")
        app.wait(lambda: app.has("teach"), "the cards", SLOW_JOB_S)
        app.tap(*(["teach"] if page == "LearnPage" else ["more", "misread"]))
    else:
        app.tap("cards", "teach-print")
        lay_out(app, GALLEY, owner.keys_of(GALLEY, "dish")[12:20])
        app.tap("all-laid")
        app.wait(lambda: app.has("card"), "a question", SLOW_JOB_S)
        if page != "QuestionsPage":
            answer_questions(app, GALLEY, "dish")
        if page == "CheckPage":
            app.tap("check-0")
    app.wait(lambda: app.page == page, page)


@pytest.mark.parametrize("page", AFTER_UNMARKED_CARDS[: count(ci=2, soak=5)])
def test_random_taps_break_nothing_where_unmarked_cards_are_taught(launch, page):
    app = launch("--camera", "usb:0")
    open_with_unmarked_cards(app, page)
    report = app.monkey(seed=3, inputs=count(ci=40, soak=300))
    assert report["mismatches"] == []
    assert any(name.endswith(page) for name in report["screens"])


def test_random_taps_break_nothing_where_a_removed_set_is_brought_back(app, home):
    for file in (home / "sets").glob("*.json"):
        file.unlink()
    app.tap("cards", "sets", "bring-back")
    report = app.monkey(seed=4, inputs=count(ci=20, soak=300))
    assert report["mismatches"] == []
    assert any(name.endswith("BringBackPage") for name in report["screens"])


def test_on_a_full_disk_every_screen_works_under_the_sign(app, launch):
    launch.expects_faults = True
    with full_disk(app.process.pid):
        app.tap("new-high-teas", "start")
        assert app.monkey(seed=2, inputs=count(ci=120, soak=3000))["mismatches"] == []
        assert app.has("not-saved")
    app.wait(lambda: not app.has("not-saved"), "the sign to go")
    assert app.monkey(seed=2, inputs=1)["mismatches"] == [], "the journal has caught up"
