"""A camera's picture, kept for a bug report."""

import io
import json
import re
from collections.abc import Mapping
from pathlib import Path

import cv2
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from companion.store.files import write_atomically
from vision.pixels import Pixels


def save_snapshot(folder: Path, image: Pixels, facts: Mapping[str, object]) -> Path:
    """Write a BGR frame without loss, with `facts` as its comment. Raises OSError.

    Snapshots are numbered, because a Pi's clock can repeat a date.
    """
    taken = (re.fullmatch(r"snapshot-([0-9]+)", file.stem) for file in folder.glob("*.png"))
    number = max((int(name[1]) for name in taken if name), default=0) + 1
    info, data = PngInfo(), io.BytesIO()
    info.add_text("Comment", json.dumps({"version": 1, **facts}))
    picture = Image.fromarray(cv2.cvtColor(image, cv2.COLOR_BGR2RGB))
    picture.save(data, "PNG", pnginfo=info, compress_level=1)
    path = folder / f"snapshot-{number:04}.png"
    write_atomically(path, data.getvalue())
    return path
