"""Copying the solo board of a real box, once."""

from collections.abc import Callable
from functools import partial

from companion.high_teas.ships import Compartment, Space
from companion.high_teas.solo.board import (
    COLDEST,
    COMPARTMENTS,
    HOTTEST,
    MIN_SPACES,
    SCALLYWAGS,
    Board,
    possible_counts,
)
from companion.store.choices import BOARD_MEMO, OwnBoard
from ui.text import _
from ui.text.solo import compartment_name
from ui.text.voice import signed
from ui.views.page import Page, PageStack
from ui.views.solo.pickers import Picked, pantry_picker, ship_picker
from ui.views.theme import LARGE, MAIN, portrait
from ui.views.widgets import Key, Text, Widget, across, row, sheet, space
from ui.views.widgets.stepper import stepper


class OwnBoardPage(Page):
    """It starts blank but for the two temperatures that the rulebook gives."""

    def __init__(
        self, stack: PageStack, board: Board | None, done: Callable[[Board], object]
    ) -> None:
        super().__init__(stack)
        self._done = done
        rooms = [space.compartment for space in board.spaces] if board else []
        self.counts = {room: rooms.count(room) for room in COMPARTMENTS}
        self.ship: Picked = board.ship_starts if board else ()
        self.pantry: Picked = board.pantry_starts if board else ()
        self.heats = list(board.temperatures if board else (HOTTEST, None, None, COLDEST))

    @property
    def _spaces(self) -> tuple[Space, ...]:
        return tuple(Space(room) for room, count in self.counts.items() for _ in range(count))

    def _lacking(self) -> str | None:
        if not all(self.counts.values()) or len(self._spaces) < MIN_SPACES:
            return _("Count the action spaces in each compartment of your solo board.")
        if len(self.ship) < len(SCALLYWAGS):
            return _("Tap the ship's spaces marked A, B and C, in that order.")
        if len(self.pantry) < len(SCALLYWAGS):
            return _("Tap the Pantry slots marked A, B and C, in that order.")
        return _("Copy the figures on the Tea Track.") if None in self.heats else None

    def build(self) -> Widget:
        counts = [
            stepper(
                compartment_name(room),
                count or None,
                possible_counts(self.counts, room),
                partial(self._count, room),
                room,
            )
            for room, count in self.counts.items()
        ]
        heats = [
            stepper(
                _("Tea Track {number}").format(number=at + 1),
                heat,
                range(COLDEST, HOTTEST + 1),
                partial(self._heat, at),
                f"heat{at + 1}",
                signed,
            )
            for at, heat in enumerate(self.heats)
        ]
        lacking = self._lacking()
        ok = Key(_("OK"), None if lacking else self._accept, MAIN, size=LARGE, w=120, name="ok")
        return self.frame(
            _("My box's solo board"),
            sheet(
                Text(lacking or _("That is all. Check it against your board."), font="bold"),
                row(*counts, gap=8 if portrait() else 30, h=69),
                ship_picker(self._spaces, self.ship, lambda picked: self.set(ship=picked)),
                pantry_picker(self.pantry, lambda picked: self.set(pantry=picked)),
                across(
                    row(*heats[:2], gap=20),
                    row(*heats[2:], gap=20),
                    gap=20,
                    h=158 if portrait() else 69,
                ),
                space(grow=0.1),
                gap=16 if portrait() else 10,
            ),
            tools=ok,
        )

    def _count(self, room: Compartment, count: int) -> None:
        self.counts[room] = count
        self.set(ship=())  # the spaces have shifted under the letters

    def _heat(self, at: int, heat: int) -> None:
        self.heats[at] = heat

    def _accept(self) -> None:
        board = Board(
            spaces=self._spaces,
            ship_starts=self.ship,
            pantry_starts=self.pantry,
            temperatures=tuple(self.heats),
        )
        self.storage.memos.keep(BOARD_MEMO, OwnBoard(board=board))
        self.close()
        self._done(board)
