"""From taught pictures to faces: sorted by their proportions, and all cut alike."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from vision.cards.prints.align import TILTED, align
from vision.cards.prints.faces import Face, Shape
from vision.cards.prints.layers import (
    CELL_PX,
    THUMB_SHRINK,
    Photo,
    Size,
    corners,
    frame,
    pose_at,
    thumbnail,
)
from vision.pixels import Floats, Mask, Pixels, checked_picture, to_colour

WORKING_PX = 184 * 256  # about 3 pixels to a millimetre of a common card
SAME_SHAPE = 1.12  # pictures whose proportions differ by less are of one kind of card
LONGEST = 8.0  # times the shorter side
MIN_LIKENESS = 0.2  # for one picture to be lined up with another
MODELS = 6
MIN_GAIN, GAIN_PER_PX, SHARED_LIKENESS = 0.004, 0.015, 0.5
LEFT_OUT = 0.04  # of a picture
MIN_MISCUT_PX, USUAL_MISCUT_PX, MAX_MISCUT_PX = 1.5, 5, 18


def sort_into_shapes(taught: Sequence[Face], known: Sequence[Shape] = ()) -> list[Shape]:
    """Add pictures of any size to the shapes that are `known`, each lined up with the others."""
    groups = {shape.size: list(shape.faces) for shape in known}
    ratios = {face: face.picture.shape[1] / face.picture.shape[0] for face in taught}
    new: dict[Size, dict[Face, Floats]] = {}
    for face, ratio in ratios.items():
        size = next((size for size in groups if _are_alike(size[0] / size[1], ratio)), None)
        if size is None:
            alike = [other for other in ratios.values() if _are_alike(other, ratio)]
            size = working_size(float(np.median(alike)))
        faces, picture = groups.setdefault(size, []), _near_size(face.picture, size)
        new.setdefault(size, {})[face] = moved = _lining_up(picture, size, faces)
        faces.append(replace(face, picture=_cut(picture, size, moved)))
    for size, moves in new.items():
        # All follow the first picture, which may itself have been cut askew.
        usual = np.median([corners(move, size) for move in moves.values()], axis=0)
        if len(moves) == len(groups[size]) and np.abs(usual - frame(size)).max() > MIN_MISCUT_PX:
            back = np.linalg.inv(pose_at(usual, size))
            moves = {face: move @ back for face, move in moves.items()}
            groups[size] = [
                replace(face, picture=_cut(_near_size(face.picture, size), size, move))
                for face, move in moves.items()
            ]
        groups[size] = _with_whole_rims(groups[size], list(moves.values()), size)
    return [Shape(size, faces) for size, faces in groups.items()]


def lined_up(picture: Pixels, shape: Shape) -> Pixels:
    """A picture at a shape's size, moved so that whatever it shares with the faces lies on theirs.

    No two cuts are quite alike, and only after this is a field in the same place on every card.
    """
    picture = _near_size(picture, shape.size)
    return _cut(picture, shape.size, _lining_up(picture, shape.size, shape.faces))


def mean_face(faces: Sequence[Face]) -> Face:
    """What faces share stays sharp in their mean, and their own art fades."""
    total = np.zeros(faces[0].picture.shape, np.float32)
    for face in faces:
        total += face.picture
    return Face("", (total / len(faces)).astype(np.uint8))


def on_model(face: Face, model: Face, shape: Shape) -> Face:
    """A face that is lined up already, moved the last pixel or two onto the mean of its kind."""
    photo = Photo(face.picture)
    near = align(photo, model, np.eye(3), shape.inside, 2, 4, TILTED)
    move = None if near is None else align(photo, model, near, shape.inside, 1, 1, TILTED)
    if move is None or np.abs(corners(move, shape.size) - frame(shape.size)).max() > MAX_MISCUT_PX:
        return face
    return replace(face, picture=_cut(face.picture, shape.size, move))


def _with_whole_rims(faces: list[Face], last_moves: Sequence[Floats], size: Size) -> list[Face]:
    """Give a picture that was cut inside the card's border the border that the others show."""
    known = len(faces) - len(last_moves)
    missing = [None] * known + [_left_out(move, size) for move in last_moves]
    whole = [face for face, rim in zip(faces, missing, strict=True) if rim is None]
    if len(whole) in (0, len(faces)):
        return faces
    usual = mean_face(whole).picture
    return [
        face if rim is None else replace(face, picture=cv2.copyTo(usual, rim, face.picture.copy()))
        for face, rim in zip(faces, missing, strict=True)
    ]


