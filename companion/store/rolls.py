"""The Dice screen's rolls and set-up as they are stored, and the rolls as CSV."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AwareDatetime, Field, ValidationError, model_validator

from companion.dice.rolls import FACES, MOST_DICE, LoggedDie, LoggedRoll, Status
from companion.errors import BadInput, first_fault
from companion.language import _
from companion.store.files import free_path, write_atomically
from companion.store.journal import Journal
from companion.values import Record

SETUP_MEMO = "dice"
COLUMNS = ("series", "roll", "time", "dice", "faces", "total", "status", "kept", "read")
_MOST_STORED_DICE = 100  # more than the reader reports

_Face = Annotated[int, Field(ge=FACES[0], le=FACES[-1])]
_Count = Annotated[int, Field(ge=1, le=MOST_DICE)]
_Share = Annotated[float, Field(ge=0, le=1)]


class Tray(Record):
    """In shares of the picture, so that it outlives a change of resolution."""

    left: _Share
    top: _Share
    right: _Share
    bottom: _Share


class DiceSetup(Record):
    version: Literal[1] = 1
    series: int = Field(1, ge=1)  # the one that new rolls join
    expected: _Count | None = None
    tray: Tray | None = None


class StoredRoll(Record):
    version: Literal[1]
    series: int = Field(ge=1)
    time: AwareDatetime
    faces: tuple[_Face, ...] = Field(min_length=1, max_length=_MOST_STORED_DICE)
    status: Status
    kept: tuple[int, ...] = ()  # places in `faces`, from 0
    read: tuple[_Face, ...] = ()
    expected: _Count | None = None
    removed: bool = False

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.kept and not set(self.kept) <= set(range(len(self.faces))):
            raise ValueError(_("a kept die is not among the faces"))
        return self


def encode_roll(roll: LoggedRoll) -> str:
    return StoredRoll(
        version=1,
        series=roll.series,
        time=roll.time,
        faces=roll.faces,
        status=roll.status,
        kept=tuple(at for at, die in enumerate(roll.dice) if die.kept),
        read=roll.read,
        expected=roll.expected,
        removed=roll.removed,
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
    return LoggedRoll(key, stored.series, stored.time, _dice(stored.faces, stored.kept), *facts)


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
def _dice(faces: tuple[int, ...], kept: tuple[int, ...]) -> tuple[LoggedDie, ...]:
    return tuple(LoggedDie(face, at in kept) for at, face in enumerate(faces))


def roll_rows(rolls: Iterable[LoggedRoll]) -> Iterator[dict[str, object]]:
    """A value for each of `COLUMNS`. Rolls that were taken back are left out."""
    numbers: Counter[int] = Counter()
    for roll in (roll for roll in rolls if not roll.removed):
        numbers[roll.series] += 1
        yield {
            "series": roll.series,
            "roll": numbers[roll.series],
            "time": roll.time.isoformat(timespec="seconds"),
            "dice": len(roll.dice),
            "faces": sorted(roll.faces),
            "total": roll.total,
            "status": roll.status,
            "kept": sorted(die.face for die in roll.dice if die.kept),
            "read": sorted(roll.read),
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
        cells = ("+".join(map(str, v)) if isinstance(v, list) else str(v) for v in row.values())
        yield ",".join(cells) + "\n"


def export_rolls(rolls: Iterable[LoggedRoll], folder: Path, now: datetime) -> Path:
    """Save the CSV under a name that is not yet taken. Raises OSError."""
    path = free_path(folder / f"rolls-{now:%Y-%m-%d}.csv")
    write_atomically(path, (line.encode() for line in csv_lines(rolls)))
    return path
