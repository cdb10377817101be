"""Checks of this machine, each with what to do about a failure. They run on a broken install."""

import importlib
import os
import platform
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from companion.language import _
from companion.store.files import MEGABYTE, cause_of
from hw.board import board_model

_DISTRIBUTION = "quartermaster-companion"
_SCREENS = Path("/sys/class/drm")
_GRAPHICS_CARDS = Path("/dev/dri")
_ENOUGH_FREE_MB = 50
_ENOUGH_ROWS_PX = 1080  # with fewer, a sticker is under 40 pixels wide even from the best height

_FROM_THE_SYSTEM = "picamera2>=0.3.20"  # not in our own list, as only apt can install it


@dataclass(frozen=True)
class Finding:
    """What a check saw. There is advice exactly when something is amiss."""

    check: str
    detail: str
    advice: str = ""
    ms: float | None = None  # of a check that times something

    @property
    def ok(self) -> bool:
        return not self.advice


def check_system() -> Finding:
    detail = f"{board_model() or platform.system()}, {platform.machine()}"
    detail += f", Python {platform.python_version()}"
    if sys.maxsize < 2**32:
        return Finding("system", detail, _("Install the 64-bit edition of the operating system."))
    return Finding("system", detail)


def check_libraries() -> Finding:
    if fault := next(_library_faults(), None):
        return Finding("libraries", *fault)
    names = ("numpy", "opencv-python", "kivy", "gpiozero", "picamera2")
    return Finding("libraries", ", ".join(f"{n} {_version(n)}" for n in names if _version(n)))


def check_camera(spec: str) -> Finding:
    try:
        from hw.cameras import CameraFault, open_camera
    except ImportError as error:
        return Finding(
            "camera", _("not tried: {error}").format(error=error), _("Mend the libraries first.")
        )
    try:
        with open_camera(spec, paced=False) as camera:
            frame = camera.read()
    except CameraFault as fault:
        return Finding("camera", str(fault), camera_advice()[fault.code])
    if frame and min(frame.image.shape[:2]) < _ENOUGH_ROWS_PX:
        advice = _("Below 1080p, stickers are hard to read: let the mat fill the picture.")
        return Finding("camera", camera.name, advice)
    return Finding("camera", camera.name)


def check_pins(pins: Mapping[str, int]) -> Finding:
    try:
        from hw.buttons import PanelFault, open_panel
    except ImportError as error:
        return Finding(
            "pins", _("not tried: {error}").format(error=error), _("Mend the libraries first.")
        )
    try:
        panel = open_panel(pins, lambda _name, _held: None)
    except PanelFault as fault:
        return Finding("pins", str(fault), panel_advice()[fault.code])
    stuck = panel.stuck
    panel.close()
    if stuck:
        advice = _("Free the button. If it has four legs, wire two that are diagonally opposite.")
        return Finding("pins", _("held down: {stuck}").format(stuck=", ".join(stuck)), advice)
    return Finding(
        "pins",
        ", ".join(_("{name} on {pin}").format(name=name, pin=pin) for name, pin in pins.items()),
    )


def check_display() -> Finding:
    if sys.platform != "linux":
        return Finding("display", _("the desktop"))
    if display := os.environ.get("DISPLAY"):
        return Finding("display", _("X display {display}").format(display=display))
    if os.environ.get("WAYLAND_DISPLAY"):
        advice = _("Run `sudo apt install xwayland`, then log in again.")
        return Finding("display", _("Wayland without XWayland, which Kivy needs"), advice)
    sizes = [modes[0] for file in _SCREENS.glob("*/modes") if (modes := file.read_text().split())]
    if not sizes:
        advice = _("Connect a screen and start from its desktop. Only the app needs one.")
        return Finding("display", _("no desktop and no screen"), advice)
    detail = _("a {sizes} screen, and no desktop in this terminal").format(sizes=sizes[0])
    if not all(os.access(card, os.R_OK | os.W_OK) for card in _GRAPHICS_CARDS.glob("card*")):
        return Finding("display", detail, _advice_to_join("video,render,input"))
    return Finding("display", detail)


