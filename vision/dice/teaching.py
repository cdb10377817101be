"""Learns a logo or a numeral from one die, and knows it again however the die is turned."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import cv2
import numpy as np

from companion.errors import BadInput
from companion.language import _
from companion.taught_faces import INK_PX, MAX_TAUGHT_FACES, TaughtFace, TaughtFaces
from vision.dice import net_io
from vision.dice.colors import are_alike, color_of
from vision.dice.faces import Look, examine
from vision.dice.net_io import Spot
from vision.pixels import Floats, Pixels, as_bgr

MARKED = 0.5  # the chance from which a top counts as a whole logo or numeral
TOP_RADIUS_PX = 13  # the part of the ink that is compared; beyond it are the die's edges
TURNS = 24
SHIFTS_PX = (-2, 0, 2)
TRIES = 6  # the best of the turns and faces are fitted exactly
ALIKE = 0.91  # the correlation from which two faces are the same; a 5 and a 6 can reach 0.9
CLEAR_LEAD = 0.03  # over the best face of another value
MOST_STRETCH = 1.45  # between two views of one top
TAUGHT_PRIOR = 3.0  # log odds of a die where a person has pointed at one

_MIDDLE = (INK_PX - 1) / 2
_RADII = np.hypot(*(np.mgrid[:INK_PX, :INK_PX] - _MIDDLE))
_TOP, _RIM = _RADII < TOP_RADIUS_PX, abs(_RADII - TOP_RADIUS_PX) < 1.5
_FITTING = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 15, 0.002)


class Unteachable(BadInput):
    """The box shows no whole logo or numeral, so nothing in it would tell its value next time."""


def teach_face(
    taught: TaughtFaces, image: Pixels, box: tuple[int, int, int, int], value: int
) -> TaughtFaces:
    """`taught` and the face in this box, which replaces any like it that had another value."""
    picture, (left, top, width, height) = as_bgr(image), box
    if value not in range(1, 7):
        raise BadInput(_("a face is worth 1 to 6, not {value}").format(value=value))
    spot = Spot(left + width / 2, top + height / 2, 0.9 * max(width, height))
    inside = 0 <= spot.x < picture.shape[1] and 0 <= spot.y < picture.shape[0]
    if not inside or min(width, height) < 1 or spot.size > max(picture.shape):
        raise BadInput(_("the box does not lie in the picture"))
    look = examine(picture, spot, TAUGHT_PRIOR)
    if min(look.is_die, look.is_marked) < MARKED:
        raise Unteachable(_("no whole logo or numeral shows there"))
    ink, color = _ink(picture, look), color_of(picture, look.spot)
    rivals = [face for face in taught.faces if face.color == color and face.value != value]
    outdated = [face for face in rivals if max(_fits(ink, [face]))[0] >= ALIKE + CLEAR_LEAD]
    new = TaughtFace(value=value, color=color, ink=ink.tobytes())
    kept = [face for face in taught.faces if face != new and face not in outdated]
    return TaughtFaces(faces=(*kept, new)[-MAX_TAUGHT_FACES:])


def taught_value(taught: TaughtFaces, picture: Pixels, look: Look) -> int | None:
    """The value of a die's logo or numeral, if it is plainly one that was taught."""
    if not taught.faces or look.is_marked < MARKED:
        return None
    ink, color = _ink(picture, look), color_of(picture, look.spot)
    same = [face for face in taught.faces if face.color == color]
    near = [face for face in taught.faces if face.color != color and are_alike(face.color, color)]
    for faces in filter(None, (same, near)):
        (best, value), *others = sorted(_fits(ink, faces), reverse=True)
        if best >= ALIKE:
            rival = max((fit for fit, other in others if other != value), default=0.0)
            return value if best - rival >= CLEAR_LEAD else None
    return None


def _ink(picture: Pixels, look: Look) -> Pixels:
    """The top in grey, by whichever mix of colours shows its ink best, with the ink light."""
    patch = net_io.cut_out(picture, look.top, 1.0, INK_PX).astype(np.float32)
    mix = np.linalg.eigh(np.cov(patch[_TOP].T))[1][:, -1]
    shades = patch @ mix
    rim = np.median(shades[_RIM])
    low, high = np.percentile(shades[_TOP], (2, 98))
    low, high = (low, high) if rim - low < high - rim else (high, low)
    ink: Pixels = np.clip((shades - low) / (high - low + 1e-3) * 255, 0, 255).astype(np.uint8)
    return ink


def _fits(ink: Pixels, faces: Sequence[TaughtFace]) -> Iterator[tuple[float, int]]:
    """Correlations with the likeliest of these faces, each with the face's value."""
    shifts = [(x, y) for x in SHIFTS_PX for y in SHIFTS_PX]
    seen = _unit(np.array([np.roll(ink, (-y, -x), (0, 1))[_TOP] for x, y in shifts]))
    rough = np.array([_turned(face.ink) @ seen.T for face in faces])  # by face, turn and shift
    best = rough.max(axis=2)
    peaks = best * (best >= np.maximum(np.roll(best, 1, 1), np.roll(best, -1, 1)))
    for place in np.argsort(-peaks, axis=None)[:TRIES].tolist():
        number, turn = divmod(place, TURNS)
        warp = _turn(turn)
        warp[:, 2] += shifts[rough[number, turn].argmax()]
        yield _fit(_picture(faces[number].ink), ink, warp), faces[number].value


def _fit(known: Pixels, seen: Pixels, warp: Floats) -> float:
    """The correlation once `known` is stretched onto `seen`, starting from this warp."""
    back = cv2.invertAffineTransform(warp).astype(np.float32)
    try:
        fit, found = cv2.findTransformECC(
            seen, known, back, cv2.MOTION_AFFINE, _FITTING, _TOP.astype(np.uint8), 3
        )
    except cv2.error:  # OpenCV's way to say that they have nothing in common
        return 0.0
    most, least = np.linalg.svd(found[:, :2], compute_uv=False)
    return fit if max(most, 1 / least, most / least) < MOST_STRETCH else 0.0


def _picture(ink: bytes) -> Pixels:
    return np.frombuffer(ink, np.uint8).reshape(INK_PX, INK_PX)


def _turn(turn: int) -> Floats:
    return cv2.getRotationMatrix2D((_MIDDLE, _MIDDLE), 360 * turn / TURNS, 1)


@lru_cache(maxsize=MAX_TAUGHT_FACES)
def _turned(ink: bytes) -> Floats:
    soft = cv2.GaussianBlur(_picture(ink), (0, 0), 1)
    return _unit(np.array([cv2.warpAffine(soft, _turn(k), soft.shape)[_TOP] for k in range(TURNS)]))


def _unit(rows: Pixels) -> Floats:
    centred = rows - rows.mean(axis=1, keepdims=True, dtype=np.float32)
    unit: Floats = centred / (np.linalg.norm(centred, axis=1, keepdims=True) + 1e-6)
    return unit
