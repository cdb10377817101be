"""Shutting down, always with a stand-in for the system's command."""

import sys

import pytest

from hw import power


@pytest.fixture(autouse=True)
def stand_in(monkeypatch):
    def use(code):
        monkeypatch.setattr(power, "COMMAND", (sys.executable, "-c", code))

    use("")
    monkeypatch.setattr(power, "is_pi", lambda: True)
    return use


def test_only_a_pi_is_ever_shut_down(stand_in, monkeypatch, tmp_path):
    stand_in(f"open({str(tmp_path / 'ran')!r}, 'x')")
    with monkeypatch.context() as laptop:
        laptop.setattr(power, "is_pi", lambda: False)
        with pytest.raises(power.ShutdownRefused, match="not a Raspberry Pi"):
            power.shut_down()
    assert not (tmp_path / "ran").exists()
    power.shut_down()
    assert (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("code", "reason"),
    [("exit('Access denied\\nmore')", "^Access denied$"), ("exit(3)", "status 3")],
)
def test_a_refusal_gives_the_systems_reason(stand_in, code, reason):
    stand_in(code)
    with pytest.raises(power.ShutdownRefused, match=reason):
        power.shut_down()


def test_a_command_that_hangs_or_is_missing_is_a_refusal(stand_in, monkeypatch, tmp_path):
    stand_in("import time; time.sleep(60)")
    monkeypatch.setattr(power, "PATIENCE_S", 0.1)
    with pytest.raises(power.ShutdownRefused, match="no answer"):
        power.shut_down()
    monkeypatch.setattr(power, "COMMAND", (str(tmp_path / "absent"),))
    with pytest.raises(power.ShutdownRefused, match="No such file"):
        power.shut_down()
