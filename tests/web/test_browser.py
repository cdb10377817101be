"""Chromium at a phone's size, beside the real window. Set PHONE_SHOTS to keep the screenshots."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from companion.games import GAME_NAMES
from tests.support import ROOT
from tests.web.tables import MIXED, MIXED_PAYS, invite, start, start_halfway
from tests.window.conftest import display, launch  # noqa: F401
from tools.phones.browser import PATIENCE_MS, BrowserPhone, chromium
from tools.phones.client import key_of, request
from tools.phones.photos import serve_photo, throw_photo


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def open_phone(browser):
    """The test fails if a page's script does, or if a page asks any other host for anything."""
    phones = []

    def opened(link, *size, **options):
        phones.append((BrowserPhone(browser, link, *size, **options), link))
        return phones[-1][0]

    yield opened
    for phone, link in phones:
        phone.context.close()
        assert phone.faults == []
        assert {host for host in phone.hosts if host} <= {link.split("/")[2]}


@pytest.fixture
def shot(tmp_path):
    def take(phone, name):
        phone.shot(Path(os.environ.get("PHONE_SHOTS", tmp_path)) / f"{name}.png")
        assert phone.layout_faults() == [], name

    return take


@pytest.mark.window
def test_three_phones_play_a_whole_game_through_cuts_reloads_and_a_restart(
    launch,  # noqa: F811
    open_phone,
    shot,
):
    app = launch("--camera", "none")
    app.tap("new-high-teas", "players-3", "pace-guided", "start", "more", "phones")
    red, blue, yellow = phones = [open_phone(app.text("link")) for _ in range(3)]
    for seat, phone in enumerate(phones):
        phone.tap(f"seat-{seat}")
    app.tap("back")

    def move_on(headline):
        """Next goes round the table."""
        while headline not in (now := app.text("headline")):
            phones.append(phones.pop(0))
            phones[0].sees(now, "headline")
            phones[0].tap("next")

    move_on("Round 1 of 9 · Actions")
    red.photograph(serve_photo(*MIXED))
    red.sees(f"= {MIXED_PAYS}")
    shot(red, "photo")
    red.tap("answer-0")
    yellow.sees(str(MIXED_PAYS), "score-0")
    shot(red, "table")
    assert "Red’s phone" in app.text("undo")

    # The table takes Blue's serve, but its reply is lost, so the phone sends it again.
    blue.tap("score", "tab-serve", "bounty-6", "dish1-1", "dish2-2", "dish3-3")
    blue.page.route("**/api/inputs", lambda route: (route.fetch(), route.abort()), times=1)
    blue.tap("ok")
    blue.sees("12", "score-1")

    move_on("Round 2 of 9 · Actions")
    yellow.tap("score", "tab-parrot")
    yellow.page.reload()
    yellow.tap("amount-4")
    blue.context.set_offline(True)
    blue.sees("Out of touch")
    red.tap("score", "tab-parrot", "amount-9", "undo")
    blue.context.set_offline(False)
    blue.tap("score", "tab-parrot", "amount-2")

    app.kill()
    red.sees("Out of touch")
    app = launch("--camera", "none")
    move_on("Final")
    yellow.tap("hint")
    yellow.sees("Photograph the cards")
    yellow.photograph(serve_photo(*MIXED))
    yellow.sees("Serve this")
    shot(yellow, "hand")
    yellow.tap("score-it")
    move_on("Game over")
    # Yellow's serve to the crew pays half of 13, rounded down.
    assert app.snapshot["game"]["scores"] == [MIXED_PAYS, 12 + 2, 4 + 6]
    for phone in phones:
        phone.sees("Blue wins")
    shot(blue, "finale")


