"""The commands that the Dice screen sends, and the news that it hears."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from companion.commands import Command
from companion.dice.setup import DiceCount, Face, LeastHit, SeriesName, Tray
from companion.sightings import Die

_Place = Annotated[int, Field(ge=0, strict=True)]


class DiceCommand(Command):
    """A command for the log of rolls, and not for the game on the table."""


class DiceNext(DiceCommand):
    """The Next button: save, confirm, or go to whatever waits for a look."""


class DiceUndo(DiceCommand):
    """A request to back out of what is being done, or else to take back the latest change."""


class DiceRedo(DiceCommand):
    """A request to make the latest undone change again."""


class ShowRoll(DiceCommand):
    """A request to drop what is being done, and show the roll with this key or else the latest."""

    key: str | None = None


class BeginEntry(DiceCommand):
    """A request to enter a roll by touch."""


class EnterFace(DiceCommand):
    """One more die of the roll that is being entered."""

    face: Face


class PickDie(DiceCommand):
    """A tap on a die, which drops it from an entry or picks it to be corrected.

    The place after the last die stands for one that was missed.
    """

    at: _Place


class CorrectFace(DiceCommand):
    """The right face for the picked die."""

    face: Face


class MarkKept(DiceCommand):
    """Whether the picked die was kept from the throw before."""

    kept: bool


class RemoveDie(DiceCommand):
    """The word that the picked die is none."""


class RemoveRoll(DiceCommand):
    """The word that the roll on show was none."""


class CountLying(DiceCommand):
    """A request to log dice that were not seen being thrown."""


class ExpectDice(DiceCommand):
    count: DiceCount | None


class SetTray(DiceCommand):
    tray: Tray | None


class CountHits(DiceCommand):
    """A request to count the dice that show at least this face or, with None, to add them up."""

    on: LeastHit | None


class UseSeries(DiceCommand):
    """A request to roll on in this series or, with None, in a new one."""

    number: Annotated[int, Field(ge=1)] | None = None


class NameSeries(DiceCommand):
    """A name for the series in use. An empty one brings its number back."""

    name: SeriesName


class ForgetFace(DiceCommand):
    """A request to forget the taught face at this place."""

    at: _Place


@dataclass(frozen=True)
class DiceThrown:
    """The news of a roll. Its dice that are not among the `thrown` were kept."""

    dice: tuple[Die, ...]  # with the unread
    thrown: tuple[Die, ...]
    sure: bool


@dataclass(frozen=True)
class DiceLying:
    """The news of what lies at rest in the picture, thrown or not."""

    dice: tuple[Die, ...]


DiceNews = DiceThrown | DiceLying
