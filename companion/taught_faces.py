"""The logos and numerals that a table has taught the dice reader."""

from typing import Literal

from pydantic import ConfigDict, Field

from companion.values import Record

TAUGHT_FACES_MEMO = "taught-faces"
MAX_TAUGHT_FACES = 60  # the oldest make way for more
INK_PX = 40


class TaughtFace(Record):
    """A face's value, its die's colour, and its ink: a square grey picture, row by row."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    value: int = Field(ge=1, le=6)
    color: str
    ink: bytes = Field(min_length=INK_PX**2, max_length=INK_PX**2, repr=False)


class TaughtFaces(Record):
    """Oldest first. The pictures owe nothing to the nets, so new models can use them."""

    version: Literal[1] = 1
    faces: tuple[TaughtFace, ...] = Field(default=(), max_length=MAX_TAUGHT_FACES)
