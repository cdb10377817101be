"""The quick way to markers: outlines from a small copy of the picture, bits from the full one.

Every square of a picture is fitted and decoded in the same few array operations.
"""

from dataclasses import dataclass
from enum import Enum
from functools import cache

import cv2
import numpy as np

from vision.pixels import SQUARE, Floats, Pixels, rectangle, sample, shrunk

MIN_SIDE_PX = 9  # in the small copy
MAX_SIDE_PX = 260
MIN_CONTRAST = 14.0  # grey levels between a marker's black and its white
BLOT = 0.25  # of the way from black to white: even a blurred white bit is lighter
MAX_SQUARES = 1000  # bounds the work on a picture that is all pattern
MAX_EDGE_PX = 600_000  # likewise on one that is all grain, such as a frame from a dark room
SHARPEN = 0.12  # how much of each neighbouring cell blur is taken to have mixed in

_UNIT = rectangle(0, 0, 1, 1).astype(np.float32)
_ALONG = np.linspace(0.18, 0.82, 6)
_ACROSS = np.linspace(-0.125, 0.125, 9)  # outward, in sides
_OUTWARD = np.array([(0, -1), (1, 0), (0, 1), (-1, 0)], np.float32)
_EDGE_PROBES = (
    _UNIT[:, None, None]
    + (np.roll(_UNIT, -1, axis=0) - _UNIT)[:, None, None] * _ALONG[:, None, None]
    + _OUTWARD[:, None, None] * _ACROSS[:, None]
)
_CENTROID = np.column_stack([(_ACROSS[1:] + _ACROSS[:-1]) / 2, np.ones(8)]).astype(np.float32)
# Least squares: from an edge's offsets along its length to those at its two ends.
_TO_ENDS = np.linalg.pinv(np.stack([1 - _ALONG, _ALONG], axis=1)).T


class Light(Enum):
    """What to allow for, and how dark black must then be against the brightness round about."""

    EVEN = 0.84
    HAZE = 0.93  # much that is mere texture counts too, so it is slower
    HARD_SHADOW = 0.55  # darker than white is in the shadow


@dataclass(frozen=True)
class Decoded:
    """Black-bordered squares, with corners from the marker's top left. An unread id is -1."""

    ids: Floats
    corners: Floats


