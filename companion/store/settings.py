"""The settings file: commented TOML that people may edit, and whose comments we keep."""

import tomllib
from collections.abc import MutableMapping
from pathlib import Path
from typing import Annotated, Any, Literal

import tomlkit
from pydantic import ConfigDict, Field, ValidationError, ValidationInfo, field_validator

from companion.errors import BadInput, TooNew, clipped, first_fault
from companion.store.files import MEGABYTE, next_free, read_text, write_atomically
from companion.store.versions import refuse_newer
from companion.values import Record

VERSION = 1
MAX_BYTES = MEGABYTE // 4  # keeping the comments makes for a slow parser

_Pin = Annotated[int, Field(ge=0, le=27)]


class Pins(Record):
    model_config = ConfigDict(validate_default=True)

    next: _Pin = Field(17, description="BCM pin numbers. Wire each button from its pin to ground.")
    undo: _Pin = 27
    who: _Pin = 22
    led: _Pin = Field(23, description="Wire the LED through 330 ohms to ground.")

    @field_validator("*")
    @classmethod
    def _check(cls, pin: int, earlier: ValidationInfo) -> int:
        if taken := [name for name, its_pin in earlier.data.items() if its_pin == pin]:
            raise ValueError(f"each needs a pin of its own, and {taken[0]} has pin {pin} too")
        return pin


class Display(Record):
    rotation: Literal[0, 90, 180, 270] = Field(0, description="Degrees: 0, 90, 180 or 270.")
    dim_after_minutes: int = Field(10, ge=0, description="0 never dims the screen.")
    sound: bool = True


class HighTeasRules(Record):
    serve_twice_round: Literal[5, 6] = Field(6, description="When Serve Twice is lifted: 5 or 6.")
    captain_per_serve: bool = Field(
        False, description="A captain's reward for every serve, not one per player per round."
    )
    limits_in_last_round: bool = Field(True, description="Hand limits apply in round 9 too.")
    call_turns: bool = Field(
        False, description="Tap the pirates in ship order to have turns called."
    )


class DuelRules(Record):
    doubloon_pair: bool = Field(True, description="Two doubloons are a pair of any kind.")
    ghost_deserts: bool = Field(True, description="Desertion beats a lone ghost.")
    ghost_scores: bool = Field(True, description="At an early end the ghost scores 2, not 0.")


class Settings(Record):
    version: Literal[1] = Field(1, description="The format of this file. Leave it as it is.")
    camera: str = Field("auto", description='"auto", "none", "pi", "usb:0", or a video or photo.')
    mains_hz: Literal["auto", 50, 60] = Field(
        "auto", description='Cancels lamp flicker: 50, 60, or "auto" to go by the time zone.'
    )
    display: Display = Display()
    pins: Pins = Pins()
    high_teas: HighTeasRules = HighTeasRules()
    duel: DuelRules = DuelRules()


def load_settings(path: Path) -> Settings:
    """The stored settings, or the defaults if there are none. A broken file is BadInput."""
    return _read(path)[1]


def save_settings(path: Path, settings: Settings, before: Settings | None = None) -> None:
    """Write the settings into the file, around its comments.

    A key that is as it was `before` is left alone, as somebody may have edited it since. A broken
    file is kept beside the new one, and one from a later release is not touched.
    """
    try:
        text = _read(path)[0]
    except TooNew:
        return
    except BadInput:
        path.replace(next_free(lambda n: path.with_suffix(f".broken-{n}.toml"), Path.exists))
        text = ""
    document = tomlkit.parse(text)
    _fill(document, settings, before)
    write_atomically(path, tomlkit.dumps(document).encode())


def _read(path: Path) -> tuple[str, Settings]:
    try:
        text = read_text(path, MAX_BYTES) if path.exists() else ""
        values = tomllib.loads(f"{text}\n")  # tomlkit is a line or two out in its errors
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path.name}: {clipped(str(error), 200)}") from error
    if isinstance(version := values.get("version"), int):
        refuse_newer(version, VERSION, path.name)
    try:
        return text, Settings.model_validate(values)
    except ValidationError as error:
        line = _line_of(text, error.errors()[0]["loc"])
        raise BadInput(f"{path.name}, line {line}: {first_fault(error)}") from error


def _line_of(text: str, keys: tuple[int | str, ...]) -> int:
    """The line that sets a key, found by looking for its table and then the key itself."""
    paths = (line.split("=")[0].split("#")[0].split(".") for line in text.splitlines())
    names = [[name.strip(" \t[]\"'") for name in path] for path in paths]
    found = 0
    for key in keys:
        found = next((at for at in range(found, len(names)) if key in names[at]), found)
    return found + 1


def _fill(table: MutableMapping[str, Any], section: Record, before: Record | None) -> None:
    for name, field in type(section).model_fields.items():
        value, old = getattr(section, name), getattr(before, name, None)
        if isinstance(value, Record):
            _fill(table.setdefault(name, tomlkit.table()), value, old)
        elif name not in table and field.description:
            table[name] = tomlkit.item(value).comment(field.description)
        elif name not in table or value != old:
            table[name] = value
