"""Looking at both ends of a fan for one more card than its markers account for."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from statistics import median

import cv2
import numpy as np

from companion.sightings import Doubt, DoubtCode
from vision import layout
from vision.cards.fans import Fan
from vision.cards.outlines import ASIDE_MM, SLACK_MM, Outline
from vision.cards.patches import FURTHER_CARD_MM, Patch, overhangs
from vision.doubts.edges import ANY_STEP, BOLD_STEP, BOTTOM_LINE, find_lines
from vision.doubts.fan_gaps import shows_its_whole_face
from vision.pixels import SQUARE, Floats, Mask
from vision.plane.top_view import BARE_MM, PX_PER_MM, TONE_STEPS, Overhead

# Half sizes, about the mat's centre.
PAPER_MM = (133.0, 104.0)  # A4 and Letter both cover this
SHEET_EDGE_MM = (151.0, 110.0)  # past the edge of either
MARGIN_MM = 98.5  # the mat has no print further up or down
STRAIGHT_MM = 2.5  # the most that the edge of the sheet seems to wander
# Something this near the centre of an unread mat marker may just be what covered it.
COVER_MM = 16.0
WIDE_COVER_MM = 22.0
PRINT_SLACK_MM = 1.3  # for blur, and our own error
UNPINNED_SLACK_MM = 4.0  # the same, along an edge of the mat with no marker read

# Distances beyond the slack at the end of a fan.
NEAR_MM = 4.5
STRIP_MM = 15.0
FAR_ASIDE_MM = 16.0  # and its side edges, in a careless fan
FRAME_MM = 1.5  # more slack for other art, whose frame may have passed for its edge

MIN_PLAIN_MM2 = 6.0  # faint lines alone are the mat's print, or shadows
REMAINS_MM2 = 30.0
SCRAPS_MM2 = 13.0
BOTH_SIDES_MM = 50.0
SAME_GREY = 0.045 * TONE_STEPS  # half of what parts a practice dish's strip from the paper
SAME_GREY_MM, SAME_GREY_SHARE = 12.0, 0.22
WIDER_THAN_A_THUMB_MM = 32.0
VEIL = 0.8 * TONE_STEPS  # on one marker against the others; uneven light gives less


class _End:
    """What lies beyond a card's top edge (`way` -1) or its bottom edge (1)."""

    def __init__(self, overhead: Overhead, card: Outline, y_mm: float, way: int) -> None:
        self.overhead, self.card, self.way = overhead, card, way
        self.overhangs = overhangs(card, y_mm)
        self._start = y_mm + way * (SLACK_MM + FRAME_MM * (not card.practice))
        self.near = self.beyond(NEAR_MM).of
        self.strip = self.beyond(STRIP_MM)

    @cached_property
    def far(self) -> Patch:
        """All of where one more card of the fan could show."""
        return self.beyond(FURTHER_CARD_MM, FAR_ASIDE_MM)

    def beyond(self, distance_mm: float, aside_mm: float = ASIDE_MM) -> Patch:
        top, bottom = sorted((self._start, self._start + self.way * distance_mm))
        box = (self.card.left - aside_mm, top, self.card.right + aside_mm, bottom)
        return Patch(self.overhead, self.card, box)


