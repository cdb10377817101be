"""`history`, `export`, the players' records and the figures of the chart."""

import csv
import io
import shutil
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.game import Player, Result
from companion.games import GAME_NAMES
from companion.high_teas.ledger import Adjust, Amend
from companion.high_teas.multiplayer.intents import MatchTable
from companion.store.home import Home
from companion.store.journal import GameHeader, Journal
from companion.store.logs import read_log
from companion.store.statistics import running_totals
from tests.store.helpers import all_saved, bot_game, files_in, paid, pay, running, setup_for, store


def finish(journal, key, names, scores, serves, *, over=True):
    winners = tuple(seat for seat, score in enumerate(scores) if score == max(scores) and over)
    result = Result(scores=scores, over=over, winners=winners, feats={"best_serves": [*serves]})
    header = GameHeader(key, "high-teas", "", setup_for(*names).model_dump_json())
    journal.record(header, [], result, frozenset())


def test_history_lists_every_game_newest_first(place, cli):
    store(place, bot_game("duel"), paid(4, 3))
    latest, first = cli("history", "--json").lines
    assert latest == {
        "number": 2,
        "game": "high-teas",
        "started": "2025-03-01T20:15:00+01:00",
        "players": [{"color": "red", "name": "Ada"}, {"color": "blue", "name": "Bo"}],
        "scores": [7, 0],
        "winners": [],
        "over": False,
    }
    assert (first["number"], first["game"], first["over"]) == (1, "duel", True)
    assert "1 Mar 2025, 20:15  high-teas  Not finished: Ada 7, Bo 0" in cli("history").stdout


def test_a_player_is_one_person_in_any_colour_and_only_finished_games_count(place, cli):
    with closing(Journal(place.journal)) as journal:
        finish(journal, "a", ("Zoë", "Bo"), (50, 40), (12, 9))
        finish(journal, "b", ("", "ZOE\u0308"), (61, 45), (20, 15))
        finish(journal, "c", ("Zoë", "Bo"), (99, 99), (30, 30), over=False)
    records = [
        (r["player"]["color"], r["games"], r["wins"], r["average"], r["best_serve"])
        for r in cli("history", "--players", "--json").lines
    ]
    assert records == [("red", 1, 1, 61, 20), ("blue", 2, 1, 47.5, 15), ("blue", 1, 0, 40, 9)]
    assert "Bo: won 0 of 1 game, average 40.0, best serve 9" in cli("history", "--players").stdout


_PAIR = st.tuples(st.integers(0, 150), st.integers(0, 150))


@given(st.lists(st.tuples(st.sampled_from("abc"), _PAIR, _PAIR, st.booleans())))
def test_records_follow_endings_that_are_undone_or_amended(endings):
    with closing(Journal(None)) as journal:
        for key, scores, serves, over in endings:
            finish(journal, key, ("Ada", "Bo"), scores, serves, over=over)
        ada = [c for c in journal.careers() if c.player == Player(color="red", name="Ada")]
    standing = [e for e in {ending[0]: ending for ending in endings}.values() if e[3] and any(e[1])]
    scores = [ending[1] for ending in standing]
    assert len(ada) == bool(standing)
    for career in ada:
        assert (career.games, career.total) == (len(scores), sum(own for own, _ in scores))
        assert career.wins == sum(own >= other for own, other in scores)
        assert career.best_serve == max(ending[2][0] for ending in standing)


def test_the_chart_puts_an_amended_payment_in_its_own_round():
    match = paid(5).play(MatchTable(round=3, phase="actions", captains=False))
    match = match.play(Adjust(1, 4)).play(Amend(0, doubloons=8))
    assert running_totals(match).totals == ((0, 0), (8, 0), (8, 0), (8, 4))


@pytest.mark.parametrize("name", GAME_NAMES)
def test_every_kind_of_game_is_charted_and_exported(place, cli, tmp_path, name):
    match = bot_game(name).undo().redo()
    store(place, match)
    assert running_totals(match).totals[-1] == match.result.scores
    log = tmp_path / "game.jsonl"
    log.write_bytes(cli("export", 1).stdout_bytes)
    assert read_log(log) == match
    assert cli("replay", log, "--json").lines[0]["scores"] == list(match.result.scores)
    rows = list(csv.DictReader(io.StringIO(cli("export", "last", "--csv").stdout)))
    assert len(rows) == len(match.game.ledger(match.state))
    assert all(row["what"] for row in rows)


@pytest.mark.parametrize("name", ["=1+1", "+SUM(A1)", "-2", "@A1", '\t=cmd|"x"', ' =A1,"é"'])
def test_a_name_is_never_a_formula_in_a_spreadsheet(place, cli, tmp_path, name):
    store(place, paid(-3, names=(name, "Bo")).play(Amend(0, doubloons=-4)))
    cli("export", 1, "-o", tmp_path / "ledger.CSV")
    with (tmp_path / "ledger.CSV").open(encoding="utf-8-sig", newline="") as file:
        (row,) = csv.DictReader(file)
    assert (row["line"], row["player"], row["amount"]) == ("1", f"'{name}", "-4")
    assert row["was"].startswith(f"'{name} −3")


@pytest.mark.parametrize("game", ["0", "2", "first", "9" * 5000, "²"], ids=lambda game: game[:5])
def test_an_unknown_game_is_one_line_and_exit_2(place, cli, game):
    store(place, paid(1))
    result = cli("export", game)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert "from 1 to 1, or last" in result.stderr


def test_looking_creates_no_home(place, cli):
    assert cli("history").stdout == "No games yet.\n"
    assert cli("history", "--json").lines == []
    assert cli("export", "last").exit_code == cli("backup").exit_code == 2
    assert not place.folder.exists()


def test_looking_changes_no_byte_after_a_clean_end_or_a_power_cut(place, cli, tmp_path):
    store(place, paid(1))
    with running(place) as station:
        pay(station, 2)
        all_saved(station)
        cut = Home(shutil.copytree(place.folder, tmp_path / "power cut #1?"))
    for home in (place, cut):
        before = files_in(home.folder)
        assert cli("--home", home.folder, "history", "--json").lines[0]["scores"] == [3, 0]
        assert cli("--home", home.folder, "export", 1).exit_code == 0
        assert files_in(home.folder) == before
