"""What a front end sends for a view: a tap, a press of a button, or typing."""

from typing import Annotated, Literal

from pydantic import Field

from companion.values import Record

Button = Literal["next", "undo", "who"]

_Share = Annotated[float, Field(ge=0, le=1)]


class Input(Record):
    """An input names the view that it was made on, by that view's `page_id` and `serial`."""

    page_id: int
    serial: int


class Tap(Input):
    """A tap on the widget with this `target`. For a picture, `point` says where."""

    target: Annotated[str, Field(max_length=200)]
    point: tuple[_Share, _Share] | None = None


class Press(Input):
    """A press of one of the three buttons, or of a keyboard's key that stands for one."""

    button: Button
    held: bool = False
    wired: bool = False  # the press came from a GPIO pin


class Typed(Input):
    """Characters from a keyboard, with a backspace to erase and a line feed to finish.

    With `whole`, the text takes the place of what was there.
    """

    text: Annotated[str, Field(max_length=400)]
    whole: bool = False
