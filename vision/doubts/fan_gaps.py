"""Looking between two known cards of a fan for the strip of a third."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import cv2
import numpy as np

from companion.sightings import Doubt
from vision import layout
from vision.cards.fans import Fan
from vision.cards.outlines import ASIDE_MM, Outline
from vision.cards.patches import Patch
from vision.doubts.edges import ANY_STEP, LINE, Lines, find_lines
from vision.pixels import SQUARE, Floats, Pixels
from vision.plane.top_view import PX_PER_MM, TONE_STEPS, Overhead

# Depths are measured down from the top edge of the card underneath.
MARKER_DEPTH_MM = 14.0  # a card that lay any higher would hide this one's marker
SLIVER_MM = 3.0  # a card that shows less than this is as good as buried
TIGHT_STEP_MM = 20.5  # no room for even a sliver
WIDE_STEP_MM = 32.5  # room for a whole strip more
MAX_DEPTH_MM = 56.0
LIKE_A_MARKER = 0.55  # of the contrast that the card's own marker has
MIN_MARKER_CONTRAST = 0.3 * TONE_STEPS

# A practice dish: a sand-coloured strip, a paler face, a name, and bare margins beside its picture.
NAME_DEPTHS_MM = (20.5, 28.5)
BARE_MARGIN_MM = (21.0, 28.5)  # from the middle
MIN_WARMTH = 0.2 * TONE_STEPS  # red over blue; with less, the picture or the print has no colour
NO_TINT = 0.05 * TONE_STEPS
MARK = 0.16 * TONE_STEPS


def hidden_strips(overhead: Overhead, fan: Fan, cards: Sequence[Outline]) -> Iterator[Doubt]:
    steps = [under.step_to(upper) for under, upper in pairwise(fan)]
    for place, (card, step) in enumerate(zip(fan, [*steps, layout.STRIP_MM], strict=True), start=1):
        # Other art is searched even so: a sliver above it may have passed for part of the card.
        if card.by_print or (card.practice and step < TIGHT_STEP_MM):
            continue
        covering = np.array([other.corners(1.8) for other in cards if other not in fan[:place]])
        if _another_marker_begins(overhead, card, step, covering, fan) or _shows_a_strip(
            overhead, card, step, covering
        ):
            x, y = card.point(card.middle, card.top + (step + layout.STRIP_MM) / 2)
            yield Doubt("unreadable-card", x, y)


def shows_its_whole_face(overhead: Overhead, card: Outline, covering: Floats) -> bool:
    """Whether a practice dish has its name and margins in view, and no card's edge across it."""
    patch = Patch(overhead, card, (card.left, card.top, card.right, card.top + MAX_DEPTH_MM))
    if not _looks_like_a_face(patch.of(overhead.tone), patch.mask(covering) == 0):
        return False
    span = (card.top + MARKER_DEPTH_MM, card.bottom - 2 * SLIVER_MM)
    lines = find_lines(overhead, card, span, covering, LINE)
    return bool(lines.share(min_open=12).max() < 0.9)


def _another_marker_begins(
    overhead: Overhead, card: Outline, step: float, covering: Floats, fan: Fan
) -> bool:
    """Look for the top of a marker: a black bar of its width, white above and at both ends."""
    bottom = card.top + min(max(step, layout.STRIP_MM), MAX_DEPTH_MM)
    patch = Patch(
        overhead, card, (card.left - ASIDE_MM, card.top - 2, card.right + ASIDE_MM, bottom)
    )
    blue, green, red = cv2.split(patch.of(overhead.tones))
    whiteness = cv2.min(cv2.min(blue, green), red)
    bar = np.ones((1, _px(9)), np.uint8)
    white = cv2.erode(cv2.dilate(whiteness, np.ones((2, 1), np.uint8)), bar)
    black = cv2.dilate(
        cv2.erode(cv2.max(green, red), np.ones((2, 1), np.uint8), anchor=(0, 0)), bar
    )
    end = _px(layout.CARD_MARKER_MM / 2 + 0.75)
    near = cv2.dilate(whiteness, np.ones((1, 3), np.uint8))
    near = cv2.erode(near, np.ones((2, 1), np.uint8), anchor=(0, 0))
    ends = np.minimum(near[:, : -2 * end], near[:, 2 * end :])
    contrast = np.zeros(white.shape, np.int16)
    contrast[2:, end:-end] = np.minimum(white[:-2, end:-end], ends[2:])
    contrast -= black.astype(np.int16)

    # Blur pales the top of the card's own marker just as much.
    sticker = SQUARE * (layout.STICKER_MM / 2)
    own = contrast[patch.mask(card.to_mat(sticker)) > 0].max()
    # A sticker's white could stand at one end of a card's black border.
    read = np.array([other.to_mat(sticker * (2, 1.1)) for other in fan])
    contrast[(patch.mask(covering) | patch.mask(read)) > 0] = 0
    below_icons = _px(MARKER_DEPTH_MM + 3) if card.practice else 0
    return bool(contrast[below_icons:].max() > max(LIKE_A_MARKER * own, MIN_MARKER_CONTRAST))


