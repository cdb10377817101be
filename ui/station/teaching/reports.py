"""One zip file that holds a wrong reading, with all that it takes to repeat it."""

import io
import json
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np
from pydantic_core import to_jsonable_python

from companion.high_teas.cards import CardSet
from companion.store.card_sets.sharing import share
from vision.mat.reader import MatView
from vision.pixels import Pixels
from vision.plane.top_view import MAT_CORNERS_MM

VERSION = 1
FILE_NAME = "wrong-reading.zip"

_AROUND_MAT = 1.06  # times the mat, so that its markers keep their white rim
_AROUND_CARDS_MM = 25.0


def reading_report(view: MatView, card_set: CardSet) -> bytes:
    """The zip has `picture.png`, `reading.json` and, if cards have been taught, `card-set.zip`."""
    faces = {card.key: card_set.cards.get(card.key) for card in view.mat.cards}
    facts = {"version": VERSION, "on_mat": view.on_mat, "mat": view.mat, "faces": faces}
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive, TemporaryDirectory() as folder:
        archive.writestr("picture.png", cv2.imencode(".png", _serve_alone(view))[1].tobytes())
        archive.writestr("reading.json", json.dumps(to_jsonable_python(facts), indent=1))
        if card_set.cards or card_set.pictures:
            archive.writestr("card-set.zip", share(card_set, Path(folder)).read_bytes())
    return file.getvalue()


def _serve_alone(view: MatView) -> Pixels:
    """The frame, painted over beyond the mat or the cards, where somebody's hand may show."""
    assert view.placement and view.image is not None
    around = [card.corners(_AROUND_CARDS_MM) for fan in view.fans for card in fan]
    kept_mm = MAT_CORNERS_MM * _AROUND_MAT if view.on_mat else np.concatenate(around)
    outline = cv2.convexHull(np.rint(view.placement.to_px(kept_mm)).astype(np.int32))
    kept = cv2.fillConvexPoly(np.zeros(view.image.shape[:2], np.uint8), outline, (1,)) > 0
    picture = view.image.copy()
    picture[~kept] = np.median(view.image[::16, ::16], axis=(0, 1))
    return picture