def _left_out(move: Floats, size: Size) -> Mask | None:
    """1 where a moved picture shows nothing, if that is more than a usual miscut."""
    rim = np.ones(size[::-1], np.uint8)
    cv2.fillConvexPoly(rim, np.rint(corners(np.linalg.inv(move), size)).astype(np.int32), (0,))
    return rim if rim.mean() > LEFT_OUT else None


def _lining_up(picture: Pixels, size: Size, faces: Sequence[Face]) -> Floats:
    """The move that does so, in the pixels of the working size."""
    if not faces:
        return np.eye(3)
    photo, shape = Photo(picture), Shape(size, list(faces))
    pose = pose_at(frame(photo.size), size)
    matches = shape.rank(photo, pose, shape.inside)[:MODELS]
    model = mean_face([match.face for match in matches])
    match = Shape(size, [model]).rank(photo, pose, shape.inside)[0]
    moved = match.moved(pose) if match.likeness > MIN_LIKENESS else None
    for shrink in (THUMB_SHRINK, 2):
        if moved is not None:
            moved = align(photo, match.face, moved, shape.inside, shrink, 5, TILTED)
    if moved is None:
        return np.eye(3)
    before, after = (_likeness(photo, at, match.face, shape) for at in (pose, moved))
    move: Floats = np.linalg.inv(pose) @ moved
    far_px = np.abs(corners(move, size) - frame(size)).max()
    # Cards that share little print can always be bent towards each other, which would spoil both.
    needed = before + MIN_GAIN
    if far_px > USUAL_MISCUT_PX:
        needed = max(needed + GAIN_PER_PX * (far_px - USUAL_MISCUT_PX), SHARED_LIKENESS)
    return move if after > needed and far_px < MAX_MISCUT_PX else np.eye(3)


def _likeness(photo: Photo, pose: Floats, face: Face, shape: Shape) -> float:
    seen = thumbnail(photo.cut(pose, shape.size, THUMB_SHRINK))[2:-2, 2:-2]
    return float(cv2.matchTemplate(seen, face.thumb[2:-2, 2:-2], cv2.TM_CCORR_NORMED)[0, 0])


def _near_size(picture: Pixels, size: Size) -> Pixels:
    picture = to_colour(checked_picture(picture))
    if picture.shape[1] <= 1.3 * size[0]:
        return picture
    larger = (round(1.3 * size[0]), round(1.3 * size[1]))
    return cv2.resize(picture, larger, interpolation=cv2.INTER_AREA)


def _cut(picture: Pixels, size: Size, move: Floats) -> Pixels:
    pose = pose_at(frame((picture.shape[1], picture.shape[0])), size) @ move
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(picture, pose, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)


def _are_alike(ratio: float, other: float) -> bool:
    return max(ratio / other, other / ratio) < SAME_SHAPE


def working_size(ratio: float) -> Size:
    """The size in whole cells that is nearest to a ratio of width to height."""
    ratio = min(max(ratio, 1 / LONGEST), LONGEST)
    middle = round((WORKING_PX * ratio) ** 0.5 / CELL_PX)
    sizes = [(wide, round(wide / ratio)) for wide in (middle, middle - 1, middle + 1)]
    wide, high = min(sizes, key=lambda size: round(abs(size[0] / size[1] / ratio - 1) / 0.01))
    return wide * CELL_PX, high * CELL_PX
