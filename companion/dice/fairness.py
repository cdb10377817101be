"""Whether the faces have come up too unevenly to be chance.

People look at the verdict after every roll, and a chi-squared test that is asked so often will
sooner or later accuse fair dice. This one weighs how likely the faces are from uneven dice against
fair ones. For fair dice that ratio is a martingale, so the chance that it *ever* reaches
`DAMNING_ODDS` is at most one in `DAMNING_ODDS` (Ville's inequality).

The price is that a slight bias takes many rolls: a face stands out at 45% of 60 dice, 24.8% of 600
and 19.1% of 6,000. All dice of a series are pooled, and the order of the rolls is ignored.
"""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, lgamma, log
from statistics import fmean
from typing import Literal

from companion.dice.rolls import FACES

FEWEST_DICE = 60  # ten for each face
DAMNING_ODDS = 100
FAIR_SHARE = 1 / len(FACES)
# The uneven dice are drawn from Dirichlet distributions: from grossly loaded to very nearly fair.
_CONCENTRATIONS = (1, 10, 100, 1000)


@dataclass(frozen=True)
class Fairness:
    """`face` is the furthest from its fair share, and `share` is how often it came up.

    With no sign of bias, `telling_share` is how often one face would have had to come up, the
    others being level, for the test to notice. No verdict says that the dice are fair.
    """

    verdict: Literal["too-few", "no-sign", "uneven"]
    dice: int
    face: int = 0
    share: float = 0.0
    telling_share: float = 0.0


def judge_fairness(counts: Sequence[int]) -> Fairness:
    """`counts` has how many thrown dice showed each face, from 1 to 6."""
    dice = sum(counts)
    if dice < FEWEST_DICE:
        return Fairness("too-few", dice)
    face = max(FACES, key=lambda face: abs(counts[face - 1] - dice * FAIR_SHARE))
    share = counts[face - 1] / dice
    if _is_damning(counts):
        return Fairness("uneven", dice, face, share)
    return Fairness("no-sign", dice, face, share, _telling_count(dice) / dice)


def log_odds_of_bias(counts: Sequence[float]) -> float:
    dice, sides = sum(counts), len(FACES)
    ratios = [
        sum(lgamma(weight + count) - lgamma(weight) for count in counts)
        - (lgamma(sides * weight + dice) - lgamma(sides * weight))
        - dice * log(FAIR_SHARE)
        for weight in _CONCENTRATIONS
    ]
    largest = max(ratios)  # taken out first, or loaded dice would overflow
    return largest + log(fmean(exp(ratio - largest) for ratio in ratios))


def _is_damning(counts: Sequence[float]) -> bool:
    return log_odds_of_bias(counts) >= log(DAMNING_ODDS)


def _telling_count(dice: int) -> int:
    others = len(FACES) - 1

    def tells(count: int) -> bool:
        return _is_damning([count, *[(dice - count) / others] * others])

    return bisect_left(range(dice + 1), True, lo=dice // len(FACES), key=tells)
