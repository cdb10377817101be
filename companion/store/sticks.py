"""USB sticks, where desktops mount them."""

import os
from pathlib import Path

_PLACES = ("media/*", "media/*/*", "run/media/*/*", "Volumes/*")


def mounted_sticks(root: Path = Path("/")) -> list[Path]:
    """An unplugged stick can leave its folder behind, so only real mounts count."""
    folders = (folder for place in _PLACES for folder in root.glob(place))
    return sorted(f for f in folders if os.path.ismount(f) and not f.is_symlink())
