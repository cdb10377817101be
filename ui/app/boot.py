"""What must happen before Kivy's first import, and before its window opens."""

import logging
import os
import sys
from collections.abc import Callable

from companion.errors import BadInput
from ui.text import _

WINDOW_SIZE = (800, 480)
_MOUSE_CHECK_S = 3


def configure_kivy(*, fullscreen: bool, rotation: int = 0) -> None:
    # Left alone, Kivy parses our arguments, takes over stderr and writes files of its own.
    os.environ.update(
        KIVY_NO_ARGS="1",
        KIVY_LOG_MODE="PYTHON",
        KIVY_NO_FILELOG="1",
        KIVY_NO_CONFIG="1",
        KIVY_WINDOW="sdl2",
        KIVY_TEXT="sdl2",
        KIVY_AUDIO="sdl2",
        SDL_MOUSE_FOCUS_CLICKTHROUGH="1",  # or the first click only focuses the window
    )
    if sys.platform == "linux":
        # Without this, SDL answers a missing display with an invisible window.
        os.environ.setdefault("SDL_VIDEODRIVER", "x11,kmsdrm")
    from kivy.config import Config

    # The default providers read a touchscreen twice, which doubles every tap.
    for name in Config.options("input"):
        Config.remove_option("input", name)
    Config.set("input", "mouse", "mouse,disable_multitouch")
    Config.setall("kivy", {"keyboard_mode": "system", "exit_on_escape": 0})
    Config.setall(
        "graphics",
        {
            "width": WINDOW_SIZE[0],
            "height": WINDOW_SIZE[1],
            "minimum_width": min(WINDOW_SIZE),
            "minimum_height": min(WINDOW_SIZE),
            "maxfps": 30,
            "vsync": 1,
            "multisamples": 0,
            "rotation": rotation,
            "fullscreen": "auto" if fullscreen else 0,
        },
    )


def open_window(
    *, fullscreen: bool, rotation: int, is_touch_only: Callable[[], bool] = lambda: False
) -> None:
    """Open the window. A full screen hides the pointer for as long as there is no mouse."""
    configure_kivy(fullscreen=fullscreen, rotation=rotation)
    from kivy.core.window import Window

    if Window is None:
        raise BadInput(
            _("no display to open the app on; `quartermaster --help` lists what needs none")
        )
    from kivy.clock import Clock
    from kivy.graphics import opengl

    def show_pointer_if_needed(_waited_s: float = 0) -> None:
        Window.show_cursor = not is_touch_only()

    if fullscreen:
        show_pointer_if_needed()
        Clock.schedule_interval(show_pointer_if_needed, _MOUSE_CHECK_S)  # one may be plugged in
    logging.getLogger(__name__).info("Drawing with %s", opengl.glGetString(opengl.GL_RENDERER))