def test_a_throw_is_photographed_names_stay_text_and_calls_stop_at_an_undo(table, open_phone, shot):
    name = "<img src=x onerror=alert(1)>"
    start(table, "duel", 2, names=(name, "Bob"))
    link = invite(table)
    ann, screen = open_phone(link), open_phone(link, (1280, 720))
    ann.sees(name, "seat-0")
    ann.find("seat-0").tap()
    screen.tap("watch", "more", "speak", "done")
    ann.tap("first-0", "kind-0-knife")
    ann.photograph(throw_photo(3, 5))
    ann.sees("Use 3 + 5")
    shot(ann, "throw")
    ann.tap("answer-0")
    screen.sees("8", "dice")
    shot(screen, "scoreboard")
    assert table.station.snapshot.session.match.state.last_play.dice == (3, 5)
    assert screen.find("verdict").inner_text() in screen.page.evaluate("said")
    assert ann.page.evaluate("said") == [], "speech is off until it is switched on"

    screen.page.evaluate("said.length = 0")
    ann.tap("undo")
    screen.sees("roll both dice")
    assert screen.page.evaluate("said") == [None]

    (number,) = table.station.snapshot.phone_seats
    table.tap("phones", f"remove-{number}")
    ann.sees("This invitation is over")


def test_the_page_and_its_voice_follow_the_browsers_language_and_then_the_choice(
    marked_languages, link, bob, open_phone
):
    stranger = open_phone(link.split("#")[0], locale="fr-FR")
    stranger.sees("«This invitation is over.")
    assert stranger.page.locator("html").get_attribute("lang") == "fr"

    ann = open_phone(link, locale="de-AT")
    ann.sees("„Who are you?“")
    assert ann.page.locator("html").get_attribute("lang") == "de"
    ann.tap("seat-0", "more", "speak", "language", "language-fr", "back", "done")
    ann.sees("«Photo»")
    bob.tap("next")
    ann.sees("«Round 1", "headline")
    spoken = ann.page.evaluate("[document.documentElement.lang, saidIn, document.title]")
    assert spoken == ["fr", "fr", "«Quartermaster»"]
    ann.context.set_offline(True)
    ann.sees("«Out of touch")


def test_large_type_is_larger_and_a_screen_reader_can_tell_the_rows_of_figures_apart(
    table, link, open_phone, shot
):
    def type_px():
        return ann.find("todo").evaluate("(one) => parseFloat(getComputedStyle(one).fontSize)")

    ann = open_phone(link)
    ann.tap("seat-0")
    usual_px = type_px()
    ann.tap("more", "large-type", "done")
    assert type_px() > 1.25 * usual_px
    shot(ann, "large-type")
    ann.tap("score", "tab-serve")
    for row in ("Bounty", "Dish 1", "Dish 2", "Dish 3"):
        key = ann.page.get_by_role("group", name=row).get_by_role("button", name="2", exact=True)
        key.press("Enter")
        expect(key).to_have_attribute("aria-pressed", "true", timeout=PATIENCE_MS)
    shot(ann, "large-figures")
    ann.tap("ok")
    assert table.scores == [8, 0, 0]


@pytest.mark.parametrize("name", GAME_NAMES)
def test_every_game_fits_a_phone_either_way_up(table, open_phone, shot, name):
    start_halfway(table, name)
    phone = open_phone(invite(table))
    phone.sees("Who are you?")
    shot(phone, f"{name}-joined")
    phone.tap("seat-0")
    shot(phone, f"{name}-upright")
    phone.turn()
    shot(phone, f"{name}-wide")


@pytest.mark.window
def test_the_flag_prints_a_link_that_works(display):  # noqa: F811
    command = [sys.executable, "-c", "from ui.cli import main; main()", "--camera", "none"]
    with subprocess.Popen(
        [*command, "--phones", "127.0.0.1:0"],
        cwd=ROOT,
        env=os.environ | {"DISPLAY": display, "SDL_AUDIODRIVER": "dummy"},
        stdout=subprocess.PIPE,
        text=True,
    ) as app:
        try:
            link = app.stdout.readline().strip()
            assert request(link, "/api/table", key_of(link))[0] == 200
            assert request(link, "/api/table")[0] == 401
        finally:
            app.kill()
