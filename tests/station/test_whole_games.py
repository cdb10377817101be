import json
import subprocess
import sys

import pytest

from tests.support import ROOT


def played(game, home):
    command = [sys.executable, "-m", "tests.station.whole_games", game, home]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=600)
    assert run.returncode == 0, run.stderr
    end = json.loads(run.stdout)
    assert (end["over"], end["kivy"]) == (True, False)
    return end


@pytest.mark.parametrize(
    ("game", "scores", "winners"),
    [
        # The combos 5 + 3 + 2 + 3 and 9 + 3 + 3 + 1, and 2 more for each player.
        ("high_teas", [15, 18], [1]),
        # The first of those with a hot tea's 3. One tea is too few to win.
        ("solo", [16], []),
    ],
)
def test_a_game_of_high_teas_needs_no_window(home, cli, game, scores, winners):
    end = played(game, home)
    assert (end["scores"], end["winners"]) == (scores, winners)
    assert cli("history", "--json").lines[0]["scores"] == scores


def test_a_duel_needs_no_window(home):
    """A practice cannon wins on 3, and the fourth hit sinks a ship."""
    end = played("duel", home)
    plays = [line for line in end["ledger"] if line["note"]["code"] == "played"]
    assert ([line["seat"] for line in plays], end["winners"]) == ([0] * 4, [0])
