import pytest

from companion.errors import BadInput
from companion.settings import Settings
from companion.store.settings import load_settings, save_settings


def test_saving_keeps_the_owners_comments(tmp_path):
    path = tmp_path / "settings.toml"
    path.write_text("# by the window\n[pins]\nnext = 5  # the green one\n")
    save_settings(path, load_settings(path).replace(camera="usb:1"))
    assert "# by the window" in path.read_text() and "next = 5  # the green one" in path.read_text()
    assert (load_settings(path).camera, load_settings(path).pins.next) == ("usb:1", 5)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("camera = 'none'\n[pins\n", "line 2"),
        ("[display]\nsound = true\n\n[pins]\nundo = 99\n", "line 5"),
        ("\n\ncamra = 'pi'\n", "line 3"),
        ("\n[pins]\nnext = 22\n", "line 2.*next has pin 22"),
        ("[pins]\nnext = 17\nundo = 17\n", "line 3"),
        ("[display]\nsound = true\nsound = false\n\n[pins]\n", "line 3"),
        ("[display]\n[pins]\n[display]\nsound = true\n", "line 3"),
        ("display.sound = true\n\ndisplay.rotation = 45", "line 3"),
        ("version = 1\ncamera =", "line 2"),
        pytest.param("camera = " + "[" * 50_000, "settings.toml", id="deep"),
        pytest.param("#" * 300_000, "limit of 0.25 MB", id="large"),
    ],
)
def test_a_broken_file_names_its_line_and_is_never_overwritten(tmp_path, text, line):
    path = tmp_path / "settings.toml"
    path.write_text(text)
    with pytest.raises(BadInput, match=line):
        load_settings(path)
    save_settings(path, Settings())
    assert (tmp_path / "settings.broken-1.toml").read_text() == text
    assert load_settings(path) == Settings()
