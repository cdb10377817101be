import json
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, given, settings
from PIL import Image

from companion.high_teas.cards import CardSet
from companion.high_teas.practice import PRACTICE
from tests.fuzzing import spoilt_json
from tests.support import ROOT
from ui.demo.serves import DEMO_SERVES
from ui.demo.table import lay_serve, render_table

EXAMPLE = ROOT / "docs" / "examples" / "serve.json"
GOOD = json.loads(EXAMPLE.read_text())
HAND = json.loads(EXAMPLE.with_name("hand.json").read_text())
DISH = GOOD["dishes"][0][0]


def test_a_serve_is_answered_for_people_and_for_programs(cli):
    assert (
        cli("serve", EXAMPLE).stdout
        == "15 doubloons: Combo 9 + 2 + 3 + 1 = 15. Captains: a-salt-pink\n"
    )
    assert cli("serve", EXAMPLE, "--json").lines == [
        {
            "legal": True,
            "bounty": "combo",
            "doubloons": 15,
            "captains": ["a-salt-pink"],
            "reason": None,
            "code": None,
        }
    ]


def test_an_illegal_serve_is_an_answer(cli, tmp_path):
    (tmp_path / "s.json").write_text(json.dumps(GOOD | {"dishes": [[DISH]]}))
    result = cli("serve", tmp_path / "s.json", "--json")
    assert (result.exit_code, result.lines[0]["legal"], result.lines[0]["code"]) == (
        0,
        False,
        "not-three-dishes",
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_like_a_clean_one(cli, tmp_path, encoding):
    (tmp_path / "s.json").write_text(EXAMPLE.read_text(), encoding=encoding, newline="\r\n")
    assert cli("serve", tmp_path / "s.json", "--json").lines[0]["doubloons"] == 15


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("7", "object"),
        (json.dumps(GOOD | {"to": "parrot"}), "to:"),
        (json.dumps(GOOD | {"temprature": 2}), "temprature"),
        (json.dumps(GOOD | {"temperature": 2}), "solo"),
        (json.dumps(GOOD | {"to": "solo", "temperature": 4}), "temperature"),
        (json.dumps(GOOD | {"dishes": [[DISH] * 11] * 3}), "30 cards"),
        (json.dumps(GOOD | {"dishes": [[DISH | {"value": "2"}]] * 3}), "dishes[0][0].value"),
        (json.dumps(GOOD | {"dishes": [[DISH | {"value": True}]] * 3}), "dishes[0][0].value"),
        (json.dumps(GOOD | {"dishes": [[DISH | {"value": -1}]] * 3}), "dishes[0][0].value"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_file_costs_one_line_and_its_own_place(cli, tmp_path, text, cause):
    (tmp_path / "bad.json").write_text(text)
    result = cli("serve", tmp_path / "bad.json", EXAMPLE, "--json")
    (complaint,) = result.stderr.splitlines()
    assert "bad.json" in complaint and cause in complaint
    assert (result.exit_code, "error" in result.lines[0], result.lines[1]["doubloons"]) == (
        2,
        True,
        15,
    )


def test_a_bad_item_in_a_list_leaves_the_others_answered(cli, tmp_path):
    (tmp_path / "s.json").write_text(json.dumps([GOOD, {"tea": 1}, GOOD | {"to": "crew"}]))
    result = cli("serve", tmp_path / "s.json", "--json")
    assert [line.get("doubloons") for line in result.lines] == [15, None, 7]
    assert "item 2" in result.stderr


def answer_to(cli, folder, command, data):
    """The answers to a file that may be bad, after checking that each fault was one line."""
    (folder / "fuzzed.json").write_bytes(data)
    result = cli(command, folder / "fuzzed.json", "--json")
    faults = sum("error" in line for line in result.lines)
    assert result.lines
    assert (result.exit_code, len(result.stderr.splitlines())) == (2 if faults else 0, faults)
    return [line for line in result.lines if "error" not in line]


@given(spoilt_json(GOOD) | spoilt_json([GOOD, GOOD | {"to": "solo", "temperature": -1}]))
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_a_spoilt_serve_is_judged_or_refused(cli, tmp_path, data):
    for line in answer_to(cli, tmp_path, "serve", data):
        assert line["legal"] == (line["bounty"] is not None) == (line["code"] is None)
        assert line["legal"] or line["doubloons"] == 0


@given(spoilt_json(HAND) | spoilt_json([HAND, HAND | {"to": "solo"}]))
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_a_spoilt_hand_is_refused_or_gives_a_serve_that_pays_as_promised(cli, tmp_path, data):
    for best in answer_to(cli, tmp_path, "best", data):
        if best["serve"]:
            (served,) = answer_to(cli, tmp_path, "serve", json.dumps(best["serve"]).encode())
            assert (served["legal"], served["doubloons"]) == (True, best["doubloons"])


@pytest.mark.parametrize(
    ("laid", "options", "expected"),
    [
        (DEMO_SERVES["good"], [], (True, True, 5 + 3 + 2 + 3)),
        (DEMO_SERVES["smash"], ["--to", "crew"], (True, True, (9 + 3 + 3 + 1) // 2)),
        (DEMO_SERVES["wrong"], [], (True, False, 0)),
        ((84, [[14], [34]]), [], (False, None, 0)),
    ],
)
def test_a_photo_of_the_mat_is_judged_or_called_not_sure(cli, tmp_path, laid, options, expected):
    Image.fromarray(render_table(lay_serve(*laid))[..., ::-1]).save(tmp_path / "mat é.JPG")
    (line,) = cli("serve", tmp_path / "mat é.JPG", *options, "--json").lines
    assert (line["sure"], line["legal"], line["doubloons"]) == expected


def test_the_to_flag_serves_where_a_file_does_not_say(cli, tmp_path):
    silent = {key: value for key, value in GOOD.items() if key != "to"}
    (tmp_path / "s.json").write_text(json.dumps([silent, GOOD]))
    lines = cli("serve", tmp_path / "s.json", "--to", "crew", "--json").lines
    assert [line["doubloons"] for line in lines] == [7, 15]


@pytest.mark.parametrize("options", [[], ["--set", "practice"]])
def test_a_photo_of_untaught_stickers_is_not_sure(cli, tmp_path, options):
    stickered = CardSet("mine", {"130": PRACTICE.cards["84"], "131": PRACTICE.cards["14"]})
    frame = render_table(lay_serve(130, [[131]], stickered))
    Image.fromarray(frame[..., ::-1]).save(tmp_path / "mat.png")
    (line,) = cli("serve", tmp_path / "mat.png", *options, "--json").lines
    assert (line["sure"], "Sticker 130" in line["reason"]) == (False, True)


def test_a_simulation_is_seeded_and_its_log_replays(cli, tmp_path):
    log = tmp_path / "game.jsonl"
    games = cli("simulate", "--players", 4, "--seed", 5, "--games", 2, "--log", log, "--json").lines
    assert games[1] == cli("simulate", "--players", 4, "--seed", 6, "--json").lines[0] != games[0]
    (replayed,) = cli("replay", log, "--json").lines
    assert all(replayed[key] == games[1][key] for key in ("scores", "winners", "events"))
    assert len(replayed["scores"]) == 4


def test_a_simulation_refuses_a_table_that_the_game_does_not_seat(cli):
    result = cli("simulate", "--players", 5)
    assert (result.exit_code, result.stderr) == (
        2,
        "quartermaster: --players 5: high-teas takes 2 or 3 or 4\n",
    )


def test_no_command_imports_kivy():
    program = (
        "import sys, ui.cli; ui.cli.main(['--help'], standalone_mode=False);"
        "print('kivy' in sys.modules)"
    )
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, cwd=ROOT)
    assert "serve" in run.stdout and run.stdout.endswith("False\n")
