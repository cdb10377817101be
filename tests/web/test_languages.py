"""Each phone has its own language. In these tests German is „English“, and French is «English»."""

import re

import pytest

from companion.games import GAME_NAMES
from tests.support import ROOT
from tests.web.tables import MIXED, hosting, invite, on_game_thread, start, start_halfway
from tools.phones.client import PlainPhone, request, walk
from tools.phones.photos import serve_photo
from ui.text.phones import page_words
from ui.web.browser_language import browser_language

pytestmark = pytest.mark.usefixtures("marked_languages")


@pytest.mark.parametrize(
    ("header", "code"),
    [
        ("de-AT,de;q=0.9,en;q=0.8", "de"),
        ("it-IT, it;q=0.9, FR;q=0.8, en;q=0.7", "fr"),
        ("en;q=0.2,fr", "fr"),
        ("en-GB,de", "en"),
        *((header, None) for header in ("", "*", "it", "de;q=0", "de;q=x", "../de", ",;,=")),
    ],
)
def test_the_browsers_best_wish_that_we_have_is_taken(header, code):
    assert browser_language(header) == code


def test_phones_and_the_table_each_speak_their_own(table, link):
    phones = [PlainPhone(link, seat, wish) for seat, wish in enumerate(("de", "fr-CA", "it"))]
    assert [phone.screen["language"] for phone in phones] == ["de", "fr", "en"]
    for phone, words in zip(phones, ("„Photo“", "«Photo»", "| Photo |"), strict=True):
        assert words in phone.words()
    assert phones[1].screen["words"]["too-big"] == "«That photo is over the limit of 25 MB.»"
    table.tap("resume")
    assert table.text("open-rules") == "Rules"


def test_a_choice_outlasts_a_restart_and_can_be_taken_back(home):
    with hosting(home) as table:
        start(table)
        ann = PlainPhone(invite(table), 0, "de")
        ann.tap("more", "language", "language-fr", "back")
        assert ann.words().startswith("«Ann’s phone»")
    with hosting(home) as table:
        on_game_thread(table, table.station.phones.resume)
        assert ann.look()["language"] == "fr"
        ann.tap("more", "language", "language-auto")
        assert ann.screen["language"] == "de"


def test_refusals_are_in_the_phones_language_or_before_it_joins_in_its_browsers(link):
    status, answer = request(link, "/api/table", **{"Accept-Language": "de"})
    assert (status, answer["code"], answer["reason"][0]) == (401, "not-invited", "„")
    ann = PlainPhone(link, 0, "de")
    ann.tap("more", "language", "language-fr", "back", "done")
    assert ann.ask("/api/inputs", b"{")[1]["reason"] == "«The table did not understand that.»"
    assert ann.send(ann.message("home"))["reason"] == "«That key is not there.»"
    assert ann.photograph(b"<svg/>")["reason"].startswith("«That file cannot be used: «")
    assert request(link, "/api/table")[1]["reason"].startswith("This invitation")


def test_the_script_has_no_sentence_of_its_own_and_finds_each_that_it_asks_for():
    files = (ROOT / "ui" / "web" / "static").glob("*.js")
    code = re.sub(r"//.*", "", "".join(file.read_text(encoding="utf-8") for file in files))
    assert re.findall(r"[\"'`][A-Z][a-z]+ [a-z]+.*", code) == []
    asked = re.findall(r'(?:words\[|words\.|trouble\("\w+", |code \?\? )"?([\w-]+)"', code)
    assert len(set(asked)) >= 3 and set(asked) <= set(page_words())


@pytest.mark.parametrize("name", GAME_NAMES)
def test_no_english_is_left_on_a_phone_or_in_what_its_screen_reader_says(table, name):
    start_halfway(table, name)
    phone, shown = PlainPhone(invite(table), 0, "de"), []
    for page in ("ledger", "open-rules", "more", None):
        shown += walk(phone.screen["root"])
        if page:
            phone.tap(page)
            shown += walk(phone.screen["root"])
            phone.tap("back")
    phone.photograph(serve_photo(*MIXED))
    phone.wait(lambda: "Reading the photo" not in phone.words())
    shown += walk(phone.screen["root"])
    said = {node.get(field, "") for node in shown for field in ("text", "label")}
    assert [words for words in said if re.search("[a-z]{2}", words) and "„" not in words] == []
