"""The PDFs, saved by touch, and the commands that the app quotes."""

import ast
import re
import shlex

import pypdfium2
import pytest

from companion.store import sticks
from tests.pages import at_the_table
from tests.support import ROOT

_QUOTED = re.compile(r"[“`\"']quartermaster ([^”`\"']+)[”`\"']")
# These open the window, want a camera, take minutes, or have a blank to fill in.
_NEEDS_MORE = re.compile(r"^--(?!help|version)|--watch|--bench|\b[A-Z]{2,}\b")


def test_the_pdfs_go_to_a_stick_on_the_chosen_paper(home, tmp_path, monkeypatch):
    monkeypatch.setattr(sticks, "mounted_sticks", lambda: [tmp_path])
    with at_the_table(home) as table:
        table.tap("settings", "tab-device", "printing", "game-duel", "paper-letter")
        assert not table.has("game-score-pad")
        table.tap("labels-avery-5160", "pdf-stickers", "save-stick-0")
        table.sees("duel-stickers-avery-5160.pdf")
        table.tap("back", "pdf-mat", "save-stick-0")
        table.sees("duel-mat-letter.pdf")
    sizes = [pypdfium2.PdfDocument(f)[0].get_size() for f in tmp_path.glob("*.pdf")]
    assert [sorted(size) for size in sizes] == [pytest.approx([8.5 * 72, 11 * 72])] * 2


def quoted_commands():
    """Every command in a string of the product, but for docstrings, which no user sees."""
    tops = ("ui", "hw", "companion", "vision", "calibration")
    for path in (path for top in tops for path in (ROOT / top).rglob("*.py")):
        nodes = [*ast.walk(ast.parse(path.read_text(encoding="utf-8")))]
        unseen = {id(node.value) for node in nodes if isinstance(node, ast.Expr)}
        for node in nodes:
            if isinstance(node, ast.Constant | ast.JoinedStr) and id(node) not in unseen:
                yield from _QUOTED.findall(ast.unparse(node).strip("f")[1:-1])


def commands_in_the_manuals_sentences():
    for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        quoted = re.findall(r"`quartermaster ([^`]+)`", page.read_text(encoding="utf-8"))
        yield from (command for command in quoted if not _NEEDS_MORE.search(command))


@pytest.mark.parametrize("quoted", [quoted_commands, commands_in_the_manuals_sentences])
def test_every_command_that_is_quoted_runs_as_written(cli, monkeypatch, tmp_path, quoted):
    monkeypatch.chdir(tmp_path)
    commands = dict.fromkeys(quoted())
    assert commands
    for command in commands:
        # `doctor` exits 1 on a machine that lacks a camera, and 2 is a command that cannot be run.
        run = cli(*shlex.split(command))
        assert run.exit_code in ((0, 1) if command == "doctor" else (0,)), (command, run.stderr)


def test_print_names_its_own_file_and_overwrites_nothing(cli, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "high-teas-stickers.pdf").write_bytes(b"theirs")
    assert cli("print", "stickers").exit_code == 0
    assert (tmp_path / "high-teas-stickers.pdf").read_bytes() == b"theirs"
    assert (tmp_path / "high-teas-stickers-2.pdf").read_bytes().startswith(b"%PDF")
