"""Files as version 1 wrote them must open whole, for ever.

Never edit or regenerate what is in frozen/. A release that changes a format adds a folder there.
"""

import json
import tomllib
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from companion.store import journal as journal_module
from companion.store.codec import encode_entry
from companion.store.journal import Journal
from companion.store.logs import read_log
from companion.store.rolls import decode_rolls
from companion.store.roster import ROSTER_MEMO, Roster
from companion.store.schema import MIGRATIONS
from companion.store.sets import Sets
from companion.store.settings import load_settings
from tests.store.helpers import codes, files_in, pay, running, sql, stored

V1 = Path(__file__).parent / "frozen" / "v1"
# Zoë was paid 5 and 4, the 5 was amended to be Blue's, and a payment of 30 was undone.
LAST_SCORES = (4, 5)


@pytest.fixture
def old(place):
    place.folder.mkdir()
    sql(place.journal, (V1 / "journal.sql").read_text(encoding="utf-8"))
    return place


def holds(new, old):
    """Whether all of an old JSON value is still there. Later versions may add to it."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_every_game_of_a_version_1_journal_opens_whole(old):
    with closing(Journal(old.journal)) as journal:
        journal.check()
        summaries = journal.summaries()
        assert [s.filing.game for s in summaries] == ["high-teas", "duel", "solo", "high-teas"]
        for summary in summaries:
            match = journal.load(summary)
            entries = [json.loads(encode_entry(match.game, entry)) for entry in match.entries]
            assert holds(entries, [*map(json.loads, journal.entries(summary.filing.key))])
            assert holds(match.setup.model_dump(mode="json"), json.loads(summary.filing.setup_json))
            assert holds(match.result.model_dump(), summary.result.model_dump())
        assert [career.games for career in journal.careers()] == [1] * 5
        (roll,), faults = decode_rolls(journal.rolls())
        assert ([die.face for die in roll.dice], faults) == ([2, 5], [])


def test_play_goes_on_in_a_version_1_journal(old):
    with running(old) as runtime:
        assert codes(runtime) == []
        assert runtime.records.memo(ROSTER_MEMO, Roster).seats[0].name == "Zoë"
        assert runtime.records.lots == {frozenset({"130", "141"})}
        assert runtime.host.view.match.result.scores == LAST_SCORES
        pay(runtime, 10)
    assert stored(old)[-1].result.scores == (14, 5)


def test_a_later_release_reads_it_unchanged_and_migrates_it_only_to_write(old, cli, monkeypatch):
    later = (*MIGRATIONS, "ALTER TABLE games ADD weather TEXT;")
    monkeypatch.setattr(journal_module, "MIGRATIONS", later)
    monkeypatch.setattr(journal_module, "VERSION", len(later))
    before = files_in(old.folder)
    history = cli("history", "--json").lines
    assert (len(history), files_in(old.folder)) == (4, before)
    with running(old) as runtime:
        assert codes(runtime) == []
    with closing(Journal(old.journal, read_only=True)) as journal:
        assert journal.version_found == len(later)
    assert cli("history", "--json").lines == history


def test_a_version_1_log_opens_whole():
    match = read_log(V1 / "game.jsonl")
    assert (match.result.scores, len(match.entries), len(match.undone)) == (LAST_SCORES, 8, 1)


def test_a_version_1_settings_file_opens_whole():
    written = tomllib.loads((V1 / "settings.toml").read_text(encoding="utf-8"))
    del written["version"]
    assert holds(load_settings(V1 / "settings.toml").model_dump(), written)


def test_a_version_1_backup_restores_whole(place, cli, tmp_path):
    sql(tmp_path / "journal", (V1 / "journal.sql").read_text(encoding="utf-8"))
    with zipfile.ZipFile(tmp_path / "old.zip", "w") as archive:
        archive.write(tmp_path / "journal", "journal.sqlite3")
        for name in ("manifest.json", "settings.toml", "sets/set-Box.json"):
            archive.writestr(name, (V1 / name).read_bytes())
    assert cli("restore", tmp_path / "old.zip").exit_code == 0
    assert stored(place)[-1].result.scores == LAST_SCORES
    assert load_settings(place.settings).camera == "usb:1"
    cards = Sets(place.sets).load("Box").cards
    assert (cards[130].combo_bounty, cards[141].flavors) == (7, ("salt",))
