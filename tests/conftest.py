import json
import os
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

from companion.language import CATALOGUES
from tests.support import ROOT, count
from ui.cli import main

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=count(ci=60, soak=1000)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty home for each test, so that none can touch a real one."""
    monkeypatch.setenv("QUARTERMASTER_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setenv("LANGUAGE", "en")  # whatever the machine speaks
    CATALOGUES.choose("auto")
    return tmp_path / "home"


@pytest.fixture(scope="session")
def shared():
    """The folder of reference photos and worked serves, which is not ours to ship."""
    folder = Path(os.environ.get("QUARTERMASTER_TEST_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("needs the reference data: set QUARTERMASTER_TEST_DATA to its folder")
    return folder


@pytest.fixture
def cli():
    """Run a command. With --json, the result's `lines` holds the parsed output."""

    def run(*arguments):
        result = CliRunner().invoke(main, [str(a) for a in arguments], catch_exceptions=False)
        if "--json" in arguments:
            result.lines = [json.loads(line) for line in result.stdout.splitlines()]
        return result

    return run
