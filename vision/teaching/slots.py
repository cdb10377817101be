"""Finding the slots of cards that nobody has described: places where they differ in a few ways."""

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from vision.cards.prints.layers import CELL_PX, smooth
from vision.cards.prints.stack import FLAT, PLAY_PX, SHRINK, Stack, distances, telling, with_ground
from vision.pixels import Floats, Mask, grown
from vision.teaching.groups import MAX_ICON_KINDS, Slot, are_many, clusters, split_groups
from vision.teaching.on_art import is_on_art, slots_on_art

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
ISLAND_PX, ISLAND_RISE = 9, 1.0  # in a stack's pixels, and in log variance
FINGER_PX = 5
ECHO_GAP = 8  # the most between two icons of a row, in a stack's pixels
ECHO_PRINT = 0.15
ROW_SPREAD = 0.2  # of the variance in a slot, for the print beside it to differ too
ROW_THICKNESS_PX = 18  # about 12 mm
ROW_LEFT_OUT = 0.15


def find_slots(stack: Stack) -> list[Slot]:
    strangers, taken = _strangers(stack), np.zeros_like(stack.inside)
    slots = [*_slots_by(_promise(stack, strangers), stack, strangers, taken)]
    for mask in islands(stack):
        if not (mask & taken).any() and (slot := _grouped(stack, mask, strangers)):
            slots.append(slot)
            taken |= grown(mask, 5)
    slots = [_split(stack, slot) for slot in slots]
    slots += [echo for slot in slots for echo in _echoes(stack, slot, taken)]
    return _with_whole_rows(stack, slots)


def slots_at(stack: Stack, across: float, down: float) -> list[Slot]:
    """The slot at a place that surely has one, and the others of its row. A finger is not exact."""
    height, width = stack.inside.shape
    finger = np.zeros_like(stack.inside)
    x, y = (int(np.clip(s * n, CELL_PX, n - CELL_PX)) for s, n in ((across, width), (down, height)))
    cv2.circle(finger, (x, y), FINGER_PX, (1,), -1)
    finger &= stack.inside
    strangers = _strangers(stack)
    at = (SHRINK * x, SHRINK * y)
    if is_on_art(stack, strangers, at) and (row := slots_on_art(stack, strangers, at)):
        return row
    promise = _promise(stack, strangers) + MIN_PROMISE
    promise *= cv2.resize(finger, promise.shape[::-1], interpolation=cv2.INTER_NEAREST)
    slot = next(_slots_by(promise, stack, strangers, np.zeros_like(finger)), None)
    if slot is None:
        touched = [mask for mask in islands(stack) if (mask & finger).any()]
        mask = max(touched, key=lambda mask: (mask & finger).sum(), default=finger)
        slot = _finely_grouped(stack, mask)
    slot = _split(stack, slot)
    return _with_whole_rows(stack, [slot, *_echoes(stack, slot, slot.mask.copy())])


def islands(stack: Stack) -> Iterator[Mask]:
    """The small places where cards differ amid ground that they share, as a thin figure's does."""
    spread = np.log(stack.tones.var(axis=0).sum(axis=2) + FLAT**2 / 4)
    above = cv2.morphologyEx(spread, cv2.MORPH_TOPHAT, np.ones((ISLAND_PX,) * 2, np.uint8))
    joined = cv2.morphologyEx(
        (above > ISLAND_RISE) & stack.inside, cv2.MORPH_CLOSE, np.ones((2, 2), np.uint8)
    )
    count, labels, boxes, _ = cv2.connectedComponentsWithStats(joined)
    for label in range(1, count):
        *_, width, height, area = boxes[label]
        if area >= MIN_AREA and max(width, height) <= 2 * ISLAND_PX:
            yield (labels == label).view(np.uint8)


def _with_whole_rows(stack: Stack, slots: list[Slot]) -> list[Slot]:
    """Make one slot of a row that the slots cover only in part.

    A centred row has its icons in other places for each count, so only the whole row tells them.
    """
    spread = stack.tones.var(axis=0).sum(axis=2)
    for slot in [slot for slot in slots if slot.echo_of is None]:
        row = _row_through(spread, slot.mask) & stack.inside
        within = [other for other in slots if (other.mask & row).any()]
        covered = grown(np.maximum.reduce([slot.mask, *(other.mask for other in within)]), 3)
        if slot in slots and (row > covered).sum() > ROW_LEFT_OUT * row.sum():
            whole = _finely_grouped(stack, grown(row, 3) & stack.inside)
            kept = (one for one in slots if one not in within and one.echo_of not in within)
            slots = [*kept, _split(stack, whole)]
    return slots