def check_storage(home: Path) -> Finding:
    try:
        # The home may not exist yet, and a check should leave nothing behind.
        folder = next(folder for folder in (home, *home.parents) if folder.exists())
        started_s = time.monotonic()
        with tempfile.TemporaryFile(dir=folder, buffering=0) as probe:
            probe.write(b"probe")
            os.fsync(probe.fileno())
        save_ms = 1000 * (time.monotonic() - started_s)
        free_mb = shutil.disk_usage(folder).free // MEGABYTE
    except OSError as error:
        advice = _(
            "Games cannot be saved: make the folder writable, or choose another with --home."
        )
        return Finding("storage", f"{home}: {cause_of(error)}", advice)
    detail = _("{home}, {free_mb:,} MB free, a save takes {save_ms:.0f} ms").format(
        home=home, free_mb=free_mb, save_ms=save_ms
    )
    if free_mb < _ENOUGH_FREE_MB:
        return Finding(
            "storage",
            detail,
            _("Free at least {enough_free_mb} MB on this disk.").format(
                enough_free_mb=_ENOUGH_FREE_MB
            ),
        )
    return Finding("storage", detail)


def _library_faults() -> Iterator[tuple[str, str]]:
    if not _version("packaging"):
        yield _("packaging is not installed"), _reinstall()
        return
    yield from _version_faults()
    for rival in ("opencv-python-headless", "opencv-contrib-python"):
        if _version(rival):
            yield (
                _("{rival} and opencv-python overwrite each other").format(rival=rival),
                _reinstall(),
            )
    for module in ("cv2", "skia"):
        try:
            importlib.import_module(module)
        except ImportError as error:
            yield str(error), _install_gl() if ".so" in str(error) else _reinstall()


def _version_faults() -> Iterator[tuple[str, str]]:
    from packaging.requirements import Requirement

    listed = (metadata.requires(_DISTRIBUTION) if _version(_DISTRIBUTION) else None) or []
    for needed in map(Requirement, [*listed, _FROM_THE_SYSTEM]):
        if needed.marker and not needed.marker.evaluate({"extra": ""}):
            continue
        version, ours = _version(needed.name), str(needed) != _FROM_THE_SYSTEM
        if version is None and ours:
            yield _("{name} is not installed").format(name=needed.name), _reinstall()
        elif version and not needed.specifier.contains(version, prereleases=True):
            upgrade = "" if ours else _("Run `sudo apt update && sudo apt full-upgrade`. ")
            yield (
                _("{name} is {version}, but must be {specifier}").format(
                    name=needed.name, version=version, specifier=needed.specifier
                ),
                upgrade + _reinstall(),
            )


def _version(name: str) -> str | None:
    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError:
        return None


def _reinstall() -> str:
    return _("Delete the .venv folder and run `make play` again.")


def _install_gl() -> str:
    return _("Run `sudo apt install libgl1 libegl1 libglib2.0-0`.")


def _advice_to_join(groups: str) -> str:
    return _("Run `sudo usermod -aG {} $USER`, then log in again.").format(groups)


def camera_advice() -> dict[str, str]:
    return {
        "not-asked": _(
            "Everything works by touch without one. To try a webcam, add `--camera usb:0`."
        ),
        "bad-source": _("Correct `--camera`, or `camera` in the settings file."),
        "none": _(
            "Plug in a webcam, or power off and seat both ends of the camera's ribbon cable."
        ),
        "busy": _(
            "Close the other program that uses the camera, which may be Quartermaster itself."
        ),
        "forbidden": _advice_to_join("video"),
        "frozen": _("A loose cable or a weak power supply stops the pictures: check both."),
        "unplugged": _("Plug the camera in again."),
        "no-picamera2": _("On a Pi, run `sudo apt install python3-picamera2`. {reinstall}").format(
            reinstall=_reinstall()
        ),
        "numpy-clash": _("picamera2 needs the system's own numpy. {reinstall}").format(
            reinstall=_reinstall()
        ),
        "failed": _("Try the camera in another program, such as `rpicam-hello` on a Pi."),
    }


def panel_advice() -> dict[str, str]:
    return {
        "no-gpio": _(
            "The screen offers every button's action, and so do Space, Backspace and Tab."
        ),
        "no-lgpio": _("Run `sudo apt install python3-lgpio`. {reinstall}").format(
            reinstall=_reinstall()
        ),
        "forbidden": _advice_to_join("gpio"),
        "bad-pin": _("Correct [pins] in the settings file: they are BCM numbers."),
        "busy": _(
            "Close the other program that uses the pins, which may be Quartermaster itself."
            " Or choose other [pins] in the settings file."
        ),
        "failed": _("Check [pins] in the settings file, and that no add-on board uses them."),
    }
