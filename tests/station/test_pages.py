"""The presenter's own rules, and what pages share."""

import threading
from dataclasses import fields
from string import ascii_lowercase

import pytest

import companion.games
import ui.views.presenter
from companion.commands import Advance, Play
from companion.game import Next
from companion.games import GAME_NAMES
from companion.high_teas.cards import CardSet, Dish
from companion.high_teas.multiplayer import GAME
from companion.high_teas.multiplayer.intents import SellByParrot
from companion.language import OWN_LANGUAGE
from companion.store.card_sets import Sets
from companion.store.home import Home
from tests.pages import at_the_table
from tests.store.helpers import paid, setup_for, store, wait_until
from tests.support import ROOT
from ui.views import registry
from ui.views.inputs import Press, Tap

SERVE = ("tab-serve", "bounty-3", "dish1-1", "dish2-1", "dish3-1", "ok")


@pytest.fixture
def table(home):
    """Ada has 3 doubloons and Bo none, at the start of round 1."""
    store(Home(home), paid(3).play(Next()))
    with at_the_table(home) as table:
        yield table


def entries(table):
    return len(table.station.snapshot.session.match.entries)


def test_a_second_next_within_300_ms_is_dropped_whether_pressed_or_tapped(table, monkeypatch):
    before, replies = entries(table), []
    for at_s, kind in ((10.0, Press), (10.29, Tap), (10.6, Press)):
        view, what = table.view, {"button": "next"} if kind is Press else {"target": "next"}
        monkeypatch.setattr(ui.views.presenter, "monotonic", lambda at_s=at_s: at_s)
        given = kind(page_id=view.page_id, serial=view.serial, **what)
        replies.append(table.presenter.send(given).result().status)
    assert (replies, entries(table) - before) == (["done", "stale", "done"], 2)


def test_an_input_for_an_outdated_view_or_a_missing_key_changes_nothing(table):
    seen = table.view
    table.station.send(Advance(sender="phone")).result()
    before = entries(table)
    assert table.send(Tap, seen, target="next").status == "stale"
    assert table.send(Tap, target="no such key").status == "invalid"
    table.tap("ledger")
    assert table.send(Tap, seen, target="undo").status == "stale"
    assert entries(table) == before


def test_a_form_outlasts_another_round_and_says_so(table):
    table.tap("player-1", *SERVE[:-1])
    table.station.send(Advance(sender="phone", whole_round=True)).result()
    assert (table.tap("ok").status, table.scores) == ("stale", [3, 0])
    assert "The round has changed" in table.text("notice")
    assert (table.tap("ok").status, table.scores) == ("done", [3, 6])


def test_going_back_from_a_question_returns_to_the_form_as_it_was_filled_in(table):
    table.tap("player-1", *SERVE, "player-1", *SERVE)
    assert table.tap("player-1", *SERVE).status == "asked"
    table.tap("undo")
    assert "= 6" in table.text("sum")
    table.tap("ok", "answer-0")
    assert (table.page, table.scores) == ("HighTeasPage", [3, 18])


def test_a_parrot_value_is_learned_whichever_page_is_open(home):
    dish = Dish(flavors=("salt",), fleet="pink", value=2)
    Sets(home / "sets").save(CardSet("Box", {"130": dish}))
    with at_the_table(home) as table:
        station, setup = table.station, setup_for("Ada", "Bo").replace(card_set="Box")
        station.loop.submit(lambda: station.start_game(GAME, setup)).result()
        station.send(Play(intent=SellByParrot(0, 4, dish, "130"))).result()
        assert table.page == "HomePage"
    assert Sets(home / "sets").load("Box").cards["130"].parrot == 4


def test_the_camera_feeds_the_game_with_no_page_at_all(home):
    store(Home(home), paid(3).play(Next()))
    with at_the_table(home, str(ROOT / "docs" / "examples" / "mat.jpg")) as table:
        table.tap("home")
        wait_until(lambda: table.station.snapshot.session.proposal)
        assert table.station.snapshot.session.proposal.note.code == "serve-seen"


def test_a_name_is_entered_with_one_finger_or_a_keyboard(home):
    with at_the_table(home) as table:
        table.tap("new-high-teas", "name-0", "letter-z", "letter-o", "layer", "letter-ë", "space")
        table.tap("shift", "layer", "letter-ø", "layer", "letter-é", "erase")
        table.type("ab\b\n")
        assert table.text("name-0") == "Zoë øa"


def test_the_app_runs_on_four_threads_and_a_pool_even_in_a_demo(home):
    before = set(threading.enumerate())
    with at_the_table(home, demo=True) as table:
        table.wait(lambda: table.has("live-view") or table.has("sum"))
        names = {thread.name for thread in set(threading.enumerate()) - before}
    assert names == {"capture", "vision", "game", "disk", "pool"}


@pytest.mark.parametrize("name", GAME_NAMES)
def test_every_game_supplies_all_that_the_registry_asks(name):
    pages = registry.pages_of(name)
    assert registry.listings()[name].title and pages.voice(()).say_back()
    with pytest.raises(TypeError, match="printables"):
        registry.GamePages(
            **{f.name: getattr(pages, f.name) for f in fields(pages) if f.name != "printables"}
        )


def test_a_game_that_is_left_out_of_the_registry_fails_loudly(monkeypatch):
    monkeypatch.setattr(registry, "GAME_NAMES", (*companion.games.GAME_NAMES, "chess"))
    with pytest.raises(KeyError, match="chess"):
        registry.listings()


@pytest.mark.parametrize(
    ("code", "top_row"), [("en", "qwerty"), ("de", "qwertz"), ("fr", "azerty")]
)
def test_the_name_keys_lie_as_in_the_language_and_return_after_an_accent(tmp_path, code, top_row):
    with at_the_table(tmp_path) as table:
        table.presenter.run(lambda: OWN_LANGUAGE.set(code))
        table.tap("new-high-teas", "name-0")
        names = [widget.name or "" for widget in table.view.root.walk()]
        letters = "".join(name[-1] for name in names if name.startswith("letter-"))
        assert letters.startswith(top_row) and set(letters) > set(ascii_lowercase)
        table.tap("layer", "letter-é", "letter-v", "letter-a", "ok")
        assert table.text("name-0") == "Éva"
