"""Things that the nets doubt, and that may be dice after all, to judge by the dice beside them."""

import statistics
from collections.abc import Sequence
from functools import cached_property

from vision.dice.faces import Look
from vision.dice.surroundings import OTHER_PAINT, SAME_PAINT, Surroundings, is_disc, is_square
from vision.pixels import Floats, Pixels

NOTICED_SCORE, FIRM_SCORE = 0.17, 0.28  # the finder's
FAINT, SLIGHT, FAIR, STRONG = 0.02, 0.1, 0.3, 0.75  # resemblances to a die
LIKELY = 0.75  # the chance of one face, or of a logo
LENGTHS = (0.4, 1.5)  # of what shows, as shares of a whole die's length
LENGTHS_WITH_COVER = (0.4, 1.9)  # the nets may take a fingertip for a part of the die under it
WHOLE_SIZES = (0.8, 1.45)  # of a whole die's size, with room for a halo of glare
NEARLY_WHOLE = 0.7
CUT_OFF, CLEAR_OF_EDGE = 0.5, 0.75  # in sizes from the picture's edge
BURNT_OUT = 245  # the level in every colour
ALIKE_SHARE = 0.35  # of the middle of a thing, in a die's colour


def suspects(
    picture: Pixels, things: Sequence[tuple[float, Look]], dice: Sequence[Look]
) -> list[Look]:
    """The things that may be dice. Each comes with the finder's score for it."""
    if not things or not dice:
        return []
    found = _FoundDice(picture, dice)
    return [
        thing
        for score, thing in things
        if found.could_be_featureless(thing, score)
        or found.could_be_another(thing, score)
        or found.could_be_covered(thing, score)
    ]


class _FoundDice:
    """The dice that were found, which say how large another would be, and of what colour."""

    def __init__(self, picture: Pixels, dice: Sequence[Look]) -> None:
        self._picture, self._dice = picture, dice
        self._size = statistics.median(die.spot.size for die in dice)
        self._lengths = [_length(die) for die in dice]

    def could_be_featureless(self, thing: Look, score: float) -> bool:
        """Whether it could be a whole die with a logo, in glare, or with pips too dark to see."""
        whole = WHOLE_SIZES[0] < thing.spot.size / self._size < WHOLE_SIZES[1]
        noticed = score > NOTICED_SCORE and thing.resemblance > FAINT and thing.is_unreadable > 0.5
        if not (whole and noticed and self._from_edge(thing) > CLEAR_OF_EDGE):
            return False
        around, marked = self._around(thing), thing.is_marked > LIKELY
        enough = SLIGHT if marked or around.body.min() > BURNT_OUT else FAIR
        if score > FIRM_SCORE and thing.resemblance > enough:
            return True
        lump = around.lump(around.unlike(around.body) < SAME_PAINT)
        if lump is None or not around.stands_out(around.body):
            return False
        return marked or (thing.resemblance > SLIGHT and is_square(lump))

    def could_be_another(self, thing: Look, score: float) -> bool:
        """Whether it has a clear face, is a sliver at the edge, or a lump in a die's colour."""
        like_a_die = thing.resemblance > FAINT or self._from_edge(thing) < CUT_OFF
        if not (score > NOTICED_SCORE and like_a_die and self._is_sized(thing, LENGTHS)):
            return False
        around = self._around(thing)
        body = max(self._bodies, key=around.share_of)
        alike = around.share_of(body) > ALIKE_SHARE
        clear = thing.faces.max() > LIKELY and thing.is_unreadable < 0.5
        enough = (FAINT if alike else FAIR) if clear else STRONG
        if thing.spot.size > NEARLY_WHOLE * self._size and thing.resemblance > enough:
            return True
        if around.is_sliver():
            return True
        if not (alike and thing.resemblance > FAINT and around.stands_out(body)):
            return False
        lump = around.lump(around.unlike(body) < OTHER_PAINT)
        return lump is not None and (thing.resemblance > FAIR or not is_disc(lump))

    def could_be_covered(self, thing: Look, score: float) -> bool:
        """Whether it could be a die of any colour under a finger or a card."""
        return (
            thing.resemblance > FAINT
            and self._from_edge(thing) > CUT_OFF
            and self._is_sized(thing, LENGTHS_WITH_COVER)
            and self._around(thing).peeps_out(self._dice, only_skin=score < NOTICED_SCORE)
        )

    @cached_property
    def _bodies(self) -> list[Floats]:
        return [Surroundings(self._picture, die, die.spot.size).body for die in self._dice]

    def _around(self, thing: Look) -> Surroundings:
        return Surroundings(self._picture, thing, self._size)

    def _from_edge(self, thing: Look) -> float:
        (x, y, _), (height, width) = thing.spot, self._picture.shape[:2]
        return float(min(x, y, width - x, height - y) / self._size)

    def _is_sized(self, thing: Look, shares: tuple[float, float]) -> bool:
        return any(shares[0] < _length(thing) / length < shares[1] for length in self._lengths)


def _length(look: Look) -> float:
    return max(look.width, look.height)
