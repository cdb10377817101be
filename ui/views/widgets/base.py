"""What all widgets have: a size, a name, and a form in JSON."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from typing import Any, ClassVar, TypedDict

from pydantic_core import to_jsonable_python


class Sizing(TypedDict, total=False):
    """The options that every widget takes, for functions that pass them on."""

    w: float | None
    h: float | None
    grow: float
    name: str | None
    opacity: float


@dataclass(kw_only=True)
class Widget:
    """A part of a view. A bare one is empty space.

    A widget has a fixed width `w` or height `h` in design pixels, or else takes its share, `grow`,
    of what is left. Fields that are not compared, such as a key's action, stay out of the JSON too.
    """

    kind: ClassVar[str] = "space"
    w: float | None = None
    h: float | None = None
    grow: float = 1
    most_h: float | None = None  # a widget with a share of a column takes no more than this
    name: str | None = None  # what the widget is, whatever it says in whichever language
    label: str | None = None  # what a screen reader says of a widget that shows no words
    opacity: float = 1
    appears_after_s: float = 0
    target: str | None = None  # what a tap on it is sent as; None if it takes no taps

    def walk(self) -> Iterator["Widget"]:
        """Yield this widget and all within it, in reading order."""
        yield self

    def as_json(self) -> dict[str, Any]:
        values = {f.name: _jsonable(getattr(self, f.name)) for f in fields(self) if f.compare}
        return {"kind": self.kind} | {
            name: value for name, value in values.items() if value is not None
        }


def _jsonable(value: object) -> Any:
    if isinstance(value, list):
        return [child.as_json() for child in value]
    return to_jsonable_python(value)
