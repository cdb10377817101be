"""Whether a thing that reads as a die is one of a set, or half of a domino."""

from collections.abc import Sequence

from vision.dice.faces import Look
from vision.dice.surroundings import AWAY, DIE_AREA, SAME_PAINT, Surroundings
from vision.pixels import Pixels

OTHER_HALF = (0.27, 1.2)  # of a whole die's area; more of its colour is a table
BEYOND_A_DOMINO = 1.75  # in sizes from the middle of one half
RUNS_ON = 0.1  # of a whole die's area, so far out
SAME_SIZE = 1.1  # the ratio between dice of one set


def is_one_of_a_set(thing: Look, dice: Sequence[Look]) -> bool:
    """Whether at least two of the dice have the very size of this thing."""
    return sum(1 / SAME_SIZE < thing.spot.size / die.spot.size < SAME_SIZE for die in dice) >= 2


def is_half_of_a_domino(picture: Pixels, die: Look, plain: Sequence[Look]) -> bool:
    """Whether a die's body runs on beside it, where none of the `plain` dice lies."""
    around = Surroundings(picture, die, die.spot.size)
    body = around.away_from(plain, 0.8) & (AWAY > 0.62) & (around.unlike(around.body) < SAME_PAINT)
    if body[AWAY > BEYOND_A_DOMINO].sum() > RUNS_ON * DIE_AREA and is_one_of_a_set(die, plain):
        return False  # it lies beside a patch of table in its own colour
    return around.stands_out(around.body) and OTHER_HALF[0] < body.sum() / DIE_AREA < OTHER_HALF[1]
