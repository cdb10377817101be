import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.errors import BadInput
from companion.store.files import read_text, write_atomically


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text", ['{"to": "Zoë"}', "kind;note\r\ndish;crème brûlée – 3 €\r\n", "[[[[[[{}]]]]]]", "é"]
)
def test_text_reads_the_same_in_every_everyday_encoding(tmp_path, encoding, text):
    (tmp_path / "file").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "file") == text


@pytest.mark.parametrize(("note", "encoding"), [("ÀÉÎ ½ ™", "cp1252"), ("茶", "utf-8")])
def test_a_column_of_unusual_characters_is_still_text(tmp_path, note, encoding):
    text = f"salt;pink;1;{note}\r\n" * 30
    (tmp_path / "file").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "file") == text


@given(
    st.text(st.characters(categories=["L", "N", "P", "S", "Zs"]), min_size=1),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_any_unicode_text_reads_back(text, encoding):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "file").write_bytes(text.encode(encoding))
        assert read_text(Path(folder, "file")) == text


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "empty"), (b"\x89PNG\r\n\0\0\x81", "not a text"), (b" " * 2**20 + b" ", "of 1 MB")],
    ids=["empty", "binary", "large"],
)
def test_what_is_not_text_is_refused_by_its_cause(tmp_path, data, cause):
    (tmp_path / "file").write_bytes(data)
    with pytest.raises(BadInput, match=cause):
        read_text(tmp_path / "file", limit_bytes=2**20)


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    path = tmp_path / "new" / "file"
    write_atomically(path, b"old")

    def full_disk(_descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="No space"):
        write_atomically(path, b"new")
    assert [file.read_bytes() for file in path.parent.iterdir()] == [b"old"]
