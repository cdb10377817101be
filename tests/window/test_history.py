"""History and backups, by touch."""

import pytest
import zxingcpp
from PIL import Image

from companion.game import Next
from companion.games import GAME_NAMES
from companion.high_teas.cards import CardSet, Dish
from companion.high_teas.ledger import Adjust
from companion.settings import Display, Settings
from companion.store.card_sets import Sets
from companion.store.home import Home
from companion.store.settings import save_settings
from tests.history.plays import pad, teas
from tests.store.helpers import bot_game, paid, store, stored

pytestmark = pytest.mark.window


def restore_and_resume(app, backup):
    app.tap(backup, "restore")
    app.tap("done", "resume")


def test_a_past_game_shows_its_chart_and_ledger_and_can_be_taken_up(launch, home):
    place, unfinished = Home(home), paid(5).play(Next(True)).play(Next(True)).play(Adjust(1, 7))
    store(place, unfinished, *[paid(1)] * 5, bot_game())
    app = launch("--camera", "none")
    app.tap("history", "page-on")
    assert "Not finished" in app.text("game-1")
    app.tap("game-1")
    app.wait(lambda: app.has("chart"))
    assert app.find("chart")["artwork"]["totals"] == [[0, 0], [5, 0], [5, 7]]
    app.tap("ledger")
    assert "+7" in app.text("line-1")
    app.tap("back", "take-up", "undo")
    assert "Round 2" in app.text("headline")
    app.wait(lambda: stored(place)[0] == unfinished.undo())
    assert len(stored(place)) == 7


def test_players_records_count_a_finished_game_until_it_is_reopened_and_undone(launch, home):
    ended = paid(5, 4)
    while not ended.result.over:
        ended = ended.play(Next(True))
    store(Home(home), ended, ended, bot_game("duel"))
    app = launch("--camera", "none")
    app.tap("history", "tab-players")
    assert app.text("player-0") == "Ada 2 2 9.0 –"
    app.tap("kind-duel")
    assert "Best serve" not in app.words()
    app.tap("tab-games", "game-1", "take-up", "undo", "home", "history", "tab-players")
    assert app.text("player-0") == "Ada 1 1 9.0 –"


def test_every_kind_of_game_has_its_ledger_and_a_rematch_in_one_tap(launch, home):
    games = [bot_game(name) for name in GAME_NAMES]
    store(Home(home), *games)
    app = launch("--camera", "none")
    for number, game in enumerate(games, 1):
        app.tap("history", f"game-{number}", "ledger")
        assert app.has(f"line-{len(game.game.ledger(game.state)) - 1}")
        app.tap("back", "back", f"rematch-{number}", "home")
    app.wait(lambda: len(stored(Home(home))) == 2 * len(games))
    kept, rematches = stored(Home(home))[: len(games)], stored(Home(home))[len(games) :]
    assert kept == games
    assert [(m.setup, m.entries) for m in rematches] == [
        (game.setup.for_rematch(), ()) for game in games
    ]


def test_a_backup_goes_to_a_stick_and_one_from_a_stick_replaces_all_at_once(
    launch, home, cli, tmp_path
):
    place, other, stick = Home(home), Home(tmp_path / "other"), tmp_path / "STICK"
    store(other, bot_game(), paid(8, names=("Cy", "Di")))
    Sets(other.sets).save(CardSet("Box", {"130": Dish(flavors=("salt",), fleet="pink", value=2)}))
    save_settings(other.settings, Settings(display=Display(rotation=180)))
    stick.mkdir()
    cli("--home", other.folder, "backup", stick)
    (stick / "quartermaster-torn.zip").write_bytes(b"PK")
    store(place, paid(1))
    app = launch("--camera", "none")
    app.tap("home", "settings", "tab-device", "backups")
    app.ask("plug_in_stick", str(stick))
    app.tap("back-up-stick-0")
    app.sees("Saved as quartermaster-0002")
    app.wait(lambda: app.has("backup-2"))
    assert "cut short" in app.text("backup-2")
    assert "USB stick STICK · 2 games, 1 card set" in app.text("backup-1")
    restore_and_resume(app, "backup-1")
    app.sees("Cy")
    app.tap("undo")
    app.wait(lambda: stored(place) == [bot_game(), paid(8, names=("Cy", "Di")).undo()])
    assert Sets(place.sets).names() == ["practice", "Box"]
    assert app.state("rotation") == 180
    app.tap("home", "history", "backups")
    assert "before a restore" in app.text("backup-3")
    restore_and_resume(app, "backup-3")
    app.sees("Ada")
    assert (stored(place), Sets(place.sets).names()) == ([paid(1)], ["practice"])


def test_the_qr_code_is_read_from_the_screen_at_game_over_and_in_history(
    launch, home, cli, tmp_path
):
    names = ("Zoë", "Bartholomew", "Cy", "Dörte", "Émile", "Flo", "Gwen", "Hanna")
    store(Home(home), pad("Skull King", {name: 120 - len(name) for name in names}))
    store(Home(home), teas(Ada=61, Bo=58, Cy=58, Di=9))
    app = launch("--camera", "none")
    for number, way in ((2, ["resume"]), (1, ["back", "home", "history", "game-1"])):
        app.tap(*way, "bg-stats")
        app.find("qr")
        app.shot(tmp_path / "screen.png")
        screen = Image.open(tmp_path / "screen.png")
        assert screen.size == (800, 480)
        (code,) = zxingcpp.read_barcodes(screen)
        assert code.text == cli("export", number, "--bgstats").stdout.strip()