class Ends:
    """`known` is 1 wherever a card is accounted for, or the camera cannot see."""

    def __init__(
        self, overhead: Overhead, cards: Sequence[Outline], known: Mask, *, dice: bool
    ) -> None:
        self.overhead = overhead
        self.cards = cards
        self.dice = dice
        read = [marker.id for marker in overhead.placement.markers]
        centres = layout.MAT_MARKER_CENTRES_MM
        unread = np.reshape(
            [at for marker, at in centres.items() if marker not in read], (-1, 1, 2)
        )
        half_marker = SQUARE * (layout.MAT_MARKER_MM / 2 + 1)
        self.mat_markers = np.array([centres[marker] + half_marker for marker in read])

        # Where to look: anywhere on the sheet, away from covered markers, and clear of all print.
        self.sheet = overhead.box(PAPER_MM) & ~known
        self.paper = self.sheet & ~overhead.mask(unread + SQUARE * COVER_MM)
        self.covered = self.sheet & ~self.paper
        inner = self.sheet & overhead.box(BARE_MM)
        self.bare = self.paper & inner
        # What lies there.
        self.unprinted = overhead.laid & ~overhead.mask(self.mat_markers)
        self.traces, self.plain = overhead.traces & inner, overhead.laid & inner
        self.marks = overhead.marks & self.sheet & ~overhead.mask(mat_print(read))
        self.remains = self.plain & ~overhead.mask(unread + SQUARE * WIDE_COVER_MM)

    def doubts(self, fan: Fan) -> Iterator[Doubt]:
        first, last = fan[0], fan[-1]
        ends = [(first, first.top, -1), (last, last.bottom, 1)]
        if all(card.by_print for card in fan):  # such a fan may show either end of its cards
            ends = [(card, y, way) for card in fan for y, way in ((card.top, -1), (card.bottom, 1))]
            outward = [card.point(card.middle, y) @ first.down for card, y, _ in ends]
            ends = [ends[int(np.argmin(outward))], ends[int(np.argmax(outward))]]
        for card, end, way in ends:
            code = self._fault(_End(self.overhead, card, end, way), fan)
            if code:
                yield Doubt(code, *card.point(card.middle, end + way * STRIP_MM / 2))

    def _fault(self, end: _End, fan: Fan) -> DoubtCode | None:
        if self.overhead.cropped and end.near(self.overhead.unseen).mean() > 0.6:
            return "out-of-view"
        on_bare_paper = cv2.mean(end.near(self.bare))[0] > 0.45
        marked = _area_mm2(end.strip.of(self.plain)) > MIN_PLAIN_MM2
        found = (
            (marked and self._strip_shows(end))
            or (not on_bare_paper and self._strip_fills_border(end))
            or self._strip_goes_on(end)
            or self._edge_shows(end)
            or (end.way > 0 and (marked or not on_bare_paper) and self._is_covered(fan, end))
            or ((end.way < 0 or end.card.by_print) and self._print_shows(end))
            or (end.way < 0 and not end.card.by_print and self._is_in_glare(end))
        )
        return "unreadable-card" if found else None

    def _strip_shows(self, end: _End) -> bool:
        """Whether what lies on the paper beyond the end could be a card."""
        bare = end.near(self.bare)
        depth = bare.sum(axis=0)
        open_ = depth >= 3
        taken = np.flatnonzero(open_ & ((end.near(self.traces) & bare).sum(axis=0) >= 0.6 * depth))
        # More than a die's width of it, or both ends of a strip whose middle is lost in glare.
        if len(taken) > max(0.32 * np.count_nonzero(open_), 7 * PX_PER_MM):
            return True
        if len(taken) > 1 and taken[-1] - taken[0] > BOTH_SIDES_MM * PX_PER_MM:
            return True
        # Unless they could be a die, any remains count where `_is_covered` cannot judge.
        strict = not self.dice and (end.way < 0 or not end.card.practice)
        return strict and _area_mm2(end.strip.of(self.remains)) > REMAINS_MM2

    def _print_shows(self, end: _End) -> bool:
        """Glare may take a strip's colour and its edge, but leaves scraps of its icons or name."""
        return not self.dice and _area_mm2(end.far.of(self.marks)) > SCRAPS_MM2

    def _is_in_glare(self, end: _End) -> bool:
        """Glare on a fan's first marker, with a mat marker missing above: a strip may be lost."""
        if not cv2.countNonZero(end.far.where(self.covered)):
            return False
        return self._blacks[end.card] - median(self._blacks.values()) > VEIL

    @cached_property
    def _blacks(self) -> dict[Outline, float]:
        return {
            card: _marker_black(self.overhead, card) for card in self.cards if not card.by_print
        }

    def _strip_fills_border(self, end: _End) -> bool:
        """Among the mat's own pictures and words, only a strip that fills the space stands out."""
        paper: Mask = end.strip.where(self.sheet if end.overhangs else self.paper)
        laid: Mask = end.strip.of(self.unprinted)
        share = cv2.countNonZero(laid & paper) / max(cv2.countNonZero(paper), paper.size / 8)
        return share > (0.45 if end.overhangs else 0.62)

    def _strip_goes_on(self, end: _End) -> bool:
        """A strip with no edge and no colour hides a mat marker, and has the next one's grey."""
        card = end.card
        if end.way > 0 or not card.practice or not cv2.countNonZero(end.strip.where(self.covered)):
            return False
        box = (
            card.left + SLACK_MM,
            card.top + SLACK_MM,
            card.right - SLACK_MM,
            card.top + STRIP_MM,
        )
        own = float(np.quantile(Patch(self.overhead, card, box).of(self.overhead.tone), 0.7))
        beyond = cv2.blur(end.beyond(SAME_GREY_MM, 0).of(self.overhead.tone), (2, 2))
        same = np.abs(beyond - np.float32(own)) < SAME_GREY
        across = np.flatnonzero(same.mean(axis=0) > 0.5)
        return bool(
            same.mean() > SAME_GREY_SHARE
            and len(across)
            and np.ptp(across) > WIDER_THAN_A_THUMB_MM * PX_PER_MM
        )

    def _edge_shows(self, end: _End) -> bool:
        """A pale or grey card shows only by its edge, and so does any card off the paper."""
        card = end.card
        if card.practice and (end.way > 0 or not end.overhangs):
            return False  # `_is_covered` and `_print_shows` are surer
        if card.by_print and end.overhangs and self._sheet_ends_clear(end):
            return False  # any line further out is the table's grain
        zone = end.beyond(FURTHER_CARD_MM)
        enough, border = (0.55, _BORDER) if end.overhangs else (0.8, _OFF_BARE_PAPER)
        others = [other.corners(SLACK_MM) for other in self.cards if other is not card]
        ignore = np.array([*others, *border, *self.mat_markers])
        span = (zone.window.top_mm, zone.window.bottom_mm)
        lines = find_lines(self.overhead, card, span, ignore, BOLD_STEP)
        return bool(lines.share(min_open=14).max() >= enough)

    def _sheet_ends_clear(self, end: _End) -> bool:
        """Whether bare paper and the sheet's own edge run straight past an end."""
        x, y = end.card.point(end.card.middle, end.card.bottom if end.way > 0 else end.card.top)
        reach = (end.card.right - end.card.left) / 2 + FAR_ASIDE_MM
        xs = np.arange(max(x - reach, -PAPER_MM[0]), min(x + reach, PAPER_MM[0]))
        ys = np.arange(MARGIN_MM, SHEET_EDGE_MM[1], 1 / PX_PER_MM)
        if abs(x) > PAPER_MM[0] - STRIP_MM or abs(y) > MARGIN_MM or abs(y) < BARE_MM[1]:
            return False
        places = self.overhead.window.to_px(np.dstack(np.meshgrid(xs, np.copysign(ys, y))))
        table = cv2.remap(self.overhead.laid, places.astype(np.float32), None, cv2.INTER_NEAREST)  # type: ignore[call-overload]
        edges = ys[table.argmax(axis=0)]
        return bool(edges.min() > PAPER_MM[1] - STRAIGHT_MM and np.ptp(edges) < STRAIGHT_MM)

    def _is_covered(self, fan: Fan, end: _End) -> bool:
        """Whatever lies on a fan's last card hides that card's bottom edge."""
        card = end.card
        if card.by_print:
            return False  # its proof would have failed
        if not card.practice and not end.overhangs:
            return False  # other art may end in the paper's own white
        others = np.array([other.corners(SLACK_MM) for other in self.cards if other not in fan])
        span = (card.bottom - SLACK_MM, card.bottom + SLACK_MM - 1)
        kind = BOTTOM_LINE if card.practice else ANY_STEP
        lines = find_lines(self.overhead, card, span, others, kind, max_slope=0.05)
        if lines.open.sum(axis=-1).max() < 6 or lines.share().max() >= 0.7:
            return False
        # The scissors may have taken the edge instead.
        return not (card.practice and shows_its_whole_face(self.overhead, card, others))


