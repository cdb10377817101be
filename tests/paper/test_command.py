import os

import pytest

from tests.paper.sheets import sheets_of


def refused(result, cause):
    return result.exit_code == 2 and result.stderr.count("\n") == 1 and cause in result.stderr


def test_a_new_pdf_replaces_the_old_one_and_leaves_nothing_else(cli, tmp_path):
    (tmp_path / "my mat.pdf").write_text("old")
    assert cli("print", "mat", "-o", tmp_path / "my mat.pdf").exit_code == 0
    assert [path.name for path in tmp_path.iterdir()] == ["my mat.pdf"]
    assert sheets_of(tmp_path / "my mat.pdf")[0].size == pytest.approx((297, 210), abs=0.01)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("missing/mat.pdf", "no such folder"), (".", "a folder"), ("m" * 300, "too long")],
    ids=["missing folder", "folder", "long name"],
)
def test_a_path_that_cannot_be_written_is_refused_in_one_line(cli, tmp_path, name, cause):
    assert refused(cli("print", "mat", "-o", tmp_path / name), cause)
    assert not list(tmp_path.iterdir())


def test_a_pipe_is_not_replaced_by_a_file(cli, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert refused(cli("print", "mat", "-o", tmp_path / "pipe"), "not a regular file")
    assert (tmp_path / "pipe").is_fifo()


def test_a_link_is_written_through(cli, tmp_path):
    (tmp_path / "link.pdf").symlink_to(tmp_path / "real.pdf")
    cli("print", "mat", "-o", tmp_path / "link.pdf")
    assert (tmp_path / "link.pdf").is_symlink()
    assert len(sheets_of(tmp_path / "real.pdf")) == 1


def test_a_full_disk_leaves_the_old_file_whole(cli, tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    (tmp_path / "mat.pdf").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    assert refused(cli("print", "mat", "-o", tmp_path / "mat.pdf"), "no space left")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("mat --sheet avery-5160", "stickers only"),
        ("practice --set practice", "stickers only"),
        ("stickers --sheet avery-5160 --paper a4", "letter sheets"),
        ("stickers --set nobody", "no set called 'nobody'"),
        ("stickers --game duel --set practice", "High Teas"),
    ],
)
def test_options_that_cannot_be_met_are_refused_and_write_nothing(cli, tmp_path, arguments, cause):
    assert refused(cli("print", *arguments.split(), "-o", tmp_path / "out.pdf"), cause)
    assert not (tmp_path / "out.pdf").exists()
