"""The pointer, and names in other scripts, in a real Kivy window."""

import os
import subprocess
import sys
from itertools import combinations

import numpy as np
import pytest
from PIL import Image

from hw import pointing
from tests.support import ROOT
from tools.window.driver import virtual_display


def device(name, handlers, properties, *more):
    lines = [f'N: Name="{name}"', f"H: Handlers={handlers} ", f"B: PROP={properties}", *more]
    return "\n".join(["I: Bus=0003 Vendor=0001 Product=0001 Version=0110", *lines, "", ""])


HDMI = device("vc4-hdmi-0", "kbd event1", 20, "B: REL=3")
MOUSE = device("Optical Mouse", "mouse0 event2", 0, "B: REL=903")
TOUCHPAD = device("Touchpad", "mouse1 event3", 5, "B: ABS=2e0800000000003")
TOUCH = device("ft5x06", "mouse2 event4", 2, "B: ABS=260800000000003")
TOUCH_AS_MOUSE = device("Panel Mouse", "mouse3 event5", 0, "B: ABS=3")


@pytest.mark.parametrize(
    ("devices", "touch_only"),
    [
        ([], False),
        ([MOUSE], False),
        ([TOUCH], True),
        ([TOUCH, TOUCH_AS_MOUSE], True),
        ([TOUCH, MOUSE], False),
        ([TOUCHPAD, TOUCH], False),
    ],
)
def test_only_a_touchscreen_with_no_mouse_is_touch_only(monkeypatch, tmp_path, devices, touch_only):
    (tmp_path / "devices").write_text("".join([HDMI, *devices]))
    monkeypatch.setattr(pointing, "_DEVICES", tmp_path / "devices")
    assert pointing.is_touch_only() == touch_only


@pytest.fixture(scope="module")
def in_a_window():
    def run(script, *arguments):
        command = [sys.executable, "-c", script, *arguments]
        environment = os.environ | {"DISPLAY": display}
        return subprocess.check_output(command, cwd=ROOT, env=environment, text=True).split()

    with virtual_display() as display:
        yield run


POINTER = """
import pathlib, sys
from hw import board, pointing
board.board_model = lambda: "Raspberry Pi 5"
pointing._DEVICES = pathlib.Path(sys.argv[1])
from ui.app import boot
boot._MOUSE_CHECK_S = 0
pointing._DEVICES.write_text(sys.argv[2])
boot.open_window(fullscreen=True, rotation=0, is_touch_only=pointing.is_touch_only)
from kivy.clock import Clock
from kivy.core.window import Window
for devices in sys.argv[3:]:
    print(Window.show_cursor)
    pointing._DEVICES.write_text(devices)
    Clock.tick()
print(Window.show_cursor)
"""


def test_a_pi_shows_the_pointer_whenever_it_has_a_mouse(in_a_window, tmp_path):
    shown = in_a_window(POINTER, tmp_path / "devices", MOUSE, TOUCH, TOUCH + MOUSE)
    assert shown == ["True", "False", "True"]


NAMES = """
import sys
from ui.app.boot import open_window
open_window(fullscreen=False, rotation=0)
from ui.app.widgets.text import TextPart
from ui.views.widgets import Text
for number, name in enumerate(sys.argv[2:]):
    text = TextPart(Text(name, 26, font=("bold", "title")[number // 2 % 2]))
    text.size = (200, 50)
    text.redraw()
    text.export_to_png(f"{sys.argv[1]}/{number}.png")
    print(text.cut)
"""


def test_no_two_names_look_alike_on_screen(in_a_window, tmp_path):
    names = [
        "王明",
        "李华",
        "ゆき",
        "はな",
        "민준",
        "서연",
        "عمر",
        "علي",
        "דוד",
        "שרה",
        "राम",
        "जया",
    ]
    names += ["🦜", "🐙", "王" * 90]
    assert in_a_window(NAMES, tmp_path, *names) == ["False"] * 14 + ["True"]
    inks = [np.asarray(Image.open(tmp_path / f"{n}.png"))[..., 3] > 99 for n in range(len(names))]
    assert all((one != other).sum() > 40 for one, other in combinations(inks, 2))
