"""JSON with a repeated key, and a terminal whose encoding lacks the letters of a name."""

import json
import os
import subprocess
import sys

import pytest

from tests.support import ROOT

EXAMPLES = ROOT / "docs" / "examples"


def with_first_key_repeated(text):
    key, value = next(iter(json.loads(text).items()))
    return text.replace("{", f"{{{json.dumps(key)}: {json.dumps(value)}, ", 1), key


@pytest.mark.parametrize(("command", "example"), [("serve", "serve.json"), ("best", "hand.json")])
def test_a_repeated_key_costs_only_its_own_item(cli, tmp_path, command, example):
    good = (EXAMPLES / example).read_text()
    bad, key = with_first_key_repeated(good)
    (tmp_path / "one.json").write_text(bad)
    (tmp_path / "list.json").write_text(f" [{good} ,\n{bad},{good}]\n")
    result = cli(command, tmp_path / "one.json", tmp_path / "list.json", "--json")
    assert result.exit_code == 2
    assert ["error" in line for line in result.lines] == [True, False, True, False]
    assert result.lines[2]["error"].endswith(f'item 2: the key "{key}" is repeated')


def test_a_repeated_key_is_found_at_any_depth_and_in_any_spelling(cli, tmp_path):
    (tmp_path / "deep.json").write_text('{"dishes": [{"value": 1, "v\\u0061lue": 3}]}')
    assert 'the key "value" is repeated' in cli("serve", tmp_path / "deep.json").stderr


def test_a_repeated_key_in_a_log_is_refused(cli, tmp_path):
    log = tmp_path / "game.jsonl"
    cli("simulate", "--seed", 1, "--log", log)
    header, first, *rest = log.read_text().splitlines()
    log.write_text("\n".join([header, with_first_key_repeated(first)[0], *rest]))
    assert 'entry 1: the key "entry" is repeated' in cli("replay", log).stderr


def test_a_chinese_name_reaches_a_cp1252_terminal_without_a_traceback(cli, tmp_path):
    def run(*arguments):
        command = [sys.executable, "-c", "from ui.cli import main; main()", *arguments]
        environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
        return subprocess.check_output(command, cwd=ROOT, env=environment)

    (tmp_path / "sheet.csv").write_text(cli("sets", "export", "practice").stdout, "utf-8")
    assert cli("sets", "import", tmp_path / "sheet.csv", "--name", "茶 thé").exit_code == 0
    assert b"\\u8336 th\xe9" in run("sets", "list")