def mat_print(read: Sequence[int]) -> Floats:
    """Boxes that hold all the mat's bold print, when it is placed by the markers `read`."""
    return _print_boxes(frozenset(layout.MAT_MARKER_CENTRES_MM[marker][1] > 0 for marker in read))


@cache
def _print_boxes(pinned: frozenset[bool]) -> Floats:
    """`pinned` has True if the near edge has a marker that was read, and False for the far one."""
    centres = layout.MAT_MARKER_CENTRES_MM
    markers = ((at, (layout.MAT_MARKER_MM / 2,) * 2) for at in centres.values())
    places, halves = np.array([*markers, *layout.MAT_PICTURES_MM]).transpose(1, 0, 2)[:, :, None]
    slack = np.where(np.isin(places[..., 1:] > 0, list(pinned)), PRINT_SLACK_MM, UNPINNED_SLACK_MM)
    boxes: Floats = places + SQUARE * (halves + slack)
    return boxes


def _marker_black(overhead: Overhead, card: Outline) -> float:
    """The tone of a marker's top border, which glare raises and a shadow does not."""
    half = layout.CARD_MARKER_MM / 2
    border = Patch(overhead, card, (1 - half, -half, half - 1, 2 - half)).of(overhead.tone)
    return cv2.mean(border.min(axis=0))[0]


def _area_mm2(mask: Mask) -> float:
    return cv2.countNonZero(mask) / PX_PER_MM**2


def _ring(inner: tuple[float, float], outer: tuple[float, float]) -> Floats:
    """Four shapes that fill the space between two rectangles, given by their half sizes."""
    near, far = SQUARE * inner, SQUARE * outer
    return np.stack([near, far, np.roll(far, 1, axis=0), np.roll(near, 1, axis=0)], axis=1)


_OFF_BARE_PAPER = _ring(BARE_MM, (400, 400))
_BORDER = _ring(BARE_MM, SHEET_EDGE_MM)
