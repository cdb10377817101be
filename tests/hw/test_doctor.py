import os
import subprocess
import sys
from types import SimpleNamespace
from typing import get_args

import cv2
import numpy as np
import pytest
from gpiozero import Device
from gpiozero.pins.mock import MockFactory

from hw import buttons, cameras, checkup
from hw.cameras import camera


@pytest.fixture(autouse=True)
def laptop(monkeypatch):
    for module in (buttons, cameras):
        monkeypatch.setattr(module, "is_pi", lambda: False)
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    monkeypatch.setattr(cv2, "VideoCapture", lambda *_: pytest.fail("a camera was opened"))


def findings(cli, *flags):
    result = cli("doctor", "--json", *flags)
    assert result.exit_code == 0
    return {line["check"]: line for line in result.lines}


def test_a_bare_laptop_gets_an_answer_and_advice_and_is_left_as_it_was(cli, home):
    found = findings(cli)
    assert {"camera", "pins", "display", "storage", "libraries"} <= found.keys()
    assert all(line["ok"] != bool(line["advice"]) for line in found.values())
    assert found["libraries"]["ok"] and found["storage"]["ok"]
    assert "--camera usb:0" in found["camera"]["advice"]
    assert "Space" in found["pins"]["advice"]
    assert not home.exists()


def test_every_fault_of_a_camera_or_a_panel_has_advice():
    assert checkup.camera_advice().keys() == set(get_args(camera.FaultCode))
    assert checkup.panel_advice().keys() == set(get_args(buttons.FaultCode))


@pytest.mark.parametrize(("rows", "ok"), [(1080, True), (480, False)])
def test_a_camera_is_tried_when_asked_for(cli, tmp_path, rows, ok):
    cv2.imwrite(str(tmp_path / "table.png"), np.zeros((rows, 1920), np.uint8))
    assert findings(cli, "--camera", tmp_path / "table.png")["camera"]["ok"] == ok


def test_the_pins_in_the_settings_are_tried(cli, home, monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    monkeypatch.setattr(Device, "pin_factory", MockFactory())
    home.mkdir()
    (home / "settings.toml").write_text("[pins]\nwho = 5\n")
    assert findings(cli)["pins"]["detail"] == "next on 17, undo on 27, who on 5, led on 23"
    (home / "settings.toml").write_text("[pins]\nwho = 99\n")
    assert "line 2" in findings(cli)["settings"]["detail"]


def test_a_full_or_unwritable_disk_is_found(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    assert "cannot be saved" in checkup.check_storage(tmp_path / "file" / "home").advice
    monkeypatch.setattr(checkup.shutil, "disk_usage", lambda _: SimpleNamespace(free=4096))
    assert "Free at least" in checkup.check_storage(tmp_path).advice


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a desktop")
def test_each_kind_of_display_is_told_apart(tmp_path, monkeypatch):
    for name in ("_SCREENS", "_GRAPHICS_CARDS"):
        monkeypatch.setattr(checkup, name, tmp_path)
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    assert "Connect a screen" in checkup.check_display().advice
    (tmp_path / "card1-DSI-1").mkdir()
    (tmp_path / "card1-DSI-1" / "modes").write_text("800x480\n")
    assert checkup.check_display().ok and "800x480" in checkup.check_display().detail
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    assert "xwayland" in checkup.check_display().advice
    monkeypatch.setenv("DISPLAY", ":0")
    assert checkup.check_display().ok


@pytest.mark.parametrize(
    ("name", "version", "complaint"),
    [
        ("opencv-python", "5.1.0.1", "<4.12"),
        ("opencv-python", "4.6.0", ">=4.10"),
        ("gpiozero", "2.0.1", ">=2.0.1.post3"),
        ("picamera2", "0.3.12", ">=0.3.20"),
        ("opencv-python-headless", "4.11.0.86", "overwrite each other"),
        ("reportlab", None, "not installed"),
    ],
)
def test_a_library_that_will_not_do_is_named(monkeypatch, name, version, complaint):
    real = checkup._version
    monkeypatch.setattr(
        checkup, "_version", lambda asked: version if asked == name else real(asked)
    )
    finding = checkup.check_libraries()
    assert name in finding.detail and complaint in finding.detail and "make play" in finding.advice


def test_the_bench_times_readings_that_are_right(cli):
    found = findings(cli, "--bench")
    assert found["serve"]["ms"] > 0 and found["dice"]["ms"] > 0


def test_it_still_answers_when_opencv_cannot_load(tmp_path):
    (tmp_path / "cv2.py").write_text("raise ImportError('libGL.so.1: cannot open shared object')")
    printed = subprocess.check_output(
        [sys.executable, "-c", "from ui.cli import main; main()", "doctor", "--bench"],
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        text=True,
    )
    assert "apt install libgl1" in printed and "pins" in printed
