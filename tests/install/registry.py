"""uv, for the few tests that need the package registry."""

import subprocess
import sys

import pytest


def uv(*arguments):
    """Run uv with this interpreter and return what it printed. Offline, skip the test."""
    command = [sys.executable, "-m", "uv", *map(str, arguments), "--python", sys.executable]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode and "dns error" in done.stderr:
        pytest.skip("needs the package registry, and this machine is offline")
    assert done.returncode == 0, done.stderr
    return done.stdout
