"""The totals that fair dice give."""

from collections import Counter
from collections.abc import Mapping
from functools import cache

from companion.dice.rolls import FACES


@cache
def ways(dice: int) -> Mapping[int, int]:
    """In how many ways so many dice make each total, lowest total first."""
    if dice == 0:
        return {0: 1}
    made: Counter[int] = Counter()
    for total, count in ways(dice - 1).items():
        made.update({total + face: count for face in FACES})
    return made


def expected_spread(dice: int, rolls: int) -> dict[int, float]:
    """How often each total comes up, on average, in so many rolls of fair dice."""
    outcomes: int = len(FACES) ** dice
    return {total: rolls * count / outcomes for total, count in ways(dice).items()}
