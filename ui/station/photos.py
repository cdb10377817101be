"""Photos from phones, through the readers that the camera's frames go through."""

import io
from collections.abc import Callable
from dataclasses import dataclass, field

import cv2

from companion.dice.rolls import dice_of
from companion.sightings import Mat, Roll
from companion.taught_faces import TaughtFaces
from hw.cameras import Frame
from hw.photos import decode_photo
from ui.station.camera import FrameConsumer
from vision.cards.library import Library
from vision.mat.overlay import draw_mat_view
from vision.mat.reader import MatView, read_mat
from vision.pixels import Pixels

_LONGEST_KEPT_PX = 4096  # that of a usual 12-megapixel photo
_PICTURE_PX = 720
_STILL_FRAMES, _FRAME_S = 8, 0.1  # enough for a watcher to settle and agree, and not to retry

Shares = tuple[float, float, float, float]  # left, top, width and height, in shares of a picture


@dataclass(frozen=True)
class PhotoReading:
    """What a photo shows. `die_boxes` are the places of the roll's dice in `picture`."""

    view: MatView
    roll: Roll | None
    picture: Pixels = field(compare=False, repr=False)
    die_boxes: tuple[Shares, ...] = ()


def open_photo(data: bytes) -> Pixels:
    """Decode an upload, which never touches the disk. Raises BadInput."""
    return _within(decode_photo(io.BytesIO(data)), _LONGEST_KEPT_PX)


def read_photo(
    photo: Pixels,
    *,
    dice: bool,
    taught: TaughtFaces | None = None,
    library: Callable[[], Library | None] = lambda: None,
) -> PhotoReading:
    view, roll = read_mat(photo, dice=dice, library=library()), None
    if dice:
        from vision.dice.reader import read_dice

        view = view if view.on_mat else MatView(Mat(found=False))  # its ends tell whose cards
        roll = read_dice(photo, taught)
    if roll is None or not dice_of(roll):
        return PhotoReading(view, roll, draw_mat_view(photo, view, _PICTURE_PX))
    height, width = photo.shape[:2]
    boxes = (die.box for die in dice_of(roll))
    shares = tuple((x / width, y / height, w / width, h / height) for x, y, w, h in boxes)
    return PhotoReading(view, roll, _within(photo, _PICTURE_PX), shares)


def show_photo(consumer: FrameConsumer, photo: Pixels) -> None:
    """Show a photo to a page's consumer, as a camera would that rested on it for a moment."""
    consumer.lose_sight()
    for frame in range(_STILL_FRAMES):
        consumer.look(Frame(photo, frame * _FRAME_S))


def _within(photo: Pixels, longest_px: int) -> Pixels:
    height, width = photo.shape[:2]
    if (scale := longest_px / max(width, height)) >= 1:
        return photo
    size = (max(1, round(width * scale)), max(1, round(height * scale)))
    return cv2.resize(photo, size, interpolation=cv2.INTER_AREA)
