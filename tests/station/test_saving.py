"""Saving a file by touch."""

import pytest

from companion.store import sticks
from tests.pages import at_the_table
from ui.views.common.saving import SavePage, new_file


@pytest.fixture
def plugged(tmp_path, monkeypatch):
    (tmp_path / "STICK").mkdir()
    mounted = [tmp_path / "STICK"]
    monkeypatch.setattr(sticks, "mounted_sticks", lambda: [*mounted])
    return mounted


def offer(table, contents):
    stack = table.presenter.stack
    table.presenter.run(lambda: stack.open(SavePage(stack, str, str, new_file("a.txt", contents))))


def test_a_file_is_saved_here_or_to_a_stick_and_overwrites_nothing(home, plugged):
    (plugged[0] / "a.txt").write_bytes(b"theirs")
    with at_the_table(home) as table:
        offer(table, lambda: b"ours")
        table.tap("save-stick-0")
        table.sees("a-2.txt")
        table.tap("save-here")
        table.sees("exports")
    assert {f.name: f.read_bytes() for f in plugged[0].iterdir()} == {
        "a.txt": b"theirs",
        "a-2.txt": b"ours",
    }
    assert (home / "exports" / "a.txt").read_bytes() == b"ours"


def test_nothing_is_saved_in_the_folder_that_a_stick_has_left_behind(home, plugged, monkeypatch):
    monkeypatch.setattr("ui.views.common.saving._LOOK_EVERY_S", 3600)
    with at_the_table(home) as table:
        offer(table, lambda: b"ours")
        table.find("save-stick-0")
        stick = plugged.pop()
        table.tap("save-stick-0")
        table.sees("pulled out")
    assert [*stick.iterdir()] == []
