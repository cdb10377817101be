"""What to change about a camera's picture of the mat, most pressing first."""

from collections.abc import Iterator

import numpy as np

from calibration import quality
from companion.values import Note, note
from vision import layout
from vision.mat.reader import MatView
from vision.pixels import Pixels, rectangle, to_grey
from vision.plane.pose import Placement
from vision.plane.top_view import HALF_MAT_MM

NEEDED_MARKER_PX = 32
DARKEST_WHITE = 75  # grey levels
MOST_NOISE = 0.07  # of white
MOST_BLUR_MM = 0.55  # about a third of a cell of a sticker's marker
SHARP_PX = 1.3  # no camera does much better, so a coarser picture is not blamed on its focus
EDGE_MARGIN_MM = 2.0  # of the mat, which can be spared

# A camera's own settings bear on these, so it is never locked while one of them stands.
OF_LIGHT_OR_FOCUS = frozenset({"too-dark", "glare", "out-of-focus", "no-mat"})

_HALF_NEEDED_MM = HALF_MAT_MM - EDGE_MARGIN_MM
_CORNERS_MM = rectangle(-1, -1, 1, 1) * _HALF_NEEDED_MM
# The middles of the sides too, because a wide lens bows them outward.
_RIM_MM = np.vstack([_CORNERS_MM, (_CORNERS_MM + np.roll(_CORNERS_MM, 1, axis=0)) / 2])


def advise(image: Pixels, view: MatView) -> tuple[Note, ...]:
    """List what to change, if anything. `view` is what `read_mat` made of the picture."""
    grey = to_grey(image)
    white = quality.white_level(grey)
    if white < DARKEST_WHITE or quality.noise_level(grey) > MOST_NOISE * white:
        return (note("too-dark"),)  # nothing else can be measured well in the dark
    if view.placement is None:
        return (note("out-of-focus" if quality.has_only_soft_edges(grey) else "no-mat"),)
    return (*_of_framing(view.placement), *_of_picture(grey, view, view.placement))


def can_be_locked(advice: tuple[Note, ...]) -> bool:
    return all(piece.code not in OF_LIGHT_OR_FOCUS for piece in advice)


def _of_framing(placement: Placement) -> Iterator[Note]:
    rim_px = placement.to_px(_RIM_MM)
    low, high = rim_px.min(axis=0), rim_px.max(axis=0)
    spare_zoom = float((np.array(placement.size) / (high - low)).min())
    beyond = {
        "left": -low[0],
        "top": -low[1],
        "right": high[0] - placement.size[0],
        "bottom": high[1] - placement.size[1],
    }
    side = max(beyond, key=beyond.__getitem__)
    if spare_zoom < 1:
        yield note("too-close")
    elif beyond[side] > 0:
        yield note("mat-cut-off", side=side)

    pixels = round(placement.px_per_mm * layout.CARD_MARKER_MM)
    if pixels < NEEDED_MARKER_PX:
        # At its best the mat fills the picture, with their long sides along each other.
        best_px_per_mm = (np.sort(placement.size) / np.sort(2 * _HALF_NEEDED_MM)).min()
        helps = best_px_per_mm * layout.CARD_MARKER_MM >= NEEDED_MARKER_PX
        yield note("too-far" if helps else "too-coarse", pixels=pixels, needed=NEEDED_MARKER_PX)


def _of_picture(grey: Pixels, view: MatView, placement: Placement) -> Iterator[Note]:
    if quality.blur_px(grey, placement.markers) > max(SHARP_PX, MOST_BLUR_MM * placement.px_per_mm):
        yield note("out-of-focus")
    elif quality.has_glare(grey, placement, view.markers):  # blur washes black out as well
        yield note("glare")
    if view.mirrored:
        yield note("mirrored")
