"""Plays sent elsewhere: to BG Stats, and to a spreadsheet."""

import csv
import io
import re
from contextlib import closing

import pytest

from companion.duel.state import Began
from companion.store.home import Home
from companion.store.journal import Journal
from tests.history.plays import pad, play_in, teas
from tests.pages import at_the_table
from tests.store.helpers import bot_game, paid, store


@pytest.fixture
def place(home):
    return Home(home)


def set_seconds(place, key, seconds):
    with closing(Journal(place.journal)) as journal:
        journal.set_seconds(key, seconds)


def test_the_link_has_what_bg_stats_documents(place, cli):
    store(place, pad("Golf & Co", {"Zoë +1": 9, "A&B=c#": -2, "": 9, "Di": 30}, lowest=True))
    set_seconds(place, "game-1", 41 * 60 + 10)
    link = cli("export", 1, "--bgstats").stdout
    assert re.fullmatch(r"[\w%.~-]+\n", link.partition("?data=")[2], re.ASCII)
    play = play_in(link)
    ids = [play["game"].pop("sourceGameId"), *(p.pop("sourcePlayerId") for p in play["players"])]
    assert len(set(ids)) == 5
    assert play == {
        "sourceName": "Quartermaster",
        "sourcePlayId": "game-1",
        "playDate": "2025-03-01 19:56:10",  # begun at 20:15, one hour east of UTC
        "durationMin": 41,
        "game": {"name": "Golf & Co", "highestWins": False, "noPoints": False},
        "players": [
            {"name": "Zoë +1", "score": 9, "rank": 2, "winner": False, "startPlayer": True},
            {"name": "A&B=c#", "score": -2, "rank": 1, "winner": True, "startPlayer": False},
            {"name": "Yellow", "score": 9, "rank": 2, "winner": False, "startPlayer": False},
            {"name": "Di", "score": 30, "rank": 4, "winner": False, "startPlayer": False},
        ],
    }


def test_a_player_keeps_one_id_and_an_older_game_has_no_duration(place, cli):
    store(place, teas(Ada=5, Bo=3), teas(bo=1, Ada=2, ADA=3))
    first, second = (play_in(cli("export", game, "--bgstats").stdout) for game in (1, 2))
    assert (first["playDate"], "durationMin" in first) == ("2025-03-01 19:15:00", False)
    assert first["game"]["name"] == "Pirates of the High Teas"
    (ada, bo), (*again, twin) = (
        [p["sourcePlayerId"] for p in g["players"]] for g in (first, second)
    )
    assert again == [bo, ada] and twin not in again


@pytest.mark.parametrize("seed", range(4))
def test_a_duel_ranks_its_winner_first_and_knows_who_began(place, cli, seed):
    duel = bot_game("duel", seed)
    store(place, duel)
    players = play_in(cli("export", 1, "--bgstats").stdout)["players"]
    (began,) = (event for step in duel.steps for event in step if isinstance(event, Began))
    assert [player["startPlayer"] for player in players] == [began.first == 0, began.first == 1]
    assert [players[seat]["rank"] for seat in duel.result.winners] == [1]
    assert re.search("won (by sinking|by beating|on victory)", cli("history").stdout)


def test_a_game_that_does_not_count_has_no_link(place, cli):
    store(place, paid(3), teas(Ada=0, Bo=0))
    for game, why in ((1, "not finished"), (2, "nothing was scored")):
        refused = cli("export", game, "--bgstats")
        assert (refused.exit_code, refused.stdout, why in refused.stderr) == (2, "", True)


def test_game_over_and_the_past_game_show_the_link_that_export_prints(home, place, cli):
    store(place, teas(Ada=5, Bo=3))
    link = cli("export", 1, "--bgstats").stdout.strip()
    with at_the_table(home) as table:
        table.tap("resume", "bg-stats")
        assert table.find("qr").artwork.text == link
        table.tap("back", "home", "history", "game-1", "bg-stats")
        assert table.find("qr").artwork.text == link


def test_names_that_no_qr_code_holds_are_said_to_be_too_long(home, place):
    store(place, pad("", {letter * 40: 1 for letter in "一二三四五六七八"}))
    with at_the_table(home) as table:
        table.tap("resume", "bg-stats")
        assert "too long" in table.text("fault")


def test_all_plays_go_to_a_spreadsheet_by_command_and_by_touch(home, place, cli):
    store(place, pad("=Golf", {"@Zoë": -4, "Bo": 7}, lowest=True), paid(3), teas(Ada=1, Bo=2))
    set_seconds(place, "game-1", 3900)
    with at_the_table(home) as table:
        table.tap("history")
        assert "1 h 5 min" in table.text("game-1")
        table.tap("game-3", "csv", "save-here")
        table.sees("game-3.csv")
        table.tap("back", "delete", "back", "tab-more", "csv", "save-here")
        table.sees("plays-")
    text = cli("history", "--csv").stdout_bytes.decode()
    unfinished, golf = (
        {k: v for k, v in row.items() if v} for row in csv.DictReader(io.StringIO(text))
    )
    assert (unfinished["finished"], "winners" in unfinished) == ("false", False)
    assert golf == {
        "number": "1",
        "game": "score-pad",
        "title": "'=Golf",
        "started": "2025-03-01T20:15:00+01:00",
        "minutes": "65",
        "finished": "true",
        "winners": "'@Zoë",
        "player_1": "'@Zoë",
        "score_1": "-4",
        "player_2": "Bo",
        "score_2": "7",
    }
    ledger, plays = sorted((home / "exports").iterdir())
    assert plays.read_bytes().decode("utf-8-sig") == text
    assert ledger.read_bytes().decode("utf-8-sig").count("\n") == 3
