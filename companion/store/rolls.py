"""The Dice screen's rolls as they are stored, and the rolls as CSV."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from functools import lru_cache
from itertools import chain, islice, zip_longest
from operator import attrgetter
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AwareDatetime, Field, ValidationError, model_validator

from companion.dice.rolls import FACES, MOST_LOGGED_DICE, UNREAD, LoggedDie, LoggedRoll, Status
from companion.dice.setup import DiceCount, Face
from companion.errors import BadInput, first_fault
from companion.language import _
from companion.sightings import DIE_COLORS
from companion.store.files import free_path, write_atomically
from companion.store.journal import Journal
from companion.values import Record

COLUMNS = ("series", "roll", "time", "dice", "faces", "total", "status", "kept", "read")

_FaceOrUnread = Annotated[int, Field(ge=UNREAD, le=FACES[-1])]


class StoredRoll(Record):
    """Version 2 adds `colors` and the face 0 of an unread die, and may expect 40 dice."""

    version: Literal[1, 2]
    series: int = Field(ge=1)
    time: AwareDatetime
    faces: tuple[_FaceOrUnread, ...] = Field(min_length=1, max_length=MOST_LOGGED_DICE)
    status: Status
    kept: tuple[int, ...] = ()  # places in `faces`, from 0
    read: tuple[Face, ...] = ()
    expected: DiceCount | None = None
    removed: bool = False
    colors: tuple[str, ...] = ()  # of each die, or of none

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.kept and not set(self.kept) <= set(range(len(self.faces))):
            raise ValueError(_("a kept die is not among the faces"))
        if UNREAD in self.faces and self.status != "unsure":
            raise ValueError(_("a roll with an unread die has to be unsure"))
        if self.colors and (
            len(self.colors) != len(self.faces) or not set(self.colors) <= {"", *DIE_COLORS}
        ):
            raise ValueError(_("the colours are not those of the dice"))
        return self


def encode_roll(roll: LoggedRoll) -> str:
    colors = tuple(die.color for die in roll.dice)
    return StoredRoll(
        version=2,
        series=roll.series,
        time=roll.time,
        faces=tuple(die.face for die in roll.dice),
        status=roll.status,
        kept=tuple(at for at, die in enumerate(roll.dice) if die.kept),
        read=roll.read,
        expected=roll.expected,
        removed=roll.removed,
        colors=colors if any(colors) else (),
    ).model_dump_json(exclude_defaults=True)


def decode_roll(number: int, key: str, body: str) -> LoggedRoll | BadInput:
    """The stored roll with this number, or why it cannot be read."""
    try:
        stored = StoredRoll.model_validate_json(body, strict=True)
    except ValidationError as error:
        return BadInput(
            _("stored roll {number}: {cause}").format(number=number, cause=first_fault(error))
        )
    facts = (stored.status, stored.read, stored.expected, stored.removed)
    dice = _dice(stored.faces, stored.kept, stored.colors)
    return LoggedRoll(key, stored.series, stored.time, dice, *facts)


def stored_rolls(
    journal: Journal, unsaved: Mapping[str, str] | None = None
) -> Iterator[LoggedRoll | BadInput]:
    """Every roll, oldest first and one at a time, as it will be once the `unsaved` are written."""
    waiting, place = dict(unsaved or {}), 0
    for place, key, body in journal.placed_rolls():
        yield decode_roll(place, key, waiting.pop(key, body))
    for number, (key, body) in enumerate(waiting.items(), place + 1):
        yield decode_roll(number, key, body)


@lru_cache(maxsize=2048)  # rolls repeat, so a long log shares most of its dice
def _dice(
    faces: tuple[int, ...], kept: tuple[int, ...], colors: tuple[str, ...]
) -> tuple[LoggedDie, ...]:
    painted = zip_longest(faces, colors, fillvalue="")
    return tuple(
        LoggedDie(int(face), at in kept, color) for at, (face, color) in enumerate(painted)
    )


def roll_rows(rolls: Iterable[LoggedRoll]) -> Iterator[dict[str, object]]:
    """A value for each of `COLUMNS`, and more for JSON. Rolls that were taken back are left out."""
    numbers: Counter[int] = Counter()
    throws: Counter[int] = Counter()
    for roll in (roll for roll in rolls if not roll.removed):
        numbers[roll.series] += 1
        throws[roll.series] = throws[roll.series] + 1 if roll.kept_count else 1
        known = sorted((die for die in roll.dice if die.face != UNREAD), key=attrgetter("face"))
        yield {
            "series": roll.series,
            "roll": numbers[roll.series],
            "time": roll.time.isoformat(timespec="seconds"),
            "dice": len(roll.dice),
            "faces": [die.face for die in known],
            "total": roll.total,
            "status": roll.status,
            "kept": [die.face for die in known if die.kept],
            "read": sorted(roll.read),
            "colors": [die.color or None for die in known],
            "unread": len(roll.dice) - len(known),
            "throw": throws[roll.series],
        }


def csv_lines(rolls: Iterable[LoggedRoll]) -> Iterator[str]:
    """Faces are joined by +, because a spreadsheet takes 3-5 and 3 5 6 for dates.

    No value needs quoting, as each is a number, a time or a status. The heading waits for the
    first row, so that a log which cannot be opened prints nothing.
    """
    rows = roll_rows(rolls)
    first = list(islice(rows, 1))
    yield ",".join(COLUMNS) + "\n"
    for row in chain(first, rows):
        values = (row[column] for column in COLUMNS)
        cells = ("+".join(map(str, v)) if isinstance(v, list) else str(v) for v in values)
        yield ",".join(cells) + "\n"


def export_rolls(rolls: Iterable[LoggedRoll], folder: Path, now: datetime) -> Path:
    """Save the CSV under a name that is not yet taken. Raises OSError."""
    path = free_path(folder / f"rolls-{now:%Y-%m-%d}.csv")
    write_atomically(path, (line.encode() for line in csv_lines(rolls)))
    return path
