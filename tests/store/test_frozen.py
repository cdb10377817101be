"""Files as each version wrote them must open whole, for ever.

Never edit or regenerate what is in frozen/. A release that changes a format adds a folder there.
"""

import json
import tomllib
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from calibration.profiles import PROFILES_MEMO, Profiles
from companion.dice.setup import SETUP_MEMO, DiceSetup
from companion.duel.box import BoxFigures
from companion.games import GAME_NAMES, game_named
from companion.high_teas.solo.kept_hand import HAND_MEMO, KeptHand
from companion.high_teas.solo.known_teas import TEAS_MEMO, KnownTeas
from companion.store import choices
from companion.store.card_sets import Sets
from companion.store.codec import encode_entry
from companion.store.journal import Journal
from companion.store.logs import log_text, read_log
from companion.store.rolls import decode_roll, encode_roll, stored_rolls
from companion.store.roster import ROSTER_MEMO, Roster
from companion.store.settings import load_settings
from tests.store.helpers import codes, paid, pay, running, sql, stored

FROZEN = Path(__file__).parent / "frozen"
V1 = FROZEN / "v1"
FOUR_GAMES = FROZEN / "v2" / "four-games" / "journal.sql"
RARE = V1 / "rare"  # what the journal's ordinary games lack
# Zoë was paid 5 and 4, the 5 was amended to be Blue's, and a payment of 30 was undone.
LAST_SCORES = (4, 5)


@pytest.fixture
def old(place):
    place.folder.mkdir()
    sql(place.journal, FOUR_GAMES.read_text(encoding="utf-8"))
    return place


