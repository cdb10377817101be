"""Finding the slots of cards that nobody has described: places where they differ in a few ways."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from vision.cards.prints.layers import CELL_PX, smooth
from vision.cards.prints.stack import FLAT, SHRINK, Stack, distances, telling, with_ground
from vision.pixels import Floats, Mask, grown

SAME_ART = 0.3  # of the usual distance between two cards
MAX_SHARING = 0.35  # of all pairs; if more share their art, it is the deck's frame
MIN_PROMISE = 0.02
MAX_SEEDS = 70
PLAYS_PX = (1, 1, 2, 3)  # one for each round
REACH = 14  # from a seed, in a stack's pixels: about 10 mm
MIN_TELLING = 0.42
MIN_AREA = 12
LIKE_PRINT = 0.06
SAME_PRINT = (0.022, 0.05)  # the least and the most, by how noisy the pictures are
NOISE_TIMES = 6.0
MAX_GROUPS = 16
MIN_GAP = 4.0  # groups are this many times further apart than the cards of one group
MANY_LONERS = 0.25


@dataclass(frozen=True, eq=False)
class Slot:
    """Cards are numbered as in the stack. Those that are `bare` have only art or ground here."""

    mask: Mask
    groups: list[list[int]]
    bare: list[int]


def find_slots(stack: Stack) -> Iterator[Slot]:
    strangers = _strangers(stack)
    promise = _promise(stack, strangers)
    taken = np.zeros_like(stack.inside)
    side = CELL_PX // SHRINK
    for _ in range(MAX_SEEDS):
        _, best, _, (x, y) = cv2.minMaxLoc(promise)
        if best < MIN_PROMISE:
            return
        seed = np.zeros_like(taken)
        seed[y * side : (y + 1) * side, x * side : (x + 1) * side] = 1
        field, slot = _slot_at(stack, seed, stack.inside & ~taken, strangers)
        spent = field if slot is None else grown(field, 5)
        promise[
            cv2.resize(spent * 255, promise.shape[::-1], interpolation=cv2.INTER_AREA) > 100
        ] = 0
        promise[y - 1 : y + 2, x - 1 : x + 2] *= 0.6
        promise[y, x] = 0
        if slot is not None:
            taken |= spent
            yield slot


def _strangers(stack: Stack) -> Floats:
    """Which pairs of cards have different art."""
    apart = _squared_distances(stack.tones[:, ::3, ::3].reshape(len(stack.tones), -1))
    strangers: Floats = apart > SAME_ART * np.median(apart)
    return strangers if strangers.mean() > 1 - MAX_SHARING else ~np.eye(len(apart), dtype=bool)


def _squared_distances(rows: Floats) -> Floats:
    products = rows @ rows.T
    apart: Floats = np.diag(products) + np.diag(products)[:, None] - 2 * products
    return apart


def _promise(stack: Stack, strangers: Floats) -> Floats:
    """For each cell, the share of cards whose print is met again with other art, but not on all."""
    side, count = CELL_PX // SHRINK, len(stack.tones)
    promise = np.zeros(np.array(stack.inside.shape) // side, np.float32)
    copies = max(count // 18, 1)
    for y, x in np.argwhere(stack.inside[::side, ::side]):
        cell = stack.tones[:, y * side : (y + 1) * side, x * side : (x + 1) * side]
        apart = _squared_distances(cell.reshape(count, -1)) / side**2
        near = np.partition(np.where(strangers, apart, 9), copies - 1)[:, copies - 1]
        usual = apart.mean(axis=1)
        promise[y, x] = np.mean(np.exp(-(near + FLAT**2) / (0.1 * usual + 1e-6)))
    return promise


def _slot_at(stack: Stack, seed: Mask, free: Mask, strangers: Floats) -> tuple[Mask, Slot | None]:
    """Group the cards by a place, widen it to all that those groups explain, and group again."""
    near = free & grown(seed, 2 * REACH + 1)
    field = mask = seed
    for round_ in range(len(PLAYS_PX)):
        crops = stack.crops(mask)
        apart = distances(crops, crops, mask, PLAYS_PX[round_])
        apart = np.minimum(apart, apart.T)
        last = round_ == len(PLAYS_PX) - 1
        noise = float(np.quantile(np.where(strangers, apart, 1).min(axis=1), 0.3))
        groups = _clusters(apart, np.clip(NOISE_TIMES * noise, *SAME_PRINT) if last else LIKE_PRINT)
        shared = [group for group in groups if strangers[np.ix_(group, group)].mean() > 0.2]
        if last:
            return field, _slot(mask, groups, shared, apart, strangers)
        if not shared or sum(map(len, shared)) < max(0.1 * len(apart), 3):
            break
        total, within = stack.told_by(shared)
        if len(shared) == 1 or 2 * sum(map(len, shared)) < len(apart):
            total = np.maximum(total, stack.told_by([range(len(apart))])[0])
        told = smooth(telling(total, within), 0.7) * near
        labels = cv2.connectedComponents((told > MIN_TELLING).view(np.uint8))[1]
        touching = labels[grown(field, 5) > 0]
        field = (np.isin(labels, touching) & (labels > 0)).view(np.uint8)
        if field.sum() < (MIN_AREA if round_ else 3):
            break
        mask = with_ground(field, within)
    return field, None


def _clusters(apart: Floats, limit: float) -> list[list[int]]:
    """Join the two likest groups until none are alike on average."""
    groups = [[card] for card in range(len(apart))]
    apart = apart + np.diag(np.full(len(apart), np.inf))
    while apart.min() < limit:
        one, other = divmod(int(apart.argmin()), len(groups))
        mine, theirs = len(groups[one]), len(groups[other])
        apart[one] = apart[:, one] = (mine * apart[one] + theirs * apart[other]) / (mine + theirs)
        apart[other] = apart[:, other] = np.inf
        groups[one], groups[other] = groups[one] + groups[other], []
    return sorted((sorted(group) for group in groups if group), key=len, reverse=True)


def _slot(
    mask: Mask, groups: list[list[int]], shared: list[list[int]], apart: Floats, strangers: Floats
) -> Slot | None:
    """None if the groups go by the cards' art, or differ by degrees as art does."""
    loners = [card for group in groups if group not in shared for card in group]
    bare = sorted(loners) if len(loners) > max(MANY_LONERS * len(apart), 4) else []
    groups = shared if bare else groups
    if not shared or not 1 < len(groups) + bool(bare) <= MAX_GROUPS or (bare and len(groups) > 6):
        return None
    same_art = ~strangers & ~np.eye(len(apart), dtype=bool)
    cards = [card for group in shared for card in group]
    if (
        same_art.sum() > 2 * len(apart)
        and (apart[cards][same_art[cards]] < LIKE_PRINT).mean() > 0.9
    ):
        return None
    within, gaps = [], []
    for group in shared:
        within += [np.median(apart[np.ix_(group, group)][strangers[np.ix_(group, group)]])] * len(
            group
        )
        gaps += np.delete(apart[group], group, axis=1).min(axis=1).tolist()
    if np.median(gaps) < max(MIN_GAP * np.median(within), (3 if bare else 0.5) * LIKE_PRINT):
        return None
    return Slot(mask, groups, bare)