def _shows_a_strip(overhead: Overhead, card: Outline, step: float, covering: Floats) -> bool:
    wide = step >= WIDE_STEP_MM
    if not (wide or card.practice):
        return False  # other art has lines of its own, which count only where a strip could lie
    box = (card.left, card.top, card.right, card.top + min(step, MAX_DEPTH_MM))
    patch = Patch(overhead, card, box)
    open_, tones = patch.mask(covering) == 0, patch.of(overhead.tones)
    span = (card.top + MARKER_DEPTH_MM, card.top + step - SLIVER_MM)
    lines = find_lines(overhead, card, span, covering, LINE if card.practice else ANY_STEP)
    if wide and _has_a_blank(tones, open_):
        return True
    if not card.practice:
        return bool(lines.share(min_open=12).max() >= 0.5)
    return (
        _has_an_edge(lines, card)
        or _strip_runs_on(tones, open_, enough=0.4 if wide else 0.6)
        or (wide and not _looks_like_a_face(patch.of(overhead.tone), open_))
    )


def _has_a_blank(tones: Pixels, open_: Pixels) -> bool:
    """Whether a colourless spot the size of a marker, as glare leaves, lies below the strip."""
    blank = (np.ptp(cv2.blur(tones, (3, 3)), axis=2) < NO_TINT) & open_
    blank[: _px(layout.STRIP_MM)] = False
    spot = np.ones((_px(8), _px(10)), np.uint8)
    return bool(cv2.erode(blank.view(np.uint8), spot, borderValue=(0,)).any())


def _has_an_edge(lines: Lines, card: Outline) -> bool:
    depths = lines.ys_mm - card.top
    share = lines.share(min_open=12)
    # The card's name looks much like a line, but stops short of its sides.
    by_name = (depths > NAME_DEPTHS_MM[0] - 0.5) & (depths < NAME_DEPTHS_MM[1])
    reaches_side = lines.hits[..., 0] | lines.hits[..., -1]
    return bool(((share >= np.where(by_name, 0.9, 0.65)) | (reaches_side & (share >= 0.4))).any())


def _strip_runs_on(tones: Pixels, open_: Pixels, enough: float) -> bool:
    """Whether the colour of a strip is seen across enough of where the paler face should be."""
    warmth = cv2.blur(tones[..., 2].astype(np.float32) - tones[..., 0], (3, 1))
    strip = np.s_[_px(2) : _px(layout.STRIP_MM - 1)]
    face = np.s_[_px(NAME_DEPTHS_MM[0]) : _px(NAME_DEPTHS_MM[1] + 2)]
    seen = np.sort(warmth[strip][open_[strip]])
    own = seen[len(seen) * 2 // 3] if len(seen) else 0  # its marker and its salt are not warm
    if own < MIN_WARMTH:
        return False
    warm = (np.abs(warmth[face] / own - 1) < 0.25) & open_[face]
    rows = warm.sum(axis=1) > enough * np.maximum(open_[face].sum(axis=1), _px(30))
    return bool(rows.sum() >= 2)


def _looks_like_a_face(tone: Pixels, open_: Pixels) -> bool:
    """A name, and bare margins below it. Another card's strip would put an icon or edge there."""
    from_middle = np.abs(np.arange(tone.shape[1]) - tone.shape[1] / 2) / PX_PER_MM
    margins = open_ & (from_middle > BARE_MARGIN_MM[0]) & (from_middle < BARE_MARGIN_MM[1])
    margins[: _px(NAME_DEPTHS_MM[1])] = False
    smooth = cv2.GaussianBlur(tone, (3, 3), 0.7)
    marks = cv2.morphologyEx(smooth, cv2.MORPH_BLACKHAT, np.ones((7, 7), np.uint8)) > MARK
    # The left one, since every strip has an icon there.
    seen = margins[:, : tone.shape[1] // 2].sum() >= 8 * PX_PER_MM**2
    name = marks[_px(NAME_DEPTHS_MM[0] + 1) : _px(NAME_DEPTHS_MM[1] - 1), from_middle < 10]
    named = all(half.mean() > 0.15 for half in np.array_split(name, 2, axis=1))
    return bool(named and seen and (marks & margins).sum() < 2 * PX_PER_MM**2)


def _px(mm: float) -> int:
    return round(mm * PX_PER_MM)