def holds(new, old):
    """Whether all of an old JSON value is still there. Later versions may add to it."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_every_game_of_a_version_2_journal_opens_whole(old):
    with closing(Journal(old.journal)) as journal:
        journal.check()
        summaries = journal.summaries()
        assert [s.header.game for s in summaries] == ["high-teas", "duel", "solo", "high-teas"]
        for summary in summaries:
            match = journal.load(summary)
            entries = [json.loads(encode_entry(match.game, entry)) for entry in match.entries]
            assert holds(entries, [*map(json.loads, journal.entries(summary.header.key))])
            assert holds(match.setup.model_dump(mode="json"), json.loads(summary.header.setup_json))
            assert holds(match.result.model_dump(), summary.result.model_dump())
        assert [career.games for career in journal.careers()] == [1] * 5
        (roll,) = stored_rolls(journal)
        assert [die.face for die in roll.dice] == [2, 5]


def test_play_goes_on_in_a_version_2_journal(old):
    with running(old) as station:
        assert codes(station) == []
        assert station.storage.memos.get(ROSTER_MEMO, Roster).seats[0].name == "Zoë"
        assert station.storage.games.spent == {frozenset({"130", "141"})}
        assert station.snapshot.session.match.result.scores == LAST_SCORES
        pay(station, 10)
    assert stored(old)[-1].result.scores == (14, 5)


@pytest.mark.parametrize("has_index", [True, False])
def test_a_version_2_journal_that_was_killed_with_its_games_only_in_the_log_opens(
    place, cli, has_index
):
    with zipfile.ZipFile(FROZEN / "v2" / "killed.zip") as killed:
        killed.extractall(place.folder)
    assert b"Ada" not in place.journal.read_bytes()
    if not has_index:
        (place.folder / "journal.sqlite3-shm").unlink()
    assert [game["scores"] for game in cli("history", "--json").lines] == [[30, 0], [3, 0]]
    with running(place) as station:
        assert codes(station) == []
        pay(station, 5)
    assert stored(place) == [paid(1, 2), paid(30, 5)]


def test_the_checksums_of_a_version_2_journal_still_hold(place):
    place.folder.mkdir()
    sql(place.journal, (FROZEN / "v2" / "journal.sql").read_text(encoding="utf-8"))
    assert stored(place) == [read_log(RARE / "duel.jsonl"), read_log(V1 / "game.jsonl")]
    with running(place) as station:
        assert codes(station) == []
        assert station.storage.memos.get(ROSTER_MEMO, Roster).names == ("Zoë",)


def test_a_version_1_log_opens_whole():
    match = read_log(V1 / "game.jsonl")
    assert (match.result.scores, len(match.entries), len(match.undone)) == (LAST_SCORES, 8, 1)


@pytest.mark.parametrize(
    ("game", "scores"),
    [
        ("high-teas", (7 + 1 + 2 + 3 + 3, 1)),  # a combo and Jasmine; one of two parrots struck out
        ("solo", (7 + 1 + 2 + 3 + 3 + 4,)),  # a hot combo, and an adjustment amended to 4
        ("duel", (2 * 2 + 2 + 1, 2)),  # two standing, two taken and the gold; the ghost
    ],
)
def test_rare_version_1_events_open_whole(game, scores):
    path = RARE / f"{game}.jsonl"
    match = read_log(path)
    assert (match.result.scores, match.result.over) == (scores, True)
    now, then = (
        [json.loads(line) for line in text.splitlines()]
        for text in (log_text(match), path.read_text(encoding="utf-8"))
    )
    del then[0]["version"]
    assert holds(now, then)


@pytest.mark.parametrize("game", [*map(game_named, GAME_NAMES)], ids=GAME_NAMES)
def test_every_stored_event_and_field_has_a_frozen_sample(game):
    """If this fails for a new one, add a file that holds it."""
    samples = [*FROZEN.rglob("journal.sql"), *FROZEN.rglob("*.jsonl")]
    text = "".join(path.read_text(encoding="utf-8") for path in samples)
    schema = TypeAdapter(tuple[game.setup_type, *game.event_types]).json_schema()
    fields = {name for shape in schema["$defs"].values() for name in shape.get("properties", ())}
    kinds = {event.model_fields["kind"].default for event in game.event_types}
    assert {name for name in fields | kinds if f'"{name}"' not in text} == set()


def test_version_1_boards_boxes_cameras_and_choices_open_whole(old):
    kinds = {
        choices.TABLE_MEMO: choices.TableChoices,
        choices.SOLO_MEMO: choices.SoloChoices,
        choices.BOARD_MEMO: choices.OwnBoard,
        choices.BOX_MEMO: BoxFigures,
        SETUP_MEMO: DiceSetup,
        PROFILES_MEMO: Profiles,
    }
    memos = json.loads((RARE / "memos.json").read_text(encoding="utf-8"))
    with closing(Journal(old.journal)) as journal:
        for name, memo in memos.items():
            journal.keep_memo(name, json.dumps(memo))
    with running(old) as station:
        for name, memo in memos.items():
            del memo["version"]
            assert holds(station.storage.memos.get(name, kinds[name]).model_dump(mode="json"), memo)


def test_a_solo_game_with_a_challenge_and_an_exchanged_tea_opens_whole():
    state = read_log(FROZEN / "log-v2" / "solo.jsonl").state
    assert (state.challenge, state.gear_ticked) == ("teas-6", ("monkey",))
    assert (state.doubloons, [cup.number for cup in state.track]) == (15 + 3, [1])


def test_a_solo_players_hand_and_teas_open_whole():
    memos = json.loads((FROZEN / "solo-memos.json").read_text(encoding="utf-8"))
    for name, kind in ((HAND_MEMO, KeptHand), (TEAS_MEMO, KnownTeas)):
        opened = kind.model_validate_json(json.dumps(memos[name]))
        assert holds(opened.model_dump(mode="json"), memos[name])


def test_a_corrected_version_1_roll_opens_whole():
    body = (RARE / "roll.json").read_text(encoding="utf-8")
    roll = decode_roll(2, "roll-2", body)
    written = json.loads(body)
    del written["version"]
    assert holds(json.loads(encode_roll(roll)), written)


def test_a_version_1_settings_file_opens_whole():
    written = tomllib.loads((V1 / "settings.toml").read_text(encoding="utf-8"))
    del written["version"]
    assert holds(load_settings(V1 / "settings.toml").model_dump(), written)


def test_a_version_1_backup_restores_whole(place, cli, tmp_path):
    sql(tmp_path / "journal", FOUR_GAMES.read_text(encoding="utf-8"))
    with zipfile.ZipFile(tmp_path / "old.zip", "w") as archive:
        archive.write(tmp_path / "journal", "journal.sqlite3")
        for name in ("manifest.json", "settings.toml", "sets/set-Box.json"):
            archive.writestr(name, (V1 / name).read_bytes())
    assert cli("restore", tmp_path / "old.zip").exit_code == 0
    assert stored(place)[-1].result.scores == LAST_SCORES
    assert load_settings(place.settings).camera == "usb:1"
    cards = Sets(place.sets).load("Box").cards
    assert (cards["130"].combo_bounty, cards["141"].flavors) == (7, ("salt",))
