"""The choices on the Dice screen that are remembered."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from companion.dice.rolls import FACES, MOST_DICE
from companion.game import MAX_NAME_LENGTH
from companion.values import Record

SETUP_MEMO = "dice"

Face = Annotated[int, Field(ge=FACES[0], le=FACES[-1])]
DiceCount = Annotated[int, Field(ge=1, le=MOST_DICE)]
LeastHit = Annotated[int, Field(ge=FACES[1], le=FACES[-1])]
SeriesName = Annotated[str, Field(max_length=MAX_NAME_LENGTH)]
_Share = Annotated[float, Field(ge=0, le=1)]


class Tray(Record):
    """A tray is held in shares of the picture, so that it outlives a change of resolution."""

    left: _Share
    top: _Share
    right: _Share
    bottom: _Share


class DiceSetup(Record):
    """Version 2 adds `hits_on` and `names`, and expects up to 40 dice in place of 10."""

    version: Annotated[Literal[1, 2], AfterValidator(lambda _read: 2)] = 2
    series: int = Field(1, ge=1)  # the one that new rolls join
    expected: DiceCount | None = None
    tray: Tray | None = None
    hits_on: LeastHit | None = None  # the lowest face that is a hit; None shows the total
    names: dict[int, SeriesName] = Field(default_factory=dict)  # by the series' number
