import pytest

from companion.store.settings import load_settings, save_settings
from hw.mains import mains_hz
from tests.support import ROOT


@pytest.mark.parametrize(
    ("zone", "locale", "hertz"),
    [
        ("Europe/London", "en_US.UTF-8", 50),
        ("America/New_York", "en_GB.UTF-8", 60),
        (":/usr/share/zoneinfo/America/Sao_Paulo", "C", 60),
        ("America/Argentina/Buenos_Aires", "C", 50),
        ("America/Jamaica", "C", 50),
        ("Asia/Seoul", "C", 60),
        ("Asia/Tokyo", "en_US.UTF-8", None),
        ("UTC", "fr_CA.UTF-8", 60),
        ("UTC", "C.UTF-8", None),
        ("no such zone", "", None),
    ],
)
def test_the_time_zone_or_else_the_locale_gives_the_mains(monkeypatch, zone, locale, hertz):
    monkeypatch.setenv("TZ", zone)
    monkeypatch.setenv("LANG", locale)
    monkeypatch.delenv("LC_ALL", raising=False)
    assert (mains_hz("auto"), mains_hz(50), mains_hz(60)) == (hertz, 50, 60)


def test_a_linked_zone_is_followed(monkeypatch, tmp_path):
    (tmp_path / "localtime").symlink_to("/usr/share/zoneinfo/America/Toronto")
    monkeypatch.setenv("TZ", str(tmp_path / "localtime"))
    assert mains_hz("auto") == 60


def test_released_settings_open_and_can_take_the_setting(tmp_path):
    path = tmp_path / "settings.toml"
    path.write_bytes((ROOT / "tests/store/frozen/v1/settings.toml").read_bytes())
    released = load_settings(path)
    assert released.mains_hz == "auto"
    save_settings(path, changed := released.model_copy(update={"mains_hz": 60}), released)
    assert load_settings(path) == changed
