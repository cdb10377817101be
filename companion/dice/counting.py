"""What the dice of one roll come to: a total or hits, and counts by face and colour."""

from collections import Counter
from collections.abc import Sequence

from companion.dice.rolls import UNREAD, LoggedDie

MIXED = "mixed"  # stands for the colours that have no group of their own


def result(dice: Sequence[LoggedDie], hits_on: int | None) -> int:
    """The total or, with `hits_on`, how many dice show at least that face."""
    return sum(die.face >= hits_on if hits_on else die.face for die in dice)


def in_order(dice: Sequence[LoggedDie]) -> list[tuple[int, LoggedDie]]:
    """Each die with its place in the roll, from low to high, and the unread last."""
    return sorted(enumerate(dice), key=lambda one: (one[1].face == UNREAD, one[1].face))


def by_color(dice: Sequence[LoggedDie], most: int) -> dict[str, list[LoggedDie]]:
    """The dice in at most so many groups, by name. There are none if all have one colour."""
    counts = Counter(die.color for die in dice if die.color)
    if len(counts) < 2:
        return {}
    fits = len({die.color for die in dice}) <= most
    named = sorted(color for color, _count in counts.most_common(most if fits else most - 1))
    groups = {color: [die for die in dice if die.color == color] for color in named}
    rest = [die for die in dice if die.color not in named]
    return groups | {MIXED: rest} if rest else groups
