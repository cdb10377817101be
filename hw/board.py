"""Which computer this is."""

from pathlib import Path

_MODEL_FILE = Path("/proc/device-tree/model")


def board_model() -> str:
    """The board's name, such as "Raspberry Pi 5 Model B Rev 1.0". A laptop's is empty."""
    try:
        return _MODEL_FILE.read_text(errors="replace").rstrip("\0\n")
    except OSError:
        return ""


def is_pi() -> bool:
    return board_model().startswith("Raspberry Pi")