def _row_through(spread: Floats, mask: Mask) -> Mask:
    """The band of differing print that a slot lies in, if plain ground runs all round it."""
    differing = (spread > ROW_SPREAD * np.quantile(spread[mask > 0], 0.75)).view(np.uint8)
    joined = cv2.morphologyEx(differing, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    labels = cv2.connectedComponents(joined)[1]
    row = (np.isin(labels, labels[mask > 0]) & (labels > 0)).view(np.uint8)
    thickness, length = sorted(cv2.boundingRect(row)[2:])
    return row * np.uint8(ROW_THICKNESS_PX >= thickness < length / 2)


def _finely_grouped(stack: Stack, mask: Mask) -> Slot:
    """The slot at a place that surely has one. Many small groups only mean more questions."""
    return Slot(mask, clusters(apart_within(stack, mask, PLAY_PX), SAME_PRINT[0]), [])


def _split(stack: Stack, slot: Slot) -> Slot:
    apart = apart_within(stack, slot.mask, PLAYS_PX[-1])
    noise = float(np.median(np.sort(apart, axis=1)[:, 1]))
    return replace(slot, groups=split_groups(slot.groups, apart, noise))


def _slots_by(promise: Floats, stack: Stack, strangers: Floats, taken: Mask) -> Iterator[Slot]:
    """Try the most promising cells in turn. What a slot covers is marked in `taken`."""
    side = CELL_PX // SHRINK
    for _ in range(MAX_SEEDS):
        _, best, _, (x, y) = cv2.minMaxLoc(promise)
        if best < MIN_PROMISE:
            return
        seed = np.zeros_like(taken)
        seed[y * side : (y + 1) * side, x * side : (x + 1) * side] = 1
        field, slot = _slot_at(stack, seed, stack.inside & ~taken, strangers)
        spent = field if slot is None else grown(field, 5)
        cells = cv2.resize(spent * 255, promise.shape[::-1], interpolation=cv2.INTER_AREA)
        promise[cells > 100] = 0
        promise[y - 1 : y + 2, x - 1 : x + 2] *= 0.6
        promise[y, x] = 0
        if slot is not None:
            taken |= spent
            yield slot


def _echoes(stack: Stack, slot: Slot, taken: Mask) -> Iterator[Slot]:
    """The slots in line with one, where some cards have its symbols again and the others art."""
    if len(slot.groups) > MAX_ICON_KINDS:
        return
    crops = stack.crops(slot.mask)
    symbols = np.array([np.median(crops[group], axis=0) for group in slot.groups])
    for axis, way in ((1, 1), (1, -1), (0, 1), (0, -1)):
        mask, size = slot.mask, cv2.boundingRect(slot.mask)[3 - axis]
        while True:
            steps = range(round(0.7 * size), size + ECHO_GAP, PLAY_PX - 1)
            moved = (np.roll(mask, way * step, axis) for step in steps)
            tried = [
                (own, distances(stack.crops(own), symbols, own))
                for own in moved
                if (own <= stack.inside).all() and (own & taken).sum() < 0.3 * own.sum()
            ]
            if not tried:
                break
            mask, apart = max(tried, key=lambda one: (ECHO_PRINT - one[1]).clip(0).sum())
            if apart.min() > LIKE_PRINT:
                break
            likest = np.where(apart.min(axis=1) < ECHO_PRINT, apart.argmin(axis=1), -1)
            *groups, bare = (
                np.flatnonzero(likest == at).tolist() for at in (*range(len(symbols)), -1)
            )
            taken |= mask
            yield Slot(mask, groups, bare, slot)


def apart_within(stack: Stack, mask: Mask, play_px: int) -> Floats:
    """How unlike every two cards of a stack are within a mask."""
    crops = stack.crops(mask)
    apart = distances(crops, crops, mask, play_px)
    both_ways: Floats = np.minimum(apart, apart.T)
    return both_ways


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
    for round_, play_px in enumerate(PLAYS_PX[:-1]):
        apart = apart_within(stack, mask, play_px)
        shared = _shared(clusters(apart, LIKE_PRINT), strangers)
        if not shared or sum(map(len, shared)) < max(0.1 * len(apart), 3):
            return field, None
        total, within = stack.told_by(shared)
        if len(shared) == 1 or 2 * sum(map(len, shared)) < len(apart):
            total = np.maximum(total, stack.told_by([range(len(apart))])[0])
        told = smooth(telling(total, within), 0.7) * near
        labels = cv2.connectedComponents((told > MIN_TELLING).view(np.uint8))[1]
        touching = labels[grown(field, 5) > 0]
        field = (np.isin(labels, touching) & (labels > 0)).view(np.uint8)
        if field.sum() < (MIN_AREA if round_ else 3):
            return field, None
        mask = with_ground(field, within)
    return field, _grouped(stack, mask, strangers)


def _grouped(stack: Stack, mask: Mask, strangers: Floats) -> Slot | None:
    apart = apart_within(stack, mask, PLAYS_PX[-1])
    noise = float(np.quantile(np.where(strangers, apart, 1).min(axis=1), 0.3))
    groups = clusters(apart, np.clip(NOISE_TIMES * noise, *SAME_PRINT))
    return _slot(mask, groups, _shared(groups, strangers), apart, strangers)


def _shared(groups: list[list[int]], strangers: Floats) -> list[list[int]]:
    """The groups whose cards have more than their art in common."""
    return [group for group in groups if strangers[np.ix_(group, group)].mean() > 0.2]


def _slot(
    mask: Mask, groups: list[list[int]], shared: list[list[int]], apart: Floats, strangers: Floats
) -> Slot | None:
    """None if the groups go by the cards' art, or differ by degrees as art does."""
    loners = [card for group in groups if group not in shared for card in group]
    bare = sorted(loners) if are_many(len(loners), len(apart)) else []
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
