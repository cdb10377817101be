"""Whether the screen is worked by finger alone, from the kernel's list of input devices."""

from pathlib import Path

_DEVICES = Path("/proc/bus/input/devices")
_TOUCHPAD, _TOUCHSCREEN = 1, 2  # INPUT_PROP_POINTER and INPUT_PROP_DIRECT, as bits


def is_touch_only() -> bool:
    """True with a touchscreen and no mouse or touchpad, when a pointer would only be in the way."""
    try:
        listing = _DEVICES.read_text(errors="replace")
    except OSError:
        return False
    touchscreen = False
    for block in listing.split("\n\n"):
        device = dict(line[3:].partition("=")[::2] for line in block.splitlines())
        properties = int(device.get("PROP", "0"), 16)
        if properties & _TOUCHSCREEN:
            touchscreen = True
        # A Pi's HDMI ports claim relative axes, and many touchscreens add a mouse without any.
        elif "mouse" in device.get("Handlers", "") and ("REL" in device or properties & _TOUCHPAD):
            return False
    return touchscreen
