import json

import numpy as np
from PIL import Image

from calibration.snapshots import save_snapshot
from hw.photos import load_photo

FRAME = np.random.default_rng(0).integers(0, 256, (48, 64, 3), np.uint8)


def test_a_snapshot_is_the_very_frame_and_carries_its_facts(tmp_path):
    path = save_snapshot(tmp_path / "snapshots", FRAME, {"camera": "Caméra 640x480"})
    assert np.array_equal(load_photo(path), FRAME)
    with Image.open(path) as saved:
        assert json.loads(saved.text["Comment"]) == {"version": 1, "camera": "Caméra 640x480"}


def test_a_snapshot_never_replaces_an_earlier_one(tmp_path):
    first, second = (save_snapshot(tmp_path, FRAME, {}) for _ in range(2))
    first.rename(tmp_path / "snapshot-glare.png")
    third = save_snapshot(tmp_path, FRAME, {})
    assert (second.name, third.name) == ("snapshot-0002.png", "snapshot-0003.png")
