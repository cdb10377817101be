"""The cases that need stand-in devices, which can be loaded only as a process starts."""

import subprocess
import sys

import pytest

from tests.hw.stand_ins.preload import environment_with_devices
from tests.install.registry import uv
from tests.support import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the devices are Linux's")


def run_cases(name, folder):
    command = [sys.executable, "-m", "pytest", "-q", "--tb=short", f"--basetemp={folder}/cases"]
    environment = environment_with_devices(folder) | {"PYTHONPATH": str(folder / "site")}
    done = subprocess.run(
        [*command, f"tests/hw/stand_ins/{name}"], cwd=ROOT, env=environment, check=False
    )
    return done.returncode


def test_a_webcam_through_the_real_opencv(tmp_path):
    assert run_cases("webcam_cases.py", tmp_path) == 0


@pytest.mark.skipif(sys.version_info >= (3, 13), reason="PyPI has no lgpio for this Python")
def test_the_buttons_through_the_real_lgpio(tmp_path):
    uv("pip", "install", "--no-deps", "--target", tmp_path / "site", "lgpio==0.2.2.0")
    assert run_cases("gpio_cases.py", tmp_path) == 0
