"""The manual is true: its commands run, its examples give what it says, and its links lead on."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from companion.games import game_named
from companion.match import simulate
from companion.store.home import Home
from tests.support import ROOT
from ui.station import Station

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMAND = re.compile(r"^(?:\.venv/bin/)?(quartermaster [a-z].*)$", re.MULTILINE)
NEEDS_A_CAMERA = "--watch"


def commands_in(page):
    blocks = re.findall(r"```sh\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    return [line for line in COMMAND.findall("".join(blocks)) if NEEDS_A_CAMERA not in line]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if commands_in(page)], ids=lambda page: page.name
)
def test_every_command_runs_as_written(page, tmp_path, cli, stored_game):
    shutil.copytree(ROOT / "docs" / "examples", tmp_path / "docs" / "examples")
    (tmp_path / "cards.csv").write_text(cli("sets", "export", "practice").stdout, encoding="utf-8")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    for command in commands_in(page):
        run = subprocess.run(
            command, shell=True, cwd=tmp_path, env=os.environ | {"PATH": path}, capture_output=True
        )
        assert run.returncode == 0, (command, run.stderr)


@pytest.fixture
def stored_game(home):
    with closing(Station(Home(home), "none")) as station:
        station.take_up(simulate(game_named("high-teas"), 3, seed=0))


def test_the_examples_score_what_the_rules_say(cli):
    examples = ROOT / "docs" / "examples"
    served = cli("serve", examples / "serve.json", examples / "mat.jpg", "--json").lines
    assert [line["doubloons"] for line in served] == [9 + 2 + 3 + 1] * 2
    assert cli("best", examples / "hand.json", "--json").lines[0]["doubloons"] == 15 // 2


def test_the_api_example_runs(monkeypatch):
    monkeypatch.chdir(ROOT)
    outcome = doctest.testfile("docs/api.md", module_relative=False)
    assert (outcome.failed, outcome.attempted > 0) == (0, True)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    for file, anchor in links:
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors_of(target), (file, anchor)


def test_the_manual_is_short_enough_to_read():
    assert sum(len(page.read_text(encoding="utf-8").split()) for page in PAGES) <= 10_000
