"""What the new-game screens remember: the last choices, and the figures copied from a box."""

from typing import Literal

from pydantic import Field, field_serializer

from companion.high_teas.cards import SoloDeck
from companion.high_teas.multiplayer.state import Pace
from companion.high_teas.solo.board import Board
from companion.values import Record

TABLE_MEMO = "high-teas-choices"
SOLO_MEMO = "solo-choices"
BOARD_MEMO = "solo-board"
BOX_MEMO = "duel-box"  # a `companion.duel.box.BoxFigures`


class TableChoices(Record):
    """Until a pace has been chosen, a first game is guided and later ones are brisk."""

    version: Literal[1, 2] = 2
    players: int = Field(3, ge=2, le=4)
    captains: bool = False
    pace: Pace | None = None

    @field_serializer("version")
    def _write_newest(self, _version: int) -> int:
        return 2


class SoloChoices(Record):
    """No board is chosen at first, so that the practice figures are never taken by mistake."""

    version: Literal[1] = 1
    deck: SoloDeck = "hearts"
    board: Literal["practice", "own"] | None = None


class OwnBoard(Record):
    version: Literal[1] = 1
    board: Board
