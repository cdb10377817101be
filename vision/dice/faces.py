"""What lies at one spot: a die or not, and which face is up."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.dice import net_io, nets
from vision.dice.net_io import Spot
from vision.pixels import Floats, Pixels

PLAIN = 0.97  # views that all reach this need no more beside them
BEYOND_DOUBT = 0.997  # one such view is enough
NOTHING = 0.05
# How the two nets' log odds are joined. The pip net is the keener on ordinary dice, but takes
# a domino for a die and a logo for none. The face net knows those, and is easier to fool.
VETO = 3.5  # a thing is no more a die than the face net says, plus this
OUTRIGHT_VETO = 10.5  # short of this it stays a doubtful die, as one in a tight block may be
ALONE_FROM, ALONE_WEIGHT = 2.0, 2.0  # for a die that only the face net believes in
CLEAR_FROM, CLEAR_WEIGHT = 2.0, 0.2
FACE_WEIGHTS = (1.3, 0.6)  # of the face net alone, and of each when both believe
COVERED_WEIGHT = 0.15
UNLIKELY = -2.5  # a prior under which the pip net's no is enough
# The log odds from which the face net needs no second opinion.
PLAIN_NO, NO_CLEAR_FACE = -5.5, -1.0
PLAIN_YES, PLAIN_CLEAR, PLAIN_LEAD = 3.0, -4.0, 6.0
# How far from a pip's centre it is compared with itself, turned, and the correlation it must reach.
# The narrower look leaves out a streak of gloss beside the pip, and so asks for more.
ROUND = ((8, 0.4), (6, 0.7))
NO_PIP = 0.6  # the confidence in a one that is not round
TOP_REACH = 0.25  # in sizes; a die with its centre nearer the picture's edge may have pips beyond
# Further views, as whether mirrored and how much wider.
FURTHER_VIEWS = ((True, 1.0), (False, 0.88), (True, 1.14))


@dataclass(frozen=True)
class Look:
    """The nets' opinion of a spot. All but the lengths are chances from 0 to 1."""

    spot: Spot  # corrected by the net
    width: float
    height: float
    top: Spot  # the same, but centred on the top face
    is_die: float
    resemblance: float  # to a die, by the face net alone
    is_unreadable: float  # covered, cut off, dazzling, too faint, or marked
    is_marked: float  # with a logo or a numeral that shows whole
    faces: Floats

    @property
    def face(self) -> int:
        return int(self.faces.argmax()) + 1

    @property
    def confidence(self) -> float:
        return min(self.is_die, 1 - self.is_unreadable, float(self.faces.max()))


def examine(picture: Pixels, spot: Spot, prior: float) -> Look:
    """Look once at what is plain, and up to four times at what is doubtful.

    `prior` is what else is known for or against a die here, as the logarithm of odds.
    """
    look = _agreed(picture, spot, prior)
    if look.face == 1 and look.confidence > NO_PIP and not _is_round(picture, look.top):
        return replace(look, is_unreadable=1 - NO_PIP)
    return look


def _is_round(picture: Pixels, top: Spot) -> bool:
    """Whether the middle of a top looks alike when turned. A pip does, and a numeral does not."""
    patch = net_io.cut_out(picture, top, 1.0, 30)

    def about(x: int, y: int, reach_px: int) -> float:
        middle, near = (patch[y - r : y + r, x - r : x + r] for r in (reach_px, reach_px + 3))
        turned = (cv2.rotate(middle, turn) for turn in (cv2.ROTATE_90_CLOCKWISE, cv2.ROTATE_180))
        return min(float(cv2.matchTemplate(near, t, cv2.TM_CCOEFF_NORMED).max()) for t in turned)

    centres = [(x, y) for x in (15, 13, 17) for y in (15, 13, 17)]
    return any(about(x, y, reach_px) > least for reach_px, least in ROUND for x, y in centres)


def _agreed(picture: Pixels, spot: Spot, prior: float) -> Look:
    first, is_plain = _look(picture, spot, prior, mirrored=False)
    if first.is_die < NOTHING or first.confidence > (PLAIN if is_plain else BEYOND_DOUBT):
        return first
    looks: list[Look] = []
    centred = first.spot
    for mirrored, wider in FURTHER_VIEWS:
        widened = centred._replace(size=centred.size * wider)
        looks.append(_look(picture, widened, prior, mirrored)[0])
        agreed = _mean([first, *looks])
        if agreed.confidence > PLAIN or max(look.is_die for look in looks) < NOTHING:
            break
    return agreed


