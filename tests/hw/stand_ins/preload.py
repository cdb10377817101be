"""Building the stand-in devices for a child process."""

import os
import subprocess
from pathlib import Path


def environment_with_devices(folder):
    library, source = Path(folder) / "devices.so", Path(__file__).with_name("devices.c")
    build = ["cc", "-shared", "-fPIC", "-Wall", "-o", library, source, "-ldl"]
    subprocess.run(build, check=True)
    return os.environ | {"LD_PRELOAD": str(library)}
