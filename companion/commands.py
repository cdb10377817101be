"""The commands that a screen, a button or a phone can send to a game, and the replies to them.

A command is validated as it is made, so `Choose(index=-2)` raises a ValueError.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field, InstanceOf

from companion.game import Intent
from companion.values import Note, Record, note

TABLE = "table"  # the sender that stands for the touchscreen and its buttons

_Count = Annotated[int, Field(ge=0, strict=True)]


class Command(Record):
    """A request from one sender.

    `serial` is that of the situation which the sender saw. The command is stale if that has passed.
    """

    sender: Annotated[str, Field(min_length=1, max_length=64)] = TABLE
    serial: _Count | None = None


class Play(Command):
    """A move that was entered by touch, perhaps as a correction of the latest step.

    A form that takes a while to fill in gives the `round` in place of a serial, so that it outlasts
    other people's moves. The move may stand for cards on the mat, which are then spent. `about` is
    the situation's `fresh` from when the form was opened: cards laid since are somebody else's.
    """

    intent: InstanceOf[Intent]
    replaces_last: bool = False
    round: _Count | None = None
    about: frozenset[str] | None = None


class Choose(Command):
    """An answer to the sender's open question or, if there is none, to the camera's proposal."""

    index: _Count


class Dismiss(Command):
    """A request to back out of the sender's open question."""


class Advance(Command):
    """The Next button: accept the lit answer, or move on. Held, it skips the rest of the round."""

    whole_round: bool = False


class LightNextAnswer(Command):
    """The Who button, which steps through the answers."""


class Undo(Command):
    """A request to back out of the open question, or else to take back the latest thing done."""


class Redo(Command):
    """A request to make the latest undone step again."""


class LookAgain(Command):
    """A request to stop ignoring what lies on the mat."""


@dataclass(frozen=True)
class Reply:
    """What became of a command. A stale or invalid one has changed nothing, and `reason` says why.

    "asked" means that the sender now has a question to answer.
    """

    status: Literal["done", "asked", "stale", "invalid"]
    reason: Note | None = None

    @property
    def taken(self) -> bool:
        return self.status in ("done", "asked")


DONE, ASKED = Reply("done"), Reply("asked")
MOVED_ON = Reply("stale", note("moved-on"))


def invalid(code: str) -> Reply:
    return Reply("invalid", note(code))