def _look(picture: Pixels, spot: Spot, prior: float, mirrored: bool) -> tuple[Look, bool]:
    """One view, and whether it was so plain to the face net that the slower pip net was spared."""
    close_up = net_io.close_up(picture, spot)
    view = net_io.face_input((cv2.flip(close_up, 1) if mirrored else close_up)[None])
    faces = nets.run("faces", view)
    is_plain = _is_plain(faces, prior)
    pips = faces if is_plain else net_io.as_face_answer(nets.run("pips", view))
    if prior <= UNLIKELY and pips[net_io.IS_DIE] <= -1:
        faces = pips
    return _opinion(picture, spot, prior, mirrored, pips, faces), is_plain


def _is_plain(faces: Floats, prior: float) -> bool:
    """Whether the face net's yes or no is of the kind that the pip net next to never overturns."""
    is_die, is_unreadable = float(faces[net_io.IS_DIE]), float(faces[net_io.IS_UNREADABLE])
    if is_die < 0:
        # In a tight block of dice it sees clear faces, and yet no dice.
        return is_die + 2 * min(prior, 0) < PLAIN_NO and is_unreadable > NO_CLEAR_FACE
    *_, runner_up, best = sorted(faces[net_io.FACES].tolist())
    is_clear = is_unreadable < PLAIN_CLEAR and best - runner_up > PLAIN_LEAD
    return is_clear and is_die + min(prior, 0) > PLAIN_YES


def _joined(pips: Floats, faces: Floats) -> Floats:
    """One answer from the two. The pip net counts as far as it believes in a die."""
    by_pips, by_faces = float(pips[net_io.IS_DIE]), float(faces[net_io.IS_DIE])
    trust = net_io.chance(by_pips)
    answer: Floats = faces + trust * (pips - faces) / 2
    clarity = max(0.0, -float(faces[net_io.IS_UNREADABLE]) - CLEAR_FROM)
    answer[net_io.IS_DIE] = max(
        min(by_pips + max(by_faces, 0) / 2, max(by_faces + VETO, (by_faces + OUTRIGHT_VETO) / 4)),
        ALONE_WEIGHT * (by_faces - ALONE_FROM + CLEAR_WEIGHT * clarity),
    )
    covered = COVERED_WEIGHT * trust * pips[net_io.IS_UNREADABLE]
    answer[net_io.IS_UNREADABLE] = faces[net_io.IS_UNREADABLE] + covered
    answer[net_io.IS_MARKED], answer[net_io.TOP] = faces[net_io.IS_MARKED], faces[net_io.TOP]
    weight = float(np.interp(trust, (0, 1), FACE_WEIGHTS))
    answer[net_io.FACES] = weight * (faces[net_io.FACES] + trust * pips[net_io.FACES])
    return answer


def _opinion(
    picture: Pixels, spot: Spot, prior: float, mirrored: bool, by_pips: Floats, by_faces: Floats
) -> Look:
    answer = _joined(by_pips, by_faces)
    places = np.clip([answer[net_io.SHIFT], answer[net_io.TOP]], -0.6, 0.6) * spot.size
    (x, y), (top_x, top_y) = (places * (-1 if mirrored else 1, 1) + spot[:2]).tolist()
    lengths = np.exp(np.clip([answer[net_io.SIZE], *answer[net_io.EXTENT]], -1.2, 0.7))
    size, width, height = (lengths * spot.size).tolist()
    odds = np.exp(answer[net_io.FACES] - answer[net_io.FACES].max())
    cut_off = min(x, y, picture.shape[1] - x, picture.shape[0] - y) < TOP_REACH * size
    return Look(
        Spot(x, y, size),
        width,
        height,
        Spot(top_x, top_y, size),
        is_die=net_io.chance(answer[net_io.IS_DIE] + prior),
        resemblance=net_io.chance(by_faces[net_io.IS_DIE]),
        is_unreadable=max(net_io.chance(answer[net_io.IS_UNREADABLE]), cut_off),
        is_marked=net_io.chance(answer[net_io.IS_MARKED]),
        faces=odds / odds.sum(),
    )


def _mean(looks: list[Look]) -> Look:
    columns = zip(*(vars(look).values() for look in looks), strict=True)
    spot, width, height, top, die, like, unreadable, marked, faces = (
        (np.add.reduce(column) / len(looks)).tolist() for column in columns
    )
    chances = die, like, unreadable, marked, np.array(faces)
    return Look(Spot(*spot), width, height, Spot(*top), *chances)


def apart(a: Spot, b: Spot) -> float:
    """The distance between two spots, in sizes of the larger."""
    return math.hypot(a.x - b.x, a.y - b.y) / max(a.size, b.size)
