"""The slots of symbols that are printed straight on the art, with no ground of their own."""

import numpy as np

from vision.cards.prints.stack import Stack
from vision.pixels import Floats, Mask
from vision.teaching.footprints import FROM_MIDDLE, HALF_PX, SAME_TONE, Point, Symbols, Window
from vision.teaching.groups import MAX_ICON_KINDS, Slot, are_many, clusters, split_groups

MIN_ART = 0.5  # of a window's rim
ALIKE_BY_CHANCE = 0.25  # of all pairs of cards, at one pixel of their art
CENTRING_ROUNDS = 2
SAME_SYMBOL, LIKE_SYMBOL = 0.07, 0.15
ROW_STEPS_PX = range(16, 45, 3)

Groups = list[list[int]]


def is_on_art(stack: Stack, strangers: Floats, at: Point) -> bool:
    """Whether cards of different art differ on most sides of a place."""
    window = Window(stack, at)
    tones = window.tones[:, (np.abs(FROM_MIDDLE - HALF_PX) < 1) & window.inside]
    alike = ((tones[:, None] - tones) ** 2).sum(axis=3) < SAME_TONE**2
    return bool((alike[strangers].mean(axis=0) < ALIKE_BY_CHANCE).mean() > MIN_ART)


def slots_on_art(stack: Stack, strangers: Floats, near: Point) -> list[Slot]:
    """The slot near a place, and the others of its row. There are none if no print recurs there."""
    window, footprints = _centred(Window(stack, near), strangers)
    shared, others, symbols = _sorted_out(window, footprints, strangers)
    if not shared:
        return []
    mask, cards = window.mask_of(symbols), len(strangers)
    if len(shared) > 2 * MAX_ICON_KINDS:
        return [Slot(mask, shared + others, [])]
    row, symbols = _row(window, symbols, strangers)
    groups, bare = _showing(window.distances(symbols))
    if not are_many(len(bare), cards) or not are_many(sum(map(len, others)), cards):
        unseen: Groups = [[] for _ in groups[len(shared) :]]
        groups, bare = shared + unseen + others, []
    first = Slot(mask, groups, bare)
    return [first, *(Slot(w.mask_of(symbols), *_showing(w.distances(symbols)), first) for w in row)]


def _sorted_out(
    window: Window, footprints: Mask, strangers: Floats
) -> tuple[Groups, Groups, Symbols]:
    """The groups of cards that share a symbol, the other groups, and those symbols."""
    found = footprints.max(axis=(1, 2))
    footprints = footprints | _covered(footprints, 0.75)
    apart = window.distances(Symbols(window.tones, footprints, np.zeros_like(footprints)))
    apart = np.maximum(apart, apart.T)
    groups = _grouped(apart, strangers) if found.any() else []
    shared = [g for g in groups if strangers[np.ix_(g, g)].any() and found[g].mean() > 0.5]
    typical = [g[(apart[np.ix_(g, g)].mean(axis=1) - found[g]).argmin()] for g in shared]
    return shared, [g for g in groups if g not in shared], window.symbols(typical, footprints)


def _centred(window: Window, strangers: Floats) -> tuple[Window, Mask]:
    """The window moved onto the symbols that are near its middle, and each card's footprint."""
    footprints = window.footprints(strangers, FROM_MIDDLE < HALF_PX / 2)
    for _ in range(CENTRING_ROUNDS):
        if footprints.any():
            core, (x, y) = _covered(footprints, 0.5), window.at
            down, across = (round(side) - HALF_PX for side in np.argwhere(core).mean(axis=0))
            window = Window(window.stack, (x + across, y + down))
            footprints = window.footprints(strangers, np.roll(core, (-down, -across), (0, 1)))
    return window, footprints


def _covered(footprints: Mask, share: float) -> Mask:
    """The pixels that this share of the symbols cover."""
    covering = footprints.mean(axis=0)
    covered: Mask = covering > share * covering.max()
    return covered


def _grouped(apart: Floats, strangers: Floats) -> Groups:
    """Art tinges a symbol's rim, so a group is split only by more than it usually does."""
    usual = apart[strangers & (apart < SAME_SYMBOL)]
    noise = float(np.median(usual)) if usual.size else 0.0
    return split_groups(clusters(apart, SAME_SYMBOL), apart, noise)


def _showing(apart: Floats) -> tuple[Groups, list[int]]:
    """The cards that show each symbol, and those that show none."""
    likest = np.where(apart.min(axis=0) < LIKE_SYMBOL, apart.argmin(axis=0), len(apart))
    *groups, bare = (np.flatnonzero(likest == at).tolist() for at in range(len(apart) + 1))
    return groups, bare


def _row(start: Window, symbols: Symbols, strangers: Floats) -> tuple[list[Window], Symbols]:
    """The places in even steps from one that have its symbols again, and the symbols of all."""
    row, core = [], _covered(symbols.footprints, 0.5)
    for across, down in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        x, y = start.at
        places = [(x + across * step, y + down * step) for step in ROW_STEPS_PX]
        while window := _best_of(places, start.stack, symbols):
            row.append(window)
            shared, _, own = _sorted_out(window, window.footprints(strangers, core), strangers)
            unknown = window.distances(symbols).min(axis=0) > SAME_SYMBOL
            symbols = symbols.joined(
                own, [n for n, g in enumerate(shared) if unknown[g].mean() > 0.5]
            )
            places, (x, y) = [(2 * window.at[0] - x, 2 * window.at[1] - y)], window.at
    return row, symbols


def _best_of(places: list[Point], stack: Stack, symbols: Symbols) -> Window | None:
    """The window near one of these places that shows the symbols best, if any shows one."""
    best = None
    for _ in range(2):
        windows = (Window(stack, at) for at in places)
        tried = [
            (w, w.distances(symbols)) for w in windows if (symbols.footprints <= w.inside).all()
        ]
        best = max(tried, key=lambda one: (LIKE_SYMBOL - one[1]).clip(0).sum(), default=None)
        if best is None or best[1].min() > SAME_SYMBOL:
            return None
        x, y = best[0].at
        places = [(x + across, y + down) for across in (0, -2, 2) for down in (0, -2, 2)]
    return best[0] if best and best[1].min() < SAME_SYMBOL / 2 else None
