"""Cards in groups by what they show at one place, given how unlike every two are there."""

from dataclasses import dataclass

import numpy as np

from vision.pixels import Floats, Mask

OTHER_PRINT = 0.015  # the least by which two figures differ
SPLIT_GAP = 3.0
MANY_LONERS = 0.25
MAX_ICON_KINDS = 4


@dataclass(frozen=True, eq=False)
class Slot:
    """Cards are numbered as in the stack. Those that are `bare` have only art or ground here."""

    mask: Mask
    groups: list[list[int]]
    bare: list[int]
    echo_of: "Slot | None" = None  # a neighbour whose groups, in order, show the same as these


def are_many(loners: int, cards: int) -> bool:
    """Whether so many cards are like no others at a place that they must be bare there."""
    return loners > max(MANY_LONERS * cards, 4)


def clusters(apart: Floats, limit: float, fewest: int = 1) -> list[list[int]]:
    """Join the two likest groups until none are alike on average."""
    groups = [[card] for card in range(len(apart))]
    apart = apart + np.diag(np.full(len(apart), np.inf))
    for _ in range(len(groups) - fewest):
        if apart.min() >= limit:
            break
        one, other = divmod(int(apart.argmin()), len(groups))
        mine, theirs = len(groups[one]), len(groups[other])
        apart[one] = apart[:, one] = (mine * apart[one] + theirs * apart[other]) / (mine + theirs)
        apart[other] = apart[:, other] = np.inf
        groups[one], groups[other] = groups[one] + groups[other], []
    return sorted((sorted(group) for group in groups if group), key=len, reverse=True)


def split_groups(groups: list[list[int]], apart: Floats, noise: float) -> list[list[int]]:
    """Each group in two wherever its halves clearly differ, as 6 and 8 do."""

    def parts(group: list[int]) -> list[list[int]]:
        own = apart[np.ix_(group, group)]
        halves = clusters(own, np.inf, fewest=2)
        if len(halves) < 2:
            return [group]
        within = [
            own[np.ix_(half, half)].sum() / max(len(half) ** 2 - len(half), 1) for half in halves
        ]
        if own[np.ix_(*halves)].mean() < max(SPLIT_GAP * max(min(within), noise), OTHER_PRINT):
            return [group]
        return [part for half in halves for part in parts([group[at] for at in half])]

    return [part for group in groups for part in parts(group)]