def find_squares(grey: Pixels, shrink: int, light: Light) -> Floats:
    """Corners, clockwise, of the dark four-sided outlines in a copy `shrink` times smaller."""
    if min(grey.shape) < shrink * MIN_SIDE_PX:
        return np.empty((0, 4, 2))
    dark = _dark(shrunk(grey, shrink), light)
    outlines, _ = cv2.findContours(dark, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    shortest, longest = 3 * MIN_SIDE_PX, 4 * MAX_SIDE_PX
    squares = []
    for outline in [o for o in outlines if shortest < len(o) < longest]:
        # A hole runs the other way round, and a ragged or thin shape has little area.
        if -cv2.contourArea(outline, True) < len(outline) ** 2 / 36:
            continue
        corners = cv2.approxPolyDP(outline, 0.055 * len(outline), True)
        if len(corners) == 4 and cv2.isContourConvex(corners):
            squares.append(corners)
    if len(squares) > MAX_SQUARES:
        squares.sort(key=cv2.contourArea, reverse=True)
    found = np.array(squares[:MAX_SQUARES], np.float32).reshape(-1, 4, 2)[:, ::-1]
    return (found + 0.5) * shrink - 0.5


def finest_shrink(grey: Pixels) -> int:
    """1, unless the picture is so grainy that tracing its outlines would take seconds."""
    shrink = 1
    while grey.size > MAX_EDGE_PX * shrink**2 and min(grey.shape) >= shrink * MIN_SIDE_PX:
        dark = _dark(shrunk(grey, shrink), Light.HAZE)
        edges = cv2.morphologyEx(dark, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
        if cv2.countNonZero(edges) <= MAX_EDGE_PX:
            break
        shrink += 1
    return shrink


def _dark(grey: Pixels, light: Light) -> Pixels:
    around = cv2.resize(cv2.blur(shrunk(shrunk(grey, 2), 2), (3, 3)), grey.shape[::-1])
    return cv2.compare(grey, cv2.convertScaleAbs(around, alpha=light.value, beta=-2), cv2.CMP_LT)


def fit_edges(grey: Pixels, squares: Floats) -> Floats:
    """Move each square's sides onto the nearest dark-to-light edges, to a fraction of a pixel."""
    frames = _frames(squares)
    profiles = sample(grey, _within(frames, _EDGE_PROBES))
    rise = np.maximum(profiles[..., 1:] - profiles[..., :-1], 0.1)
    rise *= rise * rise
    weighted, total = (rise.reshape(-1, len(_CENTROID)) @ _CENTROID).T
    offsets = (weighted / total).reshape(rise.shape[:-1])
    ends = offsets @ _TO_ENDS
    moves = ends[..., :1] * _OUTWARD + np.roll(ends[..., 1:] * _OUTWARD, 1, axis=1)
    moved = np.concatenate([_UNIT + moves, np.ones((len(squares), 4, 1))], axis=2)
    placed = moved @ frames
    corners: Floats = placed[..., :2] / placed[..., 2:]
    return corners


def decode(grey: Pixels, squares: Floats, dictionary: int, light: Light) -> Decoded:
    """Read the squares that have a black border and a white margin; drop the others."""
    book = _codebook(dictionary)
    cells = _cells(grey, squares, book)
    if light is Light.HARD_SHADOW:
        cells = 50 * np.log(cells + 8)  # shaded white is then nearer to white than to black
    # Black and white are each fitted as a slope, since light seldom falls evenly.
    black, white = _product(cells, book.black_fit), _product(cells, book.white_fit)
    contrast = white - black
    shade = (cells - black) / np.maximum(contrast, 1) - 0.5
    framed = (
        (contrast.mean(axis=1) > MIN_CONTRAST)
        & ((shade[:, book.border] > 0).sum(axis=1) <= book.tolerance)
        & ((shade[:, book.margin] < 0).sum(axis=1) <= 1 + 2 * book.tolerance)
    )
    # A thin margin blurs into its surroundings, so the bits' own white sets the final threshold.
    bits = _product(shade[framed], book.sharpen)
    brightest = np.sort(bits, axis=1)[:, -3, None]
    bits -= np.clip((brightest - 0.5) / 2 - 0.05, -0.1, 0.3)
    agreement = _product(np.sign(bits), book.codes)
    best = agreement.argmax(axis=1)
    read = agreement.max(axis=1) >= bits.shape[1] - 2 * book.tolerance
    # The pips of a die make a short code, but a smudged one.
    smudged = np.abs(bits) < (0.12 if book.tolerance else 0.3)
    read &= smudged.sum(axis=1) <= 4 * book.tolerance
    order = (np.arange(4) - best[:, None] % 4) % 4
    corners = np.take_along_axis(squares[framed], order[..., None], axis=1)
    patterned = (bits > 0).sum(axis=1) >= bits.shape[1] // 5
    return Decoded(np.where(read, best // 4, -1)[read | patterned], corners[read | patterned])


def are_blots(grey: Pixels, squares: Floats, dictionary: int) -> Floats:
    """Which squares are dark all over, so that any short code read in them is only their noise."""
    book = _codebook(dictionary)
    cells = _cells(grey, squares, book)
    black, white = cells[:, book.border].mean(axis=1), np.median(cells[:, book.margin], axis=1)
    lightest = np.sort(cells[:, ~(book.border | book.margin)], axis=1)[:, -2]
    blots: Floats = (lightest - black < BLOT * (white - black)) & (book.tolerance == 0)
    return blots


@dataclass(frozen=True)
class _Codebook:
    """A dictionary, prepared for a grid of cells that takes in the border and the margin."""

    probes: Floats
    border: Floats
    margin: Floats
    black_fit: Floats
    white_fit: Floats
    sharpen: Floats
    codes: Floats  # +1 for white and -1 for black; a column for each id and quarter turn
    tolerance: int  # wrong bits allowed; short codes turn up by chance, so they get none


@cache
def _codebook(dictionary: int) -> _Codebook:
    source = cv2.aruco.getPredefinedDictionary(dictionary)
    size = source.markerSize
    packed = source.bytesList.reshape(len(source.bytesList) * 4, -1)
    bits = np.unpackbits(packed.astype(np.uint8), axis=1)
    # The last byte holds its few bits at the low end.
    spare = bits.shape[1] - size * size
    bits = np.delete(bits, np.s_[-8 : spare - 8], axis=1)

    rows, columns = np.indices((size + 4, size + 4)).reshape(2, -1)
    ring = np.minimum(np.minimum(rows, columns), size + 3 - np.maximum(rows, columns))
    centres = np.stack([columns, rows], axis=1) - 0.5
    plane = np.column_stack([centres, np.ones(len(centres))])

    def fit(chosen: Floats) -> Floats:
        return (plane @ np.linalg.pinv(plane * chosen[:, None])).T.astype(np.float32, order="C")

    steps = np.abs(centres[:, None] - centres[ring > 1]).sum(axis=2)
    return _Codebook(
        probes=(centres + 0.15 * SQUARE[:, None]) / (size + 2),
        border=ring == 1,
        margin=ring == 0,
        black_fit=fit(ring == 1),
        white_fit=fit(ring == 0),
        sharpen=((steps == 0) * (1 + 4 * SHARPEN) - (steps == 1) * SHARPEN).astype(np.float32),
        codes=bits.T.astype(np.float32, order="C") * 2 - 1,
        tolerance=2 if size >= 6 else 0,
    )


def _product(rows: Floats, matrix: Floats) -> Floats:
    """`rows @ matrix` on this thread. BLAS would wake its own, which then spin on every core."""
    product: Floats = np.einsum("ij,jk->ik", rows, matrix)
    return product


def _cells(grey: Pixels, squares: Floats, book: _Codebook) -> Floats:
    cells: Floats = sample(grey, _within(_frames(squares), book.probes)).mean(axis=1)
    return cells


def _frames(squares: Floats) -> Floats:
    """For each square, the transposed homography from the unit square onto it."""
    return np.array([cv2.getPerspectiveTransform(_UNIT, s).T for s in squares.astype(np.float32)])


def _within(frames: Floats, probes: Floats) -> Floats:
    """Where points of the unit square fall in each square."""
    flat = np.ones((3, probes.size // 2), np.float32)
    flat[:2] = probes.reshape(-1, 2).T
    placed = frames.transpose(0, 2, 1).astype(np.float32) @ flat
    xs, ys, scales = placed.transpose(1, 0, 2)
    scales = np.maximum(scales, 1e-3)
    points: Floats = cv2.merge([xs / scales, ys / scales])
    return points.reshape((len(frames), *probes.shape))
