"""Sample sizes and paths that all tests share."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOAK = os.environ.get("QUARTERMASTER_SOAK") == "1"


def count(*, ci, soak):
    """How many seeded cases to run: a few normally, all of them under `make soak`."""
    return soak if SOAK else ci
