"""What a phone may send, checked as it arrives."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from companion.values import Record
from ui.views.inputs import Input, Press, Tap, Typed

_Name = Annotated[str, Field(min_length=1, max_length=64)]
_Side = Annotated[int, Field(ge=1, le=1400)]


class Joining(Record):
    """`id` is the phone's own random name for this request, so that a repeat joins only once."""

    id: Annotated[str, Field(min_length=22, max_length=64)]


class Sending(Record):
    """`id` is the same in every repeat. `run` is that of the screen on which it was made."""

    id: _Name
    run: _Name


class Message(Sending):
    tap: Tap | None = None
    press: Press | None = None
    typed: Typed | None = None

    @property
    def inputs(self) -> list[Input]:
        return [given for given in (self.tap, self.press, self.typed) if given]

    @model_validator(mode="after")
    def _has_one_input(self) -> Self:
        if len(self.inputs) != 1:
            raise ValueError("a message holds one tap, press or typed")
        return self


class PhotoLabel(Sending):
    page_id: int


class Asking(Record):
    """A request for the first screen that comes after this revision of this run."""

    run: str = ""
    after: int = 0
    upright: bool = True


class Room(Record):
    """The room that a picture has, in the phone's own pixels."""

    w: _Side = 200
    h: _Side = 200
    scale: Annotated[float, Field(ge=0.25, le=8)] = 1
