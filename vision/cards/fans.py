"""Which cards lie together as a fan, and which of them is on top."""

from collections.abc import Sequence
from itertools import combinations, pairwise
from math import dist, hypot

import numpy as np

from companion.sightings import Doubt, DoubtCode
from vision import layout
from vision.cards.outlines import Outline

IN_LINE_MM = 23.0  # cards less than this far apart sideways are one fan
APART_MM = 33.0  # and more than this are neighbours, even if they overlap
MIN_STEP_MM = 9.0  # how much lower the next card of a fan must lie
MAX_STEP_MM = 66.0  # any lower, and it may be another dish that touches this one
CLEAR_STEP_MM = 85.0
STICKER_PLAY_MM = layout.CARD_SIZE_MM[0] - layout.CARD_MARKER_MM
REACH_MM = hypot(APART_MM, CLEAR_STEP_MM)
MAX_TWIST_DEG = 35.0
CROSSING_MM2 = 0.3 * layout.CARD_SIZE_MM[0] * layout.CARD_SIZE_MM[1]
MIN_OVERLAP_MM2 = 0.15 * layout.CARD_SIZE_MM[0] * layout.CARD_SIZE_MM[1]

Fan = tuple[Outline, ...]  # from the card at the bottom of the pile to the top card


def fan_out(cards: Sequence[Outline]) -> tuple[list[Fan], list[Doubt]]:
    """Sort cards into fans, left to right, by where they lie relative to each other."""
    piles = {card: [card] for card in cards}
    unsure: list[tuple[Outline, Outline]] = []
    for one, other in combinations(cards, 2):
        if dist(one.centre, other.centre) > REACH_MM:
            continue
        sideways, step = (abs(mm) for mm in _offset(one, other))
        if one.by_print and other.by_print and not one.overlap_mm2(other.corners()):
            continue  # small cards lie closer together
        if _twist_deg(one, other) > MAX_TWIST_DEG:
            if one.overlap_mm2(other.corners()) > CROSSING_MM2:
                unsure.append((one, other))
        elif sideways < IN_LINE_MM and step < MAX_STEP_MM:
            if piles[one] is not piles[other]:
                joined = piles[one] + piles[other]
                piles.update(dict.fromkeys(joined, joined))
        elif (sideways < APART_MM and step < CLEAR_STEP_MM) or _might_fan(
            one, other, sideways, step
        ):
            unsure.append((one, other))

    fans = [_in_order(pile) for pile in {id(pile): pile for pile in piles.values()}.values()]
    fans.sort(key=lambda fan: sum(card.centre[0] for card in fan) / len(fan))
    doubts = [_doubt("unclear-group", b) for a, b in unsure if piles[a] is not piles[b]]
    doubts += [_doubt("unclear-group", c) for fan in fans if fan[1:] for c in fan if c.guessed]
    doubts += [_doubt("unclear-group", fan[-1]) for fan in fans if fan[-1].covered]
    doubts += [
        _doubt("unclear-order", upper)
        for fan in fans
        for under, upper in pairwise(fan)
        if not _lies_on(upper, under)
    ]
    return fans, doubts


def _might_fan(one: Outline, other: Outline, sideways: float, step: float) -> bool:
    """With its edges unseen, a card could lie anywhere to either side of its sticker."""
    return (one.guessed or other.guessed) and sideways < STICKER_PLAY_MM and step > MIN_STEP_MM


def _in_order(pile: Sequence[Outline]) -> Fan:
    if all(card.by_print for card in pile):
        return tuple(sorted(pile, key=lambda card: -(card.depth or 0)))
    down = np.sum([card.down for card in pile], axis=0)
    return tuple(sorted(pile, key=lambda card: down @ card.head))


def _lies_on(upper: Outline, under: Outline) -> bool:
    """A marker seen within another card's outline proves that its own card is on top."""
    if upper.by_print and under.by_print:  # each was proved with the one before it as its cover
        return upper.overlap_mm2(under.corners()) > MIN_OVERLAP_MM2
    sideways, _ = _offset(under, upper)
    step = under.step_to(upper)
    return abs(sideways) < IN_LINE_MM and step > MIN_STEP_MM and under.holds(upper.marker_mm, 3)


def _offset(one: Outline, other: Outline) -> tuple[float, float]:
    """How far the other card lies across and down from this one, along their shared axis."""
    (x, y), (down_x, down_y) = (
        (other.centre - one.centre).tolist(),
        (one.down + np.copysign(1, one.down @ other.down) * other.down).tolist(),
    )
    length = max(hypot(down_x, down_y), 1e-6)
    return (x * down_y - y * down_x) / length, (x * down_x + y * down_y) / length


def _twist_deg(one: Outline, other: Outline) -> float:
    twist = abs((one.angle_deg - other.angle_deg + 180) % 360 - 180)
    return min(twist, 180 - twist) if one.by_print and other.by_print else twist


def _doubt(code: DoubtCode, card: Outline) -> Doubt:
    return Doubt(code, card.marker.x_mm, card.marker.y_mm)
