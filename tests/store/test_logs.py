"""The log reader, on files as editors save them and on files that are no logs at all."""

import json
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.errors import BadInput
from companion.games import GAME_NAMES
from companion.store.logs import MAX_BYTES, MAX_EVENTS, log_text, read_log
from tests.store.helpers import bot_game, paid
from ui.text.history import ledger_csv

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
    "version 2 needs a newer": lambda: with_header(version=2, setup="elsewhere"),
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


_JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 12) | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=4,
)


@cache
def lines_of(name):
    return log_text(bot_game(name)).splitlines()


def places_in(value):
    """Every (container, key) in a JSON value."""
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places_in(value[key])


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
    assert ledger_csv(match)
    (folder / "again").write_text(log_text(match), encoding="utf-8")
    assert read_log(folder / "again") == match


@given(st.sampled_from(GAME_NAMES), st.data())
def test_a_log_with_any_value_changed_is_read_or_refused(tmp_path_factory, name, data):
    values = [json.loads(line) for line in lines_of(name)]
    line = data.draw(st.just(0) | st.integers(0, len(values) - 1))
    places = list(places_in(values[line]))
    container, key = places[data.draw(st.integers(0, len(places) - 1))]
    container[key] = data.draw(st.integers(-2, 12) | _JSON)
    read_or_refuse(tmp_path_factory.getbasetemp(), "\n".join(map(json.dumps, values)).encode())


@given(st.sampled_from(GAME_NAMES), st.data())
def test_entries_in_any_order_are_read_or_refused(tmp_path_factory, name, data):
    header, *entries = lines_of(name)
    steps = st.sampled_from([*entries, '{"entry":"undo"}', '{"entry":"redo"}', entries[-1]])
    chosen = data.draw(st.lists(steps, max_size=12))
    header = json.dumps(json.loads(header) | {"entries": len(chosen)})
    read_or_refuse(tmp_path_factory.getbasetemp(), "\n".join([header, *chosen]).encode())


@given(st.integers(0, len(TEXT)), st.integers(0, 30), st.binary(max_size=8))
def test_a_log_with_any_bytes_changed_is_read_or_refused(tmp_path_factory, at, length, noise):
    data = TEXT.encode()
    read_or_refuse(tmp_path_factory.getbasetemp(), data[:at] + noise + data[at + length :])
