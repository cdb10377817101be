"""The log reader, on files as editors save them and on files that are no logs at all."""

import json
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.errors import BadInput
from companion.games import GAME_NAMES
from companion.high_teas.practice import PRACTICE
from companion.store.logs import MAX_BYTES, MAX_EVENTS, log_text, read_log
from tests.fuzzing import changed_bytes, changed_values
from tests.store.helpers import bot_game, paid
from ui.text.spreadsheets import ledger_csv
from ui.views.registry import pages_of

MATCH = paid(4, -1, 9, names=("Zoë “Ångström”", "Bo\u2028\x85")).undo()
TEXT = log_text(MATCH)
HEADER = json.loads(TEXT.partition("\n")[0])


def with_header(body="", **changes):
    return f"{json.dumps(HEADER | changes)}\n{body}"


def rewritten(**options):
    return "\n".join(json.dumps(json.loads(line), **options) for line in TEXT.split("\n")[:-1])


RESAVED = {
    "windows": TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
    "old mac": TEXT.replace("\n", "\r").encode(),
    "powershell": TEXT.replace("\n", "\r\n").encode("utf-16"),
    "blank lines and indents": ("\n\n" + TEXT.replace("\n", " \n\n\t")).encode(),
    "end-of-file mark": TEXT.encode() + b"\x1a",
    "sorted and unescaped": rewritten(sort_keys=True, ensure_ascii=False).encode(),
}


@pytest.mark.parametrize("data", RESAVED.values(), ids=RESAVED)
def test_a_log_reads_the_same_however_it_was_saved(tmp_path, data):
    (tmp_path / "log").write_bytes(data)
    assert read_log(tmp_path / "log") == MATCH


BAD_LOGS = {
    "is empty": lambda: "",
    "not a Quartermaster game log": lambda: " \n\n",
    "promises 4 entries, but 3 follow": lambda: TEXT[: TEXT.rindex("{")],
    "entry 4: Invalid JSON": lambda: TEXT[:-4],
    "should be an object": lambda: "[1, 2]",
    "is not a text file": lambda: "\x89PNG\0\0\0",
    "recursion limit": lambda: "[" * 100_000,
    "entry 1: Invalid JSON: recursion": lambda: with_header('{"a":' * 9000, entries=1),
    "log is version 3: it needs a newer": lambda: with_header(version=3, setup="elsewhere"),
    "version: Input should be greater": lambda: with_header(version=0),
    "unknown game 'chess'": lambda: with_header(game="chess", entries=0),
    "set-up: players": lambda: with_header(setup={"players": []}, entries=0),
    "step that is not there": lambda: with_header('{"entry":"undo"}', entries=1),
    "at most 100,000 events": lambda: with_header("{}\n" * (MAX_EVENTS + 1), entries=10**6),
    "at most 200,000 characters": lambda: with_header("[" + "0," * 10**6 + "0]", entries=1),
    "limit of 50 MB": lambda: "\n" * (MAX_BYTES + 1),
}


@pytest.mark.parametrize("cause", BAD_LOGS)
def test_a_bad_log_is_one_line_and_the_next_file_is_still_read(tmp_path, cli, cause):
    (tmp_path / "bad").write_text(BAD_LOGS[cause](), encoding="utf-8")
    (tmp_path / "good").write_text(TEXT)
    result = cli("replay", tmp_path / "bad", tmp_path / "good", "--json")
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert cause in result.lines[0]["error"]
    assert result.lines[1]["scores"] == [3, 0]


@cache
def lines_of(name):
    return log_text(bot_game(name)).splitlines()


def read_or_refuse(folder, data):
    """Whatever is accepted must be a game that can be shown, exported and read again."""
    (folder / "fuzzed").write_bytes(data)
    try:
        match = read_log(folder / "fuzzed")
    except BadInput as refusal:
        assert len(str(refusal).splitlines()) == 1
        return
    assert len(match.result.scores) == len(match.setup.players)
    assert set(match.result.winners) <= set(range(len(match.setup.players)))
    assert ledger_csv(match, pages_of(match.game.name).voice(match.setup.players))
    (folder / "again").write_text(log_text(match), encoding="utf-8")
    assert read_log(folder / "again") == match


@given(st.sampled_from(GAME_NAMES), st.data())
def test_a_log_with_any_value_changed_is_read_or_refused(tmp_path_factory, name, data):
    values = [json.loads(line) for line in lines_of(name)]
    line = data.draw(st.just(0) | st.integers(0, len(values) - 1))
    values[line] = data.draw(changed_values(values[line]))
    read_or_refuse(tmp_path_factory.getbasetemp(), "\n".join(map(json.dumps, values)).encode())


@given(st.sampled_from(GAME_NAMES), st.data())
def test_entries_in_any_order_are_read_or_refused(tmp_path_factory, name, data):
    header, *entries = lines_of(name)
    steps = st.sampled_from([*entries, '{"entry":"undo"}', '{"entry":"redo"}', entries[-1]])
    chosen = data.draw(st.lists(steps, max_size=12))
    header = json.dumps(json.loads(header) | {"entries": len(chosen)})
    read_or_refuse(tmp_path_factory.getbasetemp(), "\n".join([header, *chosen]).encode())


@given(changed_bytes(TEXT.encode()))
def test_a_log_with_any_bytes_changed_is_read_or_refused(tmp_path_factory, data):
    read_or_refuse(tmp_path_factory.getbasetemp(), data)


def write_log(path, game, events):
    entries = [json.dumps({"entry": "play", "events": [event]}) for event in events]
    header = json.loads(lines_of(game)[0]) | {"entries": len(entries)}
    path.write_text("\n".join([json.dumps(header), *entries]))
    return path


def test_a_long_ledger_adds_up_through_its_amendments(tmp_path):
    serve = {"reason": "serve", "seat": 0, "round": 1, "doubloons": 2}
    events = [
        *[{"kind": "paid", "payment": serve}] * 600,
        *({"kind": "amended", "line": 7, "payment": serve | {"doubloons": n}} for n in range(301)),
        {"kind": "amended", "line": 599, "payment": serve | {"doubloons": 0, "struck": True}},
    ]
    match = read_log(write_log(tmp_path / "log", "solo", events))
    assert (match.result.scores, match.result.feats["teas"]) == ((598 * 2 + 300,), 599)
    assert [was.amount for was in match.game.ledger(match.state)[7].earlier] == [2, *range(300)]
    assert match.undo().result.feats["teas"] == 600


def round_with(*numbers):
    tea = next(iter(PRACTICE.teas.values())).model_dump()
    track = [{"number": number, "tea": tea} for number in numbers]
    return {
        "kind": "round-began",
        "round": 1,
        "ship": [0, 1, 2],
        "pantry": [0, 1, 2],
        "track": track,
    }


@pytest.mark.parametrize(
    ("game", "events"),
    [
        ("high-teas", [{"kind": "pirate-placed", "seat": 0}] * 5),
        ("solo", [{"kind": "pirate-placed", "space": 0}] * 13),
        ("solo", [{"kind": "hold-used", "space": 0, "choice": "gear"}] * 13),
        ("solo", [round_with(number) for number in range(1, 13)]),
        ("solo", [round_with(*range(10)), round_with(*range(11))]),
    ],
    ids=["pirates", "solo pirates", "hold", "teas gone", "track"],
)
def test_one_piece_more_than_any_table_has_is_refused(tmp_path, game, events):
    assert read_log(write_log(tmp_path / "log", game, events[:-1])).event_count == len(events) - 1
    with pytest.raises(BadInput, match=r"piece|at most 10"):
        read_log(write_log(tmp_path / "log", game, events))
